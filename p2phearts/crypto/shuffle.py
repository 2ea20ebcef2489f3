"""Shuffling ciphertexts, with the proof of Bayer and Groth (EUROCRYPT 2012) for a single row."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, repeat
from math import prod
from operator import mul

from .constants import GENERATORS
from .elgamal import Ciphertext, flattened
from .group import IDENTITY, ONE, ZERO, G, Invalid, Point, Scalar, joined, split, weighted
from .hashing import digest

_COMMITMENTS = 8


@dataclass(frozen=True)
class Shuffle:
    """The claim that outputs[i] = inputs[ψ(i)] + ρ_i·(G, key), for some permutation ψ."""

    context: bytes
    key: Point
    inputs: tuple[Ciphertext, ...]
    outputs: tuple[Ciphertext, ...]

    @cached_property
    def statement(self) -> bytes:
        decks = flattened(self.inputs), flattened(self.outputs)
        return digest("shuffle statement", self.context, self.key.raw, *decks)


def shuffle(context: bytes, key: Point, inputs: tuple[Ciphertext, ...], seed: bytes) -> Shuffle:
    psi, rho = _witness(context, key, inputs, seed)
    outputs = tuple(inputs[source].rerandomized(key, r) for source, r in zip(psi, rho, strict=True))
    return Shuffle(context, key, inputs, outputs)


def prove(claim: Shuffle, seed: bytes) -> bytes:
    """Proves a shuffle that was made from the same seed. Eight points, then 3n + 2 scalars."""
    psi, rho = _witness(claim.context, claim.key, claim.inputs, seed)
    n = len(psi)
    # The blinds depend on the whole statement, so they never answer two different challenges.
    blinds = (Scalar.derive("shuffle blind", seed, claim.statement, index) for index in count())

    def fresh(how_many: int) -> list[Scalar]:
        return [next(blinds) for _ in range(how_many)]

    r, s, r_m, s_low, s_high, s_k, tau = fresh(7)
    a = [Scalar.of(source + 1) for source in psi]
    c_a = _commit(a, r)
    powers = _powers(_w(claim, c_a), n)
    b = [powers[source] for source in psi]  # b_i = w^a_i
    c_b = _commit(b, s)
    y, z = _y_and_z(claim, c_a, c_b)

    # The product argument: the d_i multiply to Π(y·i + w^i − z), so a is a permutation and b matches it.
    d = [y * a_i + b_i - z for a_i, b_i in zip(a, b, strict=True)]
    p = list(accumulate(d, mul))  # p_i = d_1 ··· d_i
    m = fresh(n)
    delta = [m[0], *fresh(n - 2), ZERO]
    c_m = _commit(m, r_m)
    c_low = _commit([-delta[i] * m[i + 1] for i in range(n - 1)], s_low)
    c_high = _commit([delta[i + 1] - d[i + 1] * delta[i] - p[i] * m[i + 1] for i in range(n - 1)], s_high)

    # The multi-exponentiation argument: Σ w^i·e_i = Σ b_i·e′_i + ρ·(G, Y).
    rho_sum = -sum((b_i * rho_i for b_i, rho_i in zip(b, rho, strict=True)), ZERO)
    k = fresh(n)
    c_k = _commit(k, s_k)
    e_a = weighted([*k, tau], [*(output.a for output in claim.outputs), G])
    e_c = weighted([*k, tau], [*(output.c for output in claim.outputs), claim.key])

    commitments = [c_a, c_b, c_m, c_low, c_high, c_k, e_a, e_c]
    x = _x(claim, commitments)
    secrets = [*d, *p[1:-1], *b, y * r + s, s_high, s, rho_sum]
    masks = [*m, *delta[1:-1], *k, r_m, s_low, s_k, tau]
    return joined([*commitments, *(x * secret + mask for secret, mask in zip(secrets, masks, strict=True))])


def verify(claim: Shuffle, proof: bytes) -> None:
    n = len(claim.inputs)
    fields = split(proof, _COMMITMENTS + 3 * n + 2)
    commitments = [Point.read(field) for field in fields[:_COMMITMENTS]]
    c_a, c_b, c_m, c_low, c_high, c_k, e_a, e_c = commitments
    *responses, t, s_p, s_b, rho = map(Scalar.read, fields[_COMMITMENTS:])
    d, inner, b = responses[:n], responses[n : 2 * n - 2], responses[2 * n - 2 :]

    powers = _powers(_w(claim, c_a), n)
    y, z = _y_and_z(claim, c_a, c_b)
    x = _x(claim, commitments)
    product = prod((y * Scalar.of(i + 1) + power - z for i, power in enumerate(powers)), start=ONE)
    p = [d[0], *inner, x * product]  # The two ends are not sent, since they have to be these.
    steps = [x * p[i + 1] - p[i] * d[i + 1] for i in range(n - 1)]
    lifted = [-x * power for power in powers]

    def half(e: Point, base: Point, before: list[Point], after: list[Point]) -> _Equation:
        """Σ b̃_i·e′_i + ρ̃·(G, Y) = x·Σ w^i·e_i + E, in one of its two coordinates."""
        return [*zip(b, after, strict=True), (rho, base), *zip(lifted, before, strict=True), (-ONE, e)]

    equations = [
        # com(d̃; t̃) = x·(y·c_a + c_b − z·ΣH_i) + c_m
        [*_opening([d_i + x * z for d_i in d], t), (-x * y, c_a), (-x, c_b), (-ONE, c_m)],
        # com(x·p̃_{i+1} − p̃_i·d̃_{i+1}; s̃_p) = x·c_high + c_low
        [*_opening(steps, s_p), (-x, c_high), (-ONE, c_low)],
        # com(b̃; s̃_b) = x·c_b + c_k
        [*_opening(b, s_b), (-x, c_b), (-ONE, c_k)],
        half(e_a, G, [e.a for e in claim.inputs], [e.a for e in claim.outputs]),
        half(e_c, claim.key, [e.c for e in claim.inputs], [e.c for e in claim.outputs]),
    ]
    if not _all_hold(equations, digest("shuffle batch", claim.statement, proof)):
        raise Invalid("a false proof of shuffle")


_Equation = list[tuple[Scalar, Point]]
"""Terms that have to add up to the identity."""


def _all_hold(equations: Sequence[_Equation], everything: bytes) -> bool:
    """Checks a weighted sum of the equations, so that each point is multiplied only once."""
    factors: dict[Point, Scalar] = {}
    for index, equation in enumerate(equations):
        weight = Scalar.derive("batch weight", everything, index)
        for scalar, point in equation:
            factors[point] = factors.get(point, ZERO) + weight * scalar
    return weighted(factors.values(), factors) == IDENTITY


def _witness(
    context: bytes, key: Point, inputs: tuple[Ciphertext, ...], seed: bytes
) -> tuple[list[int], list[Scalar]]:
    secret = digest("shuffle secret", seed, context, key.raw, flattened(inputs))
    places = range(len(inputs))
    psi = sorted(places, key=lambda place: digest("shuffle order", secret, place))
    return psi, [Scalar.derive("shuffle rho", secret, place) for place in places]


def _opening(values: Sequence[Scalar], blind: Scalar) -> _Equation:
    return [(blind, G), *zip(values, GENERATORS, strict=False)]


def _commit(values: Sequence[Scalar], blind: Scalar) -> Point:
    """com(v; r) = r·G + Σ v_i·H_i"""
    return weighted([blind, *values], [G, *GENERATORS[: len(values)]])


def _powers(w: Scalar, n: int) -> list[Scalar]:
    return list(accumulate(repeat(w, n), mul))


def _w(claim: Shuffle, c_a: Point) -> Scalar:
    return Scalar.derive("shuffle w", claim.statement, c_a.raw)


def _y_and_z(claim: Shuffle, c_a: Point, c_b: Point) -> tuple[Scalar, Scalar]:
    parts = claim.statement, joined([c_a, c_b])
    return Scalar.derive("shuffle y", *parts), Scalar.derive("shuffle z", *parts)


def _x(claim: Shuffle, commitments: Sequence[Point]) -> Scalar:
    return Scalar.derive("shuffle x", claim.statement, joined(commitments))
