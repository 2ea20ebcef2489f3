"""The score sheet: on whom points are wasted, and on whom they lose the game."""

from dataclasses import replace

from p2phearts.engine import QUEEN, SEATS, SPADES, Card, Hand, Points, View
from p2phearts.engine.game import MOON

_GUARDS_TO_WAIT = 3
"""With so many lower spades, the queen can wait for a better trick."""
_CARDS_TO_WAIT = 6
_CLEAR_LEAD = 10


def loses_the_game(view: View, hand: Hand, card: Card) -> bool:
    """Whether giving the card to whoever is winning the trick puts them out, with a rival ahead."""
    before = _totals(view, hand, hand.trick.cards)
    after = _totals(view, hand, (*hand.trick.cards, card))
    return _is_lost(view, after) and not _is_lost(view, before)


def queen_can_wait(view: View, hand: Hand) -> bool:
    """Whether she is safe to keep for a rival who leads the game, and who will not take this trick."""
    totals = view.game.totals
    leader = min(SEATS, key=totals.__getitem__)
    guards = sum(card < QUEEN for card in SPADES.intersection(view.cards))
    return (
        guards >= _GUARDS_TO_WAIT
        and len(view.cards) >= _CARDS_TO_WAIT
        and min(totals[view.seat], totals[hand.trick.winner]) >= totals[leader] + _CLEAR_LEAD
        and leader in dict(hand.trick.plays)
    )


def moon_loses_the_game(view: View) -> bool:
    """Where a moon must be added, it can put one rival out while another is still ahead."""
    totals = tuple(total + MOON * (seat != view.seat) for seat, total in enumerate(view.game.totals))
    return view.game.rules.moon == "add" and _is_lost(view, totals)


def _totals(view: View, hand: Hand, trick: tuple[Card, ...]) -> Points:
    """The totals if the hand stopped here, with these cards going to whoever is winning the trick."""
    totals = [total + points for total, points in zip(view.game.totals, hand.points, strict=True)]
    totals[hand.trick.winner] += hand.worth(trick)
    return tuple(totals)


def _is_lost(view: View, totals: Points) -> bool:
    game = replace(view.game, totals=totals)
    return game.over and view.seat not in game.winners
