"""Dealing out the unseen cards in the ways that the pass and the plays make likely."""

from dataclasses import replace

import numpy as np

from . import sets
from .deals import SEATS, Deals
from .sets import Array


def imagine(seen: Deals, belief: Array, count: int, random: np.random.Generator) -> Deals:
    """So many copies of one seat's deal, with every hand filled in. `belief` is by rival and card."""
    worlds = seen[np.zeros(count, np.int64)]
    rivals = (seen.turn + SEATS[1:, 0]) & 3
    held = worlds.held.copy()
    held[rivals] = _hands(belief, 13 - sets.size(seen.shown[rivals, 0]).astype(np.int64), count, random)
    return replace(worlds, held=held, gave=_passes(worlds, held, random))


def _hands(belief: Array, sizes: Array, count: int, random: np.random.Generator) -> Array:
    """Each card goes to a rival with its believed chance, given that the hands come out at their sizes."""
    cards = np.flatnonzero(belief.sum(0))
    chances = belief[:, cards].T.astype(np.float64)
    # ways[n, a + 1, b + 1] is the chance that, of the first n cards, the first two rivals get a and b.
    ways = np.zeros((len(cards) + 1, sizes[0] + 2, sizes[1] + 2))
    ways[0, 1, 1] = 1
    for before, after, (first, second, third) in zip(ways, ways[1:], chances, strict=False):
        after[1:, 1:] = first * before[:-1, 1:] + second * before[1:, :-1] + third * before[1:, 1:]
    hands = np.zeros((3, count), np.int64)
    a, b = np.full(count, sizes[0] + 1), np.full(count, sizes[1] + 1)
    for n in reversed(range(len(cards))):
        first = chances[n, 0] * ways[n, a - 1, b]
        second = first + chances[n, 1] * ways[n, a, b - 1]
        drawn = random.random(count) * ways[n + 1, a, b]
        gets = (drawn >= first).astype(np.int64) + (drawn >= second) == SEATS[:3]
        hands |= gets << cards[n]
        a, b = a - gets[0], b - gets[1]
    return hands


def _passes(worlds: Deals, held: Array, random: np.random.Generator) -> Array:
    """The two passes that the seat did not see are three of each receiver's cards, more often high ones."""
    if not worlds.steps.any():
        return worlds.gave
    got = sets.members(worlds.of(SEATS + worlds.steps, held | worlds.shown))
    keys = got * (1 + random.random(got.shape) + np.arange(52) % 13 / 24)
    guessed = (1 << np.argpartition(keys, -3)[..., -3:]).sum(-1)
    return np.where(worlds.gave, worlds.gave, guessed)
