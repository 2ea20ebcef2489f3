"""A hand's 13 cards stand for the deck here. tests/deal alters every field of a proof for all 52."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.crypto import shuffle
from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.elgamal import Ciphertext, flattened, paired
from p2phearts.crypto.group import IDENTITY, G, Invalid, Scalar, checked_points, split
from p2phearts.crypto.shuffle import Shuffle
from tests.crypto.altering import SHUFFLE_POINTS, each_field_altered, each_point_altered

CONTEXT, SEED = b"context", b"seed"
X = Scalar.derive("test key")
KEY = G.times(X)
PUBLIC = tuple(Ciphertext(IDENTITY, message) for message in MESSAGES)
HAND = tuple(card.rerandomized(KEY, Scalar.derive("test", place)) for place, card in enumerate(PUBLIC[:13]))
CLAIM = shuffle.shuffle(CONTEXT, KEY, HAND, SEED)
PROOF = shuffle.prove(CLAIM, SEED)


def holds(claim: Shuffle, proof: bytes) -> bool:
    try:
        shuffle.verify(claim, proof)
    except Invalid:
        return False
    return True


def order(claim: Shuffle) -> tuple[int, ...]:
    return tuple(MESSAGES.index(output.decrypt(X)) for output in claim.outputs)


@pytest.mark.parametrize("inputs", [PUBLIC, HAND], ids=["deck", "hand"])
def test_an_honest_shuffle_mixes_the_cards_and_is_proven(inputs):
    claim, n = shuffle.shuffle(CONTEXT, KEY, inputs, SEED), len(inputs)
    proof = shuffle.prove(claim, SEED)
    assert holds(claim, proof)
    assert len(proof) == 32 * (3 * n + 10)
    assert sorted(order(claim)) == list(range(n)) != list(order(claim))
    assert len({card.a for card in claim.outputs} - {card.a for card in inputs}) == n


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PUBLIC[:3] + HAND[:3]), min_size=2, max_size=6), st.binary(max_size=4))
def test_any_pile_can_be_shuffled_and_proven_even_with_repeats(inputs, seed):
    """A seat shuffles the deck before it is proven, and must not be blamed for what was in it."""
    claim = shuffle.shuffle(CONTEXT, KEY, tuple(inputs), seed)
    assert holds(claim, shuffle.prove(claim, seed))


def test_every_order_is_about_as_likely():
    seeds = (number.to_bytes(2) for number in range(300))
    counts = Counter(order(shuffle.shuffle(CONTEXT, KEY, PUBLIC[:3], seed)) for seed in seeds)
    assert len(counts) == 6
    assert all(30 <= count <= 70 for count in counts.values())


def test_one_seed_gives_another_order_in_another_context():
    assert order(shuffle.shuffle(b"another", KEY, HAND, SEED)) != order(CLAIM)


def test_every_field_matters():
    altered = each_field_altered(PROOF, points=SHUFFLE_POINTS)
    assert [index for index, proof in altered if holds(CLAIM, proof)] == []


@pytest.mark.parametrize("side", ["inputs", "outputs"])
def test_every_point_of_the_statement_matters(side):
    for index, raw in each_point_altered(flattened(getattr(CLAIM, side))):
        assert not holds(replace(CLAIM, **{side: paired(checked_points(raw))}), PROOF), index


def test_the_context_and_the_key_matter():
    assert not holds(replace(CLAIM, context=b"another"), PROOF)
    assert not holds(replace(CLAIM, key=KEY + G), PROOF)


@pytest.mark.parametrize(
    "proof",
    [b"", PROOF[:-32], PROOF + bytes(32), IDENTITY.raw + PROOF[32:], PROOF[:-32] + b"\xff" * 32],
    ids=["empty", "short", "long", "identity", "unreduced"],
)
def test_a_misshapen_proof_fails(proof):
    assert not holds(CLAIM, proof)


FIRST, SECOND = CLAIM.outputs[:2]
TAMPERED = {
    "swapped": (SECOND, FIRST),
    "doubled": (FIRST, FIRST.rerandomized(KEY, Scalar.of(5))),
    "replaced": (FIRST, PUBLIC[51].rerandomized(KEY, Scalar.of(5))),
    "only A changed": (FIRST, replace(SECOND, a=SECOND.a + G)),
    "only C changed": (FIRST, replace(SECOND, c=SECOND.c + G)),
    "sum kept": (replace(FIRST, c=FIRST.c + G), replace(SECOND, c=SECOND.c - G)),
}


@pytest.mark.parametrize("how", TAMPERED)
def test_the_honest_prover_cannot_cover_for_tampered_cards(how):
    claim = replace(CLAIM, outputs=(*TAMPERED[how], *CLAIM.outputs[2:]))
    assert not holds(claim, shuffle.prove(claim, SEED))


@pytest.mark.parametrize(("psi", "good"), [([2, 0, 1], True), ([2, 0, 0], False)])
def test_the_witness_has_to_be_a_permutation(monkeypatch, psi, good):
    """With three equal inputs, the outputs are a true shuffle whatever the witness says."""
    monkeypatch.setattr(shuffle, "_witness", lambda *_: (psi, [Scalar.of(number) for number in (5, 6, 7)]))
    claim = shuffle.shuffle(CONTEXT, KEY, HAND[:1] * 3, SEED)
    assert holds(claim, shuffle.prove(claim, SEED)) == good


def test_one_witness_is_blinded_afresh_for_another_statement():
    other = shuffle.prove(replace(CLAIM, outputs=CLAIM.outputs[::-1]), SEED)
    assert not set(split(PROOF, 49)) & set(split(other, 49))
