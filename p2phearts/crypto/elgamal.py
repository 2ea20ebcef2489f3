"""ElGamal ciphertexts over the group."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .group import G, Point, Scalar, joined


@dataclass(frozen=True, slots=True)
class Ciphertext:
    """(A, C) = (r·G, M + r·X) for the message M under the key X."""

    a: Point
    c: Point

    @staticmethod
    def pad(key: Point, rho: Scalar) -> Ciphertext:
        """ρ·(G, key): adding it changes a ciphertext beyond recognition, but not its message."""
        return Ciphertext(G.times(rho), key.times(rho))

    def __add__(self, other: Ciphertext) -> Ciphertext:
        return Ciphertext(self.a + other.a, self.c + other.c)

    def rerandomized(self, key: Point, rho: Scalar) -> Ciphertext:
        return self + Ciphertext.pad(key, rho)

    def decrypt(self, x: Scalar) -> Point:
        return self.c - self.a.times(x)


def paired(points: Sequence[Point]) -> tuple[Ciphertext, ...]:
    return tuple(map(Ciphertext, points[0::2], points[1::2]))


def flattened(ciphertexts: Iterable[Ciphertext]) -> bytes:
    return joined(point for ciphertext in ciphertexts for point in (ciphertext.a, ciphertext.c))
