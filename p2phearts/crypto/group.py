"""The prime-order subgroup of Ed25519 and its scalars, in constant time through libsodium."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import add

from nacl import bindings as sodium
from nacl.exceptions import CryptoError

from .hashing import Part, wide_digest

ORDER = 2**252 + 27742317777372353535851937790883648493
SIZE = 32
_NO_MEMBER = "a point that is not in the group, or is its identity"


class Invalid(Exception):
    """Something that another party made is ill-formed or false."""


@dataclass(frozen=True, slots=True)
class Scalar:
    raw: bytes = field(repr=False)

    @staticmethod
    def read(raw: bytes) -> Scalar:
        if len(raw) != SIZE or int.from_bytes(raw, "little") >= ORDER:
            raise Invalid("a scalar that is not below the group's order")
        return Scalar(raw)

    @staticmethod
    def of(number: int) -> Scalar:
        return Scalar(number.to_bytes(SIZE, "little"))

    def public(self) -> int:
        """For quicker arithmetic, which is not constant-time. Never for a secret."""
        return int.from_bytes(self.raw, "little")

    @staticmethod
    def derive(label: str, *parts: Part) -> Scalar:
        return Scalar(sodium.crypto_core_ed25519_scalar_reduce(wide_digest(label, *parts)))

    def __add__(self, other: Scalar) -> Scalar:
        return Scalar(sodium.crypto_core_ed25519_scalar_add(self.raw, other.raw))

    def __sub__(self, other: Scalar) -> Scalar:
        return Scalar(sodium.crypto_core_ed25519_scalar_sub(self.raw, other.raw))

    def __neg__(self) -> Scalar:
        return Scalar(sodium.crypto_core_ed25519_scalar_negate(self.raw))

    def __mul__(self, other: Scalar) -> Scalar:
        return Scalar(sodium.crypto_core_ed25519_scalar_mul(self.raw, other.raw))


@dataclass(frozen=True, slots=True)
class Point:
    """A member of the subgroup. Bytes from outside become one through `read`, or see `claimed_points`."""

    raw: bytes

    @staticmethod
    def read(raw: bytes) -> Point:
        if len(raw) != SIZE or not sodium.crypto_core_ed25519_is_valid_point(raw):
            raise Invalid(_NO_MEMBER)
        return Point(raw)

    def __add__(self, other: Point) -> Point:
        try:
            return Point(sodium.crypto_core_ed25519_add(self.raw, other.raw))
        except CryptoError as error:
            raise Invalid(_NO_MEMBER) from error

    def __sub__(self, other: Point) -> Point:
        return Point(sodium.crypto_core_ed25519_sub(self.raw, other.raw))

    def __neg__(self) -> Point:
        return IDENTITY - self

    def times(self, scalar: Scalar) -> Point:
        """Raises Invalid unless the point is a member, whatever the scalar."""
        # libsodium refuses the identity and zero, and another party can steer a computed value to either.
        if self.raw == IDENTITY.raw:
            return IDENTITY
        if scalar.raw == ZERO.raw:
            Point.read(self.raw)
            return IDENTITY
        if self.raw == G.raw:
            return Point(sodium.crypto_scalarmult_ed25519_base_noclamp(scalar.raw))
        try:
            return Point(sodium.crypto_scalarmult_ed25519_noclamp(scalar.raw, self.raw))
        except CryptoError as error:
            raise Invalid(_NO_MEMBER) from error


ZERO = Scalar.of(0)
ONE = Scalar.of(1)
IDENTITY = Point(ONE.raw)
G = Point(b"\x58" + b"\x66" * 31)


def total(points: Iterable[Point]) -> Point:
    listed = list(points)
    return reduce(add, listed) if listed else IDENTITY


def weighted(scalars: Iterable[Scalar], points: Iterable[Point]) -> Point:
    """Σ s_i·P_i"""
    return total(point.times(scalar) for scalar, point in zip(scalars, points, strict=True))


def joined(values: Iterable[Point | Scalar]) -> bytes:
    return b"".join(value.raw for value in values)


def split(raw: bytes, count: int) -> list[bytes]:
    if len(raw) != count * SIZE:
        raise Invalid(f"{len(raw)} bytes where {count * SIZE} belong")
    return [raw[start : start + SIZE] for start in range(0, len(raw), SIZE)]


def read_points(raw: bytes, count: int) -> tuple[Point, ...]:
    return tuple(map(Point.read, split(raw, count)))


def claimed_points(raw: bytes, count: int) -> tuple[Point, ...]:
    """For points that are all about to be multiplied. `times` does the rest of what `read` would."""
    fields = split(raw, count)
    if IDENTITY.raw in fields:
        raise Invalid(_NO_MEMBER)
    return tuple(map(Point, fields))


def checked_points(raw: bytes) -> tuple[Point, ...]:
    """Points whose bytes have been checked before."""
    return tuple(map(Point, split(raw, len(raw) // SIZE)))
