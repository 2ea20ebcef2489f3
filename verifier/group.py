"""The prime-order subgroup of Ed25519: received points and scalars, arithmetic, and the constants."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import count

from nacl import bindings

from verifier.encoding import Part, digest, framed, require

Point = bytes
Ciphertext = tuple[Point, Point]

ORDER = 2**252 + 27742317777372353535851937790883648493
G = bytes.fromhex("58" + "66" * 31)
IDENTITY = bytes([1]) + bytes(31)


def hash_to_scalar(label: str, *parts: Part) -> int:
    """The protocol's Hs."""
    return int.from_bytes(hashlib.sha512(framed(label, *parts)).digest(), "little") % ORDER


@lru_cache(maxsize=4096)
def acceptable(point: bytes) -> bool:
    """Whether 32 bytes are canonical, in the subgroup and not the identity."""
    # Some versions of libsodium let points of mixed order through, so the order is tested here as well.
    return (
        bool(bindings.crypto_core_ed25519_is_valid_point(point)) and add(times(-1, point), point) == IDENTITY
    )


def split(data: bytes, number: int) -> list[bytes]:
    require(len(data) == 32 * number, f"{len(data)} bytes stand where {32 * number} belong")
    return [data[start : start + 32] for start in range(0, len(data), 32)]


def points(data: bytes, number: int) -> list[Point]:
    received = split(data, number)
    require(all(map(acceptable, received)), "a point is not valid")
    return received


def scalars(data: bytes, number: int) -> list[int]:
    received = [int.from_bytes(piece, "little") for piece in split(data, number)]
    require(all(scalar < ORDER for scalar in received), "a scalar is not below the group's order")
    return received


def ciphertexts(data: bytes, number: int) -> list[Ciphertext]:
    received = points(data, 2 * number)
    return list(zip(received[::2], received[1::2], strict=True))


def add(first: Point, second: Point) -> Point:
    return bytes(bindings.crypto_core_ed25519_add(first, second))


def subtract(first: Point, second: Point) -> Point:
    return bytes(bindings.crypto_core_ed25519_sub(first, second))


@lru_cache(maxsize=16_384)
def times(scalar: int, point: Point) -> Point:
    if scalar % ORDER == 0 or point == IDENTITY:  # libsodium calls both an error
        return IDENTITY
    return bytes(bindings.crypto_scalarmult_ed25519_noclamp((scalar % ORDER).to_bytes(32, "little"), point))


def total(terms: Iterable[Point]) -> Point:
    return reduce(add, terms, IDENTITY)


def weighted(weights: Sequence[int], terms: Sequence[Point]) -> Point:
    return total(times(weight, term) for weight, term in zip(weights, terms, strict=True))


def constant(label: str, index: int) -> Point:
    return next(filter(acceptable, (digest(label, index, counter) for counter in count())))


CARDS = [constant("message", index) for index in range(52)]
BASES = [constant("generator", index) for index in range(52)]
