"""Changing one 32-byte field to another valid value, so that only the mathematics can refuse it."""

from collections.abc import Iterator

from p2phearts.crypto.group import ONE, SIZE, G, Point, Scalar, split

SHUFFLE_POINTS = 8
"""A proof of shuffle starts with this many points."""


def each_field_altered(raw: bytes, *, points: int = 0) -> Iterator[tuple[int, bytes]]:
    """One copy for each field, with its index. The first `points` fields are points, the rest scalars."""
    fields = split(raw, len(raw) // SIZE)
    assert fields
    for index, field in enumerate(fields):
        other = Point.read(field) + G if index < points else Scalar.read(field) + ONE
        yield index, b"".join([*fields[:index], other.raw, *fields[index + 1 :]])


def each_point_altered(raw: bytes) -> Iterator[tuple[int, bytes]]:
    return each_field_altered(raw, points=len(raw) // SIZE)
