"""Shuffling ciphertexts, with the proof of Bayer and Groth (EUROCRYPT 2012) for a single row."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, repeat
from operator import mul

from .constants import GENERATORS
from .elgamal import Ciphertext, flattened
from .group import (
    IDENTITY,
    ORDER,
    SIZE,
    ZERO,
    G,
    Invalid,
    Point,
    Scalar,
    claimed_points,
    joined,
    split,
    total,
    weighted,
)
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


def pads(context: bytes, key: Point, n: int, seed: bytes) -> tuple[Ciphertext, ...]:
    """The ρ_i·(G, key). They are most of a shuffle's work, and can be made before its inputs have come."""
    _, rho = _witness(context, key, n, seed)
    return tuple(Ciphertext.pad(key, r) for r in rho)


def shuffle(
    context: bytes, key: Point, inputs: tuple[Ciphertext, ...], seed: bytes, ready: Sequence[Ciphertext] = ()
) -> Shuffle:
    """`ready` are the pads, if they have been made. One context and seed must serve only one pile."""
    psi, _ = _witness(context, key, len(inputs), seed)
    padding = ready or pads(context, key, len(inputs), seed)
    outputs = tuple(inputs[source] + pad for source, pad in zip(psi, padding, strict=True))
    return Shuffle(context, key, inputs, outputs)


def prove(claim: Shuffle, seed: bytes) -> bytes:
    """Proves a shuffle that was made from the same seed. Eight points, then 3n + 2 scalars."""
    psi, rho = _witness(claim.context, claim.key, len(claim.inputs), seed)
    n = len(psi)
    # The blinds depend on the whole statement, so they never answer two different challenges.
    blinds = (Scalar.derive("shuffle blind", seed, claim.statement, index) for index in count())

    def fresh(how_many: int) -> list[Scalar]:
        return [next(blinds) for _ in range(how_many)]

    r, s, r_m, s_low, s_high, s_k, tau = fresh(7)
    a = [Scalar.of(source + 1) for source in psi]
    c_a = _commit_to_order(psi, r)
    powers = list(accumulate(repeat(_w(claim, c_a), n), mul))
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
    verify_all([(claim, proof)])


def verify_all(
    proven: Sequence[tuple[Shuffle, bytes]], own: Sequence[Shuffle] = (), seed: bytes = b""
) -> None:
    """Checks a weighted sum of all the proofs' equations, so that each point is multiplied only once.

    That multiplication also shows each output to be in the group. `own` are shuffles, in order, that were
    made from `seed`. Their outputs are known in terms of their inputs, and need no multiplying at all.
    """
    everything = digest(
        "shuffle batch", *(part for claim, proof in proven for part in (claim.statement, proof))
    )
    equations = (equation for claim, proof in proven for equation in _equations(claim, proof))
    public: dict[bytes, int] = defaultdict(int)
    for index, equation in enumerate(equations):
        weight = Scalar.derive("batch weight", everything, index).public()
        for factor, point in equation:
            public[point.raw] += weight * factor
    factors = {Point(raw): Scalar.of(factor % ORDER) for raw, factor in public.items()}
    for claim in reversed(own):
        _move_to_inputs(factors, claim, seed)
    if weighted(factors.values(), factors) != IDENTITY:
        raise Invalid("a false proof of shuffle")


_Equation = list[tuple[int, Point]]
"""Terms that have to add up to the identity."""


def _equations(claim: Shuffle, proof: bytes) -> list[_Equation]:
    """Everything here is public, so the scalars are plain integers."""
    n = len(claim.inputs)
    claimed_points(flattened(claim.outputs), 2 * n)
    commitments = claimed_points(proof[: _COMMITMENTS * SIZE], _COMMITMENTS)
    c_a, c_b, c_m, c_low, c_high, c_k, e_a, e_c = commitments
    scalars = split(proof[_COMMITMENTS * SIZE :], 3 * n + 2)
    *responses, t, s_p, s_b, rho = (Scalar.read(field).public() for field in scalars)
    d, inner, b = responses[:n], responses[n : 2 * n - 2], responses[2 * n - 2 :]

    w, y, z, x = (
        each.public() for each in (_w(claim, c_a), *_y_and_z(claim, c_a, c_b), _x(claim, commitments))
    )
    powers = _products(repeat(w, n))
    product = _products(y * i + power - z for i, power in enumerate(powers, start=1))[-1]
    p = [d[0], *inner, x * product]  # The two ends are not sent, since they have to be these.
    steps = [x * p[i + 1] - p[i] * d[i + 1] for i in range(n - 1)]
    lifted = [-x * power for power in powers]

    def half(e: Point, base: Point, before: list[Point], after: list[Point]) -> _Equation:
        """Σ b̃_i·e′_i + ρ̃·(G, Y) = x·Σ w^i·e_i + E, in one of its two coordinates."""
        return [*zip(b, after, strict=True), (rho, base), *zip(lifted, before, strict=True), (-1, e)]

    return [
        # com(d̃; t̃) = x·(y·c_a + c_b − z·ΣH_i) + c_m
        [*_opening([d_i + x * z for d_i in d], t), (-x * y, c_a), (-x, c_b), (-1, c_m)],
        # com(x·p̃_{i+1} − p̃_i·d̃_{i+1}; s̃_p) = x·c_high + c_low
        [*_opening(steps, s_p), (-x, c_high), (-1, c_low)],
        # com(b̃; s̃_b) = x·c_b + c_k
        [*_opening(b, s_b), (-x, c_b), (-1, c_k)],
        half(e_a, G, [e.a for e in claim.inputs], [e.a for e in claim.outputs]),
        half(e_c, claim.key, [e.c for e in claim.inputs], [e.c for e in claim.outputs]),
    ]


def _move_to_inputs(factors: dict[Point, Scalar], own: Shuffle, seed: bytes) -> None:
    """f·e′_i = f·e_ψ(i) + f·ρ_i·(G, Y), in each coordinate. The factors are secret from here on."""
    psi, rho = _witness(own.context, own.key, len(own.inputs), seed)
    for output, source, rho_i in zip(own.outputs, psi, rho, strict=True):
        before = own.inputs[source]
        for new, old, base in (output.a, before.a, G), (output.c, before.c, own.key):
            if new in factors:
                f = factors.pop(new)
                factors[old] = factors.get(old, ZERO) + f
                factors[base] = factors.get(base, ZERO) + f * rho_i


def _witness(context: bytes, key: Point, n: int, seed: bytes) -> tuple[list[int], list[Scalar]]:
    secret = digest("shuffle secret", seed, context, key.raw)
    psi = sorted(range(n), key=lambda place: digest("shuffle order", secret, place))
    return psi, [Scalar.derive("shuffle rho", secret, place) for place in range(n)]


def _opening(values: Sequence[int], blind: int) -> _Equation:
    return [(blind, G), *zip(values, GENERATORS, strict=False)]


def _commit(values: Sequence[Scalar], blind: Scalar) -> Point:
    """com(v; r) = r·G + Σ v_i·H_i"""
    return weighted([blind, *values], [G, *GENERATORS[: len(values)]])


def _commit_to_order(psi: Sequence[int], blind: Scalar) -> Point:
    """com(ψ + 1; r) in 2n additions, whatever ψ is. H_i is in ψ(i) + 1 of the running sums."""
    by_source: list[list[Point]] = [[] for _ in psi]
    for source, generator in zip(psi, GENERATORS, strict=False):
        by_source[source].append(generator)
    return total([G.times(blind), *accumulate(map(total, reversed(by_source)))])


def _products(numbers: Iterable[int]) -> list[int]:
    return list(accumulate(numbers, lambda product, number: product * number % ORDER))


def _w(claim: Shuffle, c_a: Point) -> Scalar:
    return Scalar.derive("shuffle w", claim.statement, c_a.raw)


def _y_and_z(claim: Shuffle, c_a: Point, c_b: Point) -> tuple[Scalar, Scalar]:
    parts = claim.statement, joined([c_a, c_b])
    return Scalar.derive("shuffle y", *parts), Scalar.derive("shuffle z", *parts)


def _x(claim: Shuffle, commitments: Sequence[Point]) -> Scalar:
    return Scalar.derive("shuffle x", claim.statement, joined(commitments))
