"""One proof of knowledge for any set of linear relations among points."""

from collections.abc import Sequence
from dataclasses import dataclass

from .group import Invalid, Point, Scalar, joined, split, total
from .hashing import Part, digest


@dataclass(frozen=True, slots=True)
class Relation:
    """left = Σ s_j·P over the terms (j, P), where s_j is the prover's secret number j."""

    left: Point
    terms: tuple[tuple[int, Point], ...]

    def at(self, scalars: Sequence[Scalar]) -> Point:
        return total(point.times(scalars[index]) for index, point in self.terms)


def prove(context: bytes, relations: Sequence[Relation], secrets: Sequence[Scalar], seed: bytes) -> bytes:
    """The challenge c, then one response a secret."""
    statement = _statement(context, relations)
    # A nonce depends on the whole statement, so it never answers two different challenges.
    nonces = [Scalar.derive("schnorr nonce", seed, statement, index) for index in range(len(secrets))]
    c = _challenge(statement, [relation.at(nonces) for relation in relations])  # T = Σ k_j·P
    return joined([c, *(k + c * s for k, s in zip(nonces, secrets, strict=True))])  # z_j = k_j + c·s_j


def verify(context: bytes, relations: Sequence[Relation], proof: bytes) -> None:
    secrets = 1 + max(index for relation in relations for index, _ in relation.terms)
    c, *responses = map(Scalar.read, split(proof, 1 + secrets))
    commitments = [relation.at(responses) - relation.left.times(c) for relation in relations]  # Σ z_j·P − c·L
    if _challenge(_statement(context, relations), commitments) != c:
        raise Invalid("a false proof")


def _statement(context: bytes, relations: Sequence[Relation]) -> bytes:
    parts: list[Part] = []
    for relation in relations:
        parts += [relation.left.raw, len(relation.terms)]
        for index, point in relation.terms:
            parts += [index, point.raw]
    return digest("schnorr statement", context, *parts)


def _challenge(statement: bytes, commitments: Sequence[Point]) -> Scalar:
    return Scalar.derive("schnorr challenge", statement, joined(commitments))
