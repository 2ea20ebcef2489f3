"""Asking a bot about one position."""

from itertools import combinations

from p2phearts.bots import choose
from p2phearts.engine import DECK, SEATS, Game, View
from tests.engine.positions import cards, hand_after, rules

SEEDS = [bytes([number]) for number in range(6)]


def plays(level, held, after, house="standard"):
    """The cards that the seat whose turn it is plays, over several seeds."""
    game = Game(rules(house))
    hand = hand_after(after, game)
    assert hand.played.isdisjoint(cards(held))
    view = View(hand.turn, game, tuple(sorted(cards(held))), hand)
    return {str(choose(level, view, seed)) for seed in SEEDS}


def passes(level, held, house="standard"):
    """The cards that a seat passes, over several seeds."""
    assert len(set(cards(held))) == 13
    view = View(0, Game(rules(house)), tuple(sorted(cards(held))))
    return {str(card) for seed in SEEDS for card in choose(level, view, seed)}


def position(house, after, held, totals=(0, 0, 0, 0), opener=0):
    """The view of the seat that is to play or choose, in a hold hand that could really have gone so.

    `totals` begin with the seat that opens.
    """
    chosen = rules(house)
    game = Game(chosen, chosen.passing.index("hold") + 1, tuple(totals[seat - opener] for seat in SEATS))
    hand, lacks = game.begin(opener), [set() for _ in SEATS]
    for card in cards(after):
        denied = hand.denied_by(card)
        assert denied is not None, f"nobody may play {card}"
        assert card not in lacks[hand.turn], f"{card} shows that an earlier play was illegal"
        lacks[hand.turn] |= denied
        hand = hand.after(card)

    own, held = hand.shooter if hand.done else hand.turn, set(cards(held))
    room = [13 - sum(player == seat for player, _ in hand.plays) for seat in SEATS]
    assert len(held) == room[own]
    assert held.isdisjoint(hand.played | lacks[own])
    # Hall's condition: the unseen cards can be shared out if no group of rivals has to hold too many.
    unseen, rivals = set(DECK) - hand.played - held, set(SEATS) - {own}
    for group in (group for size in range(3) for group in combinations(rivals, size)):
        theirs = [card for card in unseen if all(card in lacks[seat] for seat in rivals - {*group})]
        assert len(theirs) <= sum(room[seat] for seat in group)
    return View(own, game, tuple(sorted(held)), hand)


def answers(level, house, after, held, totals=(0, 0, 0, 0)):
    """What a bot answers in a position, from each of the four seats."""
    return {str(choose(level, position(house, after, held, totals, seat), SEEDS[seat])) for seat in SEATS}
