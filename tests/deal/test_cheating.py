"""Cheats that run the real prover on a false claim, with the best witness that they have."""

from collections.abc import Callable

import pytest
from msgspec.structs import replace as changed

from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.elgamal import Ciphertext, flattened
from p2phearts.crypto.group import IDENTITY, G, Point, Scalar, checked_points, joined, weighted
from p2phearts.deal import claims
from p2phearts.deal.checking import offence
from p2phearts.deal.state import Stage
from p2phearts.engine import DECK, HEARTS, TWO_OF_CLUBS, Card, receiver
from p2phearts.wire import steps
from tests.deal.dealing import Turn, played


def proof_of(turn: Turn, claim: claims.Claim) -> bytes:
    held = turn.held
    return claim.prove([turn.reader.x, *(Scalar.of(card in held) for card in claim.possible)], turn.seed)


def can_play(turn: Turn, card: Card, slot: int, denied: frozenset[Card] | None = None) -> bool:
    """`denied` is what the cheat proves that it lacks; by default, what the rules ask."""
    if denied is None:
        denied = turn.deal.hand.denied_by(card) or frozenset()
    proof = proof_of(turn, claims.legal_play(turn.deal, turn.seat, slot, card, denied))
    return offence(turn.deal, turn.seat, steps.Play(slot, int(card), proof)) is None


def chance(tempting: Callable[[Turn, Card], bool]) -> tuple[Turn, Card]:
    """The first held card, after the first trick, that is illegal in the given way."""
    return next(
        (turn, card)
        for turn in played().at(Stage.PLAY)
        if turn.deal.hand.tricks
        for card in turn.held
        if card not in turn.deal.hand.legal(turn.held) and tempting(turn, card)
    )


ILLEGAL = {
    "a revoke": lambda turn, card: bool(turn.deal.hand.trick.cards),
    "a revoke with one card of the suit": lambda turn, card: len(turn.deal.hand.legal(turn.held)) == 1,
    "an early heart": lambda turn, card: not turn.deal.hand.trick.cards and card in HEARTS,
}


@pytest.mark.parametrize("how", ILLEGAL)
def test_an_illegal_card_is_refused_whatever_is_proven_with_it(how):
    turn, card = chance(ILLEGAL[how])
    slot, denied = turn.held[card], turn.deal.hand.denied_by(card)
    assert not can_play(turn, card, slot)
    # These two claims are true, but are not the one that the rules ask for.
    assert not can_play(turn, card, slot, frozenset())
    assert not can_play(turn, card, slot, denied - turn.held.keys())


@pytest.mark.parametrize("index", [0, 1, 4, 22, 35, 46])
def test_exactly_the_legal_cards_can_be_proven(index):
    turn = list(played().at(Stage.PLAY))[index]
    proven = sorted(card for card, slot in turn.held.items() if can_play(turn, card, slot))
    assert tuple(proven) == turn.deal.hand.legal(turn.held)


def test_a_card_that_is_not_held_cannot_be_played_from_any_slot():
    turn = next(turn for turn in played().at(Stage.PLAY) if turn.deal.hand.tricks)
    card = next(card for card in DECK if card not in turn.held and turn.deal.hand.denied_by(card) == set())
    assert not any(can_play(turn, card, slot) for slot in range(13))


def test_a_card_cannot_be_played_twice():
    first = played().first(Stage.PLAY)
    later = [turn for turn in played().at(Stage.PLAY) if turn.seat == first.seat][1]
    assert offence(later.deal, later.seat, first.step)


@pytest.mark.parametrize("has_it", [False, True])
def test_a_lie_about_the_two_of_clubs_is_refused(has_it):
    turn = next(turn for turn in played("hold").at(Stage.READY) if (TWO_OF_CLUBS in turn.held) == has_it)
    for said in False, True:
        proof = proof_of(turn, claims.two_of_clubs(turn.deal, turn.seat, turn.deal.slots[turn.seat], said))
        found = offence(turn.deal, turn.seat, changed(turn.step, has_two=said, proof=proof))
        assert (found is None) == (said == has_it)


@pytest.mark.parametrize("cheat", [None, "a kept card", "another seat's card", "one card twice"])
def test_only_the_chosen_cards_can_be_passed(cheat):
    turn = played().first(Stage.PASS)
    deal, seat = turn.deal, turn.seat
    cards = [turn.reader.card(deal.slots[seat][slot]) for slot in deal.chosen[seat]]
    cards[0] = {
        None: cards[0],
        "a kept card": min(turn.held.keys() - cards),
        "another seat's card": min(DECK - turn.held.keys()),
        "one card twice": cards[1],
    }[cheat]
    key, r = deal.keys[receiver(seat, deal.game.direction)], [Scalar.of(number) for number in (5, 6, 7)]
    passed = tuple(
        Ciphertext(IDENTITY, MESSAGES[card]).rerandomized(key, blind)
        for card, blind in zip(cards, r, strict=True)
    )
    proof = claims.true_pass(deal, seat, passed).prove([turn.reader.x, *r], turn.seed)
    assert (offence(deal, seat, steps.Pass(flattened(passed), proof)) is None) == (cheat is None)


def can_share(turn: Turn, shares: list[Point], x: Scalar) -> bool:
    proof = claims.true_shares(turn.deal, turn.seat, shares).prove([x], turn.seed)
    return offence(turn.deal, turn.seat, steps.Share(joined(shares), proof)) is None


def test_two_false_shares_cannot_be_made_to_cancel(monkeypatch):
    turn = played().first(Stage.SHARE)
    true = list(checked_points(turn.step.shares))
    seen = []
    monkeypatch.setattr(claims, "weighted", lambda u, points: seen.append(u) or weighted(u, points))
    assert can_share(turn, true, turn.reader.x)
    u = seen[0]
    false = [true[0] + G.times(u[1]), true[1] - G.times(u[0]), *true[2:]]
    assert weighted(u, false) == weighted(u, true)
    assert not can_share(turn, false, turn.reader.x)
    assert not can_share(turn, [true[0] + G, true[1] - G, *true[2:]], turn.reader.x)


def test_shares_have_to_be_made_with_the_seats_own_key():
    turn, x = played().first(Stage.SHARE), Scalar.of(5)
    assert not can_share(turn, [a.times(x) for a in claims.foreign_slots(turn.deal, turn.seat)], x)
