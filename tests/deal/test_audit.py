"""The four shuffles are checked together. Whoever looks, the first false one is the one that is blamed."""

from dataclasses import replace
from itertools import combinations

import pytest

from p2phearts.crypto import group, shuffle
from p2phearts.crypto.elgamal import flattened, paired
from p2phearts.crypto.group import IDENTITY, ONE, Point, Scalar, checked_points
from p2phearts.deal import claims
from p2phearts.deal.checking import audit
from p2phearts.deal.making import forced_move
from p2phearts.deal.state import Stage, others
from p2phearts.engine import SEATS
from p2phearts.wire import steps
from tests.crypto.altering import SHUFFLE_POINTS, each_field_altered, each_point_altered
from tests.crypto.curve import TORSION, encoded
from tests.deal.dealing import SEEDS, after, played


def honest():
    return played().first(Stage.ESCROW).deal


def shuffled(seeds=SEEDS, cheat=None, spoil=None):
    """All but the cheat's deck is made by the honest code, from whatever it is given."""
    deal = played().first(Stage.SHUFFLE).deal
    while deal.due:
        seat = deal.due[0]
        step = forced_move(deal, played().readers[seat], seeds[seat])
        if seat == cheat and deal.stage is Stage.SHUFFLE:
            step = steps.Shuffle(spoil(step.deck))
        deal = after(deal, seat, step)
    return deal


def blamed(deal, by=None):
    blame = audit(deal) if by is None else audit(deal, [by], SEEDS[by])
    return blame and blame.seat


def with_proof(deal, seat, proof):
    return replace(deal, proofs=(*deal.proofs[:seat], proof, *deal.proofs[seat + 1 :]))


def test_nobody_moves_during_the_audit():
    deal = shuffled()
    assert (deal.stage, deal.due, deal.begun) == (Stage.AUDIT, [], False)
    assert deal.audited() == honest()


def test_true_shuffles_pass_in_one_batch_whichever_are_ones_own(monkeypatch):
    deal = shuffled([b"one seed"] * 4)
    monkeypatch.setattr(shuffle, "verify", lambda *_: pytest.fail("The batch failed."))
    for own in (some for size in range(5) for some in combinations(SEATS, size)):
        assert audit(deal, own, b"one seed") is None


@pytest.mark.parametrize("seat", SEATS)
def test_a_seat_multiplies_no_point_twice_and_none_of_its_own_deck(monkeypatch, seat):
    deal, seen = honest(), []
    monkeypatch.setattr(
        shuffle, "weighted", lambda u, points: seen.extend(points) or group.weighted(u, points)
    )
    assert blamed(deal, by=seat) is None
    assert len(seen) == len(set(seen))
    for other in SEATS:
        deck = set(checked_points(flattened(deal.decks[other + 1])))
        assert deck & set(seen) == (set() if other == seat else deck)


SPOILED = {
    "one card throughout": lambda deck: deck[:64] * 52,
    "off the curve": lambda deck: encoded(2) + deck[32:],
    "the identity": lambda deck: deck[:-32] + IDENTITY.raw,
    "of mixed order": lambda deck: (Point(deck[:32]) + TORSION[1]).raw + deck[32:],
}


@pytest.mark.parametrize(("how", "cheat"), [*zip(SPOILED, (2, 0, 1, 1), strict=True), ("of mixed order", 3)])
def test_those_who_shuffle_a_spoiled_deck_are_not_blamed_for_it(how, cheat):
    deal = shuffled(cheat=cheat, spoil=SPOILED[how])
    assert [blamed(deal, by) for by in (None, *others(cheat))] == [cheat] * 4


@pytest.mark.parametrize("cheat", SEATS)
def test_every_other_seat_finds_a_false_proof(cheat):
    deal = with_proof(honest(), cheat, honest().proofs[cheat][:-32] + ONE.raw)
    assert [blamed(deal, by) for by in others(cheat)] == [cheat] * 3


def test_errors_in_two_proofs_do_not_cancel():
    deal = honest()
    for seat, error in (1, ONE), (2, -ONE):
        proof = deal.proofs[seat]
        deal = with_proof(deal, seat, proof[:-32] + (Scalar.read(proof[-32:]) + error).raw)
    assert blamed(deal) == 1


def test_every_point_and_scalar_of_a_proof_matters():
    claim, proof = claims.shuffled_deck(honest(), 0), honest().proofs[0]
    for _, altered in each_field_altered(proof, points=SHUFFLE_POINTS):
        with pytest.raises(group.Invalid):
            shuffle.verify(claim, altered)


def test_a_misshapen_proof_is_an_offence_and_not_a_crash():
    raw = honest().proofs[0]
    for other in b"", raw[:-1], raw[:-32], raw + raw[-32:], b"\xff" * len(raw), bytes(len(raw)):
        assert blamed(with_proof(honest(), 0, other)) == 0


def test_the_proof_is_about_the_published_deck():
    """A spread of A and C from first to last, for speed. A hand's shuffle has every point altered."""
    decks = list(honest().decks)
    altered = list(each_point_altered(flattened(decks[1])))
    for index, raw in (*altered[::13], altered[-1]):
        decks[1] = paired(checked_points(raw))
        assert blamed(replace(honest(), decks=tuple(decks))) == 0, index


def test_a_proof_is_no_use_at_another_table_or_in_another_deal():
    deal = honest()
    assert blamed(replace(deal, table=b"t" * 16)) == 0
    assert blamed(replace(deal, digests=(bytes(32), *deal.digests[1:]))) == 0
