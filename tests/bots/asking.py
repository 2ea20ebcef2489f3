"""Asking a bot about one position."""

from p2phearts.bots import choose
from p2phearts.engine import Game, View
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
