"""The points of Ed25519 that lie outside its prime-order subgroup."""

from p2phearts.crypto.group import IDENTITY, ORDER, Point

FIELD = 2**255 - 19


def encoded(number: int) -> bytes:
    return number.to_bytes(32, "little")


def _multiple(number: int, point: Point) -> Point:
    """By doubling and adding, since libsodium multiplies only members of the subgroup."""
    result = IDENTITY
    for bit in f"{number:b}":
        result += result
        if bit == "1":
            result += point
    return result


def _torsion() -> list[Point]:
    # The point with y = 3 generates the whole curve, so the subgroup's order leaves one of order 8.
    generator = _multiple(ORDER, Point(encoded(3)))
    points = [_multiple(number, generator) for number in range(8)]
    assert len(set(points)) == 8
    assert points[-1] + generator == IDENTITY
    return points


TORSION = _torsion()
"""The eight points of small order, the identity first."""
