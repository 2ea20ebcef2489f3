"""What the networks are told about a deal. Seats are counted from the one whose turn it is."""

from dataclasses import dataclass

import numpy as np

from . import sets
from .deals import PASSING, SEATS, Deals
from .sets import ABOVE, BELOW, DECK, HEARTS, HIGH_DIAMONDS, HIGH_SPADES, JACK, POINTS, QUEEN, Array, size

UNIT = 10
"""Points in one unit of a network's input or output."""
_THREE_OF_CLUBS = 1 << 1
"""It is among the openers only where any club may open."""


@dataclass(frozen=True, slots=True)
class Sight:
    """All that the policy sees. It is made from nothing that the seat does not know."""

    table: Array
    """A row for each deal."""
    options: Array
    """A row for each card to choose from, deal after deal."""
    cards: Array
    counts: Array
    """How many options each deal has."""
    possible: Array
    """By deal and rival: the cards that the rival may hold."""


def sight(deals: Deals, choices: Array) -> Sight:
    mine, gave = deals.of(deals.turn, deals.held & ~deals.gave), deals.of(deals.turn, deals.gave)
    received = deals.of(deals.turn - deals.steps, deals.gave) * (deals.plays != PASSING)
    out = DECK & ~mine & ~deals.played
    known = (SEATS[1:] == deals.steps) * (gave & out)
    possible = out & ~gave & ~deals.around(deals.lacks)[1:] | known
    suits = _suits(deals, mine, out, gave, received, possible, known)
    table = _rows(
        sets.members(np.stack([mine, out])).transpose(0, 2, 1),
        suits,
        [possible & card != 0 for card in (QUEEN, HIGH_SPADES, JACK, HIGH_DIAMONDS)],
        [cards & card != 0 for cards in (gave, received) for card in (QUEEN, HIGH_SPADES, JACK)],
        np.minimum(deals.around(deals.spared)[1:], 2) * (out & QUEEN != 0),
        _at_least(size(gave) * (deals.plays == PASSING), 2),
        deals.prospects[0] / UNIT,
        *_public(deals),
    )
    deal, cards = np.nonzero(sets.members(choices))
    own = _cards(deals[deal], cards, mine[deal], out[deal], received[deal], possible[:, deal])
    options = np.concatenate([own, suits.transpose(2, 1, 0)[deal, cards // 13]], axis=1)
    return Sight(table, options, cards, size(choices).astype(np.int64), possible.T)


def overview(deals: Deals) -> tuple[Array, Array]:
    """What the value network sees, all hands face up, and the rough worth that it has to correct."""
    hands = deals.around(deals.hands)
    following = deals.plays % 4 > 0 and deals.plays != PASSING
    ranks = sets.by_suit(hands)
    alive = sets.by_suit(np.bitwise_or.reduce(hands) | following << deals.best)
    order, lengths = sets.squeezed(ranks, alive), size(ranks)
    led = hands * following
    prospects = deals.prospects / UNIT
    rows = _rows(
        _bits(order, 7),
        _bits(order << 3 >> size(alive), 3),
        _at_least(lengths, 5),
        lengths / np.float32(5),
        sets.rank_sum(order) / (np.maximum(lengths, 1) * np.maximum(size(alive), 1)) * 2,
        [hands & card != 0 for card in (QUEEN, HIGH_SPADES)],
        [(hands & card != 0) & (deals.jack != 0) for card in (JACK, HIGH_DIAMONDS)],
        _at_least(size(hands & sets.LOW_SPADES), 4) * (hands & (QUEEN | HIGH_SPADES) != 0),
        _at_least(size(led & BELOW[deals.best]), 2),
        _at_least(size(led & ABOVE[deals.best]), 2),
        deals.around(deals.gave) & QUEEN != 0,
        _at_least(size(deals.of(deals.turn, deals.gave)) * (deals.plays == PASSING), 2),
        prospects,
        *_public(deals),
    )
    return rows, prospects[:, 0].T


def _public(deals: Deals) -> list[Array]:
    passing = deals.plays == PASSING
    place = 0 if passing else deals.plays % 4
    taken, played, everywhere = deals.around(deals.taken), deals.played, np.ones_like(deals.turn)
    scored = taken & POINTS != 0
    alone = scored.sum(0) == scored
    behind = deals.around(deals.totals) - deals.totals.min(0)
    rules = (
        deals.first_bar & HEARTS,
        deals.first_bar & QUEEN,
        deals.lead_bar & HEARTS,
        deals.lead_bar & QUEEN,
    )
    return [
        everywhere * passing,
        (place == SEATS[1:]) * everywhere,
        _at_least(everywhere * (deals.plays // 4), 12),
        (place > 0) & (deals.best // 13 == SEATS),
        (place > 0) & ((deals.winner - deals.turn) & 3 == SEATS[1:]),
        (place > 0) * size(BELOW[deals.best] & ~played) / np.float32(6),
        (place > 0) * size(ABOVE[deals.best] & ~played) / np.float32(6),
        (place > 0) & (1 << deals.best & HIGH_SPADES != 0),
        _at_least(size(deals.trick & HEARTS), 3),
        deals.trick & QUEEN != 0,
        (deals.trick & JACK != 0) & (deals.jack != 0),
        played & QUEEN != 0,
        (played & JACK == 0) & (deals.jack != 0),
        played & deals.breakers != 0,
        size(played & HEARTS) / np.float32(6),
        size(taken & HEARTS) / np.float32(6),
        taken & QUEEN != 0,
        alone,
        alone * scored * size(taken & POINTS) / np.float32(4),
        np.tanh(behind / 25),
        np.exp((deals.around(deals.totals) - deals.limit) / 15),
        deals.steps == SEATS[1:],
        np.stack([*rules, deals.breakers & QUEEN, deals.openers & _THREE_OF_CLUBS, deals.openers]) != 0,
    ]


def _suits(
    deals: Deals, mine: Array, out: Array, gave: Array, received: Array, possible: Array, known: Array
) -> Array:
    """By feature, suit and deal."""
    own, others, passes = sets.by_suit(mine), sets.by_suit(out), sets.by_suit(np.stack([gave, received]))
    order, length, left = sets.squeezed(own, own | others), size(own), size(others)
    expected, void = _holding(sets.by_suit(possible))
    shown, led, thrown, skipped, overtook = (
        sets.by_suit(deals.around(cards)[1:])
        for cards in (deals.shown, deals.led, deals.thrown, deals.skipped & out, deals.overtook & out)
    )
    features = (
        _bits(order, 5),
        _bits(order << 3 >> (length + left), 3),
        _at_least(length, 5),
        _at_least(left, 3),
        np.stack([length, left]) / np.float32(6),
        expected / 3,
        void,
        size(np.stack([shown, led, thrown, skipped, overtook, sets.by_suit(known)])) / np.float32(3),
        sets.rank_sum(shown) / (8 * np.maximum(size(shown), 1)),
        size(passes) / np.float32(2),
        sets.rank_sum(passes) / (8 * np.maximum(size(passes), 1)),
    )
    return np.concatenate([each.reshape(-1, *own.shape) for each in features], dtype=np.float32)


def _cards(deals: Deals, cards: Array, mine: Array, out: Array, received: Array, possible: Array) -> Array:
    card, below, above = 1 << cards, BELOW[cards], ABOVE[cards]
    passing = deals.plays == PASSING
    place = 0 if passing else deals.plays % 4
    follows = (place > 0) & (cards // 13 == deals.best // 13)
    winning = follows & (cards > deals.best) | (place == 0)
    _, (none_below, none_above) = _holding(possible[:, None] & np.stack([below, above]), axis=1)
    later = SEATS[1:] + place < 4
    unforced = (1 - later * none_below * (1 - none_above)).prod(0) * winning
    unbeaten = np.where(later, none_above, 1).prod(0) * winning
    jack_counts = deals.jack != 0
    return _rows(
        cards // 13 == SEATS,
        cards % 13 / np.float32(6) - 1,
        _at_least(cards % 13 - 7, 5),
        card == QUEEN,
        (card == JACK) & jack_counts,
        (card & HIGH_SPADES != 0) & (out & QUEEN != 0),
        (card & HIGH_SPADES != 0) & (mine & QUEEN != 0),
        (card & HIGH_DIAMONDS != 0) & (out & JACK != 0) & jack_counts,
        card & received != 0,
        _at_least(size(out & below), 4),
        _at_least(size(out & above), 3),
        _at_least(size(mine & below), 3),
        _at_least(size(mine & above), 2),
        size(np.stack([out & below, out & above, mine & below, mine & above])) / np.float32(5),
        np.stack([np.full_like(follows, passing), follows, ~follows & (place > 0), winning & (not passing)]),
        none_below,
        none_above,
        unforced,
        unbeaten,
        unforced * deals.cost(deals.trick | card) / UNIT,
    )


def _holding(possible: Array, axis: int = 0) -> tuple[Array, Array]:
    """How many of these cards each rival holds, and the chance of none, if all who may hold one are alike.

    The rival moves from the first axis to `axis`.
    """
    first, second, third = possible
    thrice = first & second & third
    once = (first ^ second ^ third) & ~thrice
    sure, even, third_each = size(possible & once), size(possible & ~once & ~thrice), size(thrice)
    expected = sure + even / np.float32(2) + third_each / np.float32(3)
    none = (sure == 0) * np.exp(even * np.float32(np.log(1 / 2)) + third_each * np.float32(np.log(2 / 3)))
    return np.moveaxis(expected, 0, axis), np.moveaxis(none, 0, axis)


def _bits(values: Array, count: int) -> Array:
    """On a new first axis: the lowest `count` bits of each value."""
    places = np.arange(count, dtype=np.int16).reshape(-1, *[1] * values.ndim)
    bits: Array = (values.astype(np.int16) >> places) & 1
    return bits


def _at_least(values: Array, count: int) -> Array:
    """On a new first axis: whether each value is at least 1, at least 2, and so on up to `count`."""
    steps: Array = values > np.arange(count, dtype=np.int8).reshape(-1, *[1] * values.ndim)
    return steps


def _rows(*features: Array | list[Array]) -> Array:
    """Features with the deal on their last axis, as one row for each deal."""
    arrays = map(np.asarray, features)
    return np.concatenate([each.reshape(-1, each.shape[-1]) for each in arrays], dtype=np.float32).T
