"""A beginner, who sees its own cards and the trick on the table and remembers nothing else.

Its mistakes are habits, so a player can learn them. It passes by rank alone, the queen's guards too. It
leads low into a suit that has run out, throws a small heart before a bare ace of spades, ducks while a rival
shoots the moon, and gives the queen to anybody, even when that loses the game.
"""

from collections.abc import Sequence
from operator import attrgetter
from random import Random

from p2phearts.engine import HEARTS, JACK, QUEEN, Card, Hand, MoonChoice, View

_rank = attrgetter("rank")


def choose_pass(view: View, whim: Random) -> tuple[Card, ...]:
    """Its three highest cards, with the queen of spades as the highest of all."""
    cards = _sparing_the_jack(view, whim.sample(view.cards, len(view.cards)))
    return tuple(sorted(cards, key=lambda card: (card == QUEEN, card.rank))[-3:])


def choose_play(view: View, hand: Hand, whim: Random) -> Card:
    legal = whim.sample(view.legal, len(view.legal))
    cards = _sparing_the_jack(view, legal)
    if not hand.trick.cards:
        return min(cards, key=lambda card: (card == QUEEN, card.rank))

    best = hand.trick.best
    if cards[0].suit is not best.suit:
        return max(cards, key=lambda card: (card == QUEEN, card in HEARTS, card.rank))

    last = len(hand.trick.cards) == 3
    if last and JACK in legal and best < JACK and hand.worth((*hand.trick.cards, JACK)) < 0:
        return JACK
    ducks = [card for card in cards if card < best]
    over = [card for card in cards if card > best and card != QUEEN]
    if over and hand.worth(hand.trick.cards) < 0:
        return max(over)
    if ducks:
        return QUEEN if QUEEN in ducks else max(ducks)
    # Unless it is last, it hopes that somebody will go higher.
    return (max if last else min)(over, default=QUEEN)


def choose_moon(view: View, hand: Hand) -> MoonChoice:
    """Add when it is ahead, without working out whether that ends the game."""
    totals = view.game.totals
    return "add" if totals[view.seat] == min(totals) else "deduct"


def _sparing_the_jack(view: View, cards: Sequence[Card]) -> Sequence[Card]:
    return [card for card in cards if card != JACK or not view.game.rules.jack] or cards
