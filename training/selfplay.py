"""Playing hands with the policy against itself, and working out how good each choice was."""

from dataclasses import dataclass, fields, replace

import numpy as np

from p2phearts.bots.hard import features, network, sets
from p2phearts.bots.hard.deals import SEATS, Deals
from p2phearts.bots.hard.features import UNIT, Sight
from p2phearts.bots.hard.network import Weights
from p2phearts.bots.hard.sets import Array

_HINDSIGHT = np.array([0.72, 0.9], np.float32)[:, None, None]
"""TD(λ)'s λ: at each choice, the weight of what came of it against what the value network expected.

The first is for the policy, which learns faster with less luck in its lessons. The second is for the value.
"""


@dataclass
class Lessons:
    """A row for each choice that was made, but `options` has one for each card that was on offer."""

    table: Array
    options: Array
    counts: Array
    possible: Array
    rivals: Array
    """What they really held."""
    chosen: Array
    """Counted from the first of the choice's own options."""
    log_chance: Array
    advantage: Array
    """In points."""
    overview: Array
    worth: Array
    """By seat, less the rough worth."""

    @staticmethod
    def joined(parts: list["Lessons"]) -> "Lessons":
        arrays = ([getattr(part, field.name) for part in parts] for field in fields(Lessons))
        return Lessons(*(np.concatenate([np.ascontiguousarray(one) for one in each]) for each in arrays))

    def some(self, rows: Array) -> "Lessons":
        counts = self.counts[rows]
        moved_by = self.counts.cumsum()[rows] - counts.cumsum()
        options = np.arange(counts.sum()) + moved_by.repeat(counts)
        taken = (
            getattr(self, each.name).take(options if each.name == "options" else rows, 0)
            for each in fields(self)
        )
        return Lessons(*taken)

    @property
    def sight(self) -> Sight:
        return Sight(self.table, self.options, np.empty(0), self.counts, self.possible)


@dataclass
class _Step:
    """One choice in each of some of the deals."""

    which: Array
    deals: Deals
    sight: Sight
    chosen: Array
    log_chance: Array


@dataclass(frozen=True, slots=True)
class Players:
    weights: Weights
    sparring: Weights
    """An early self, which nobody learns from. Like most people, it hardly guards against a moon."""
    learns: Array
    """By seat and deal: whether `weights` play there."""


def practise(players: Players, deals: Deals, random: np.random.Generator) -> tuple[Lessons, Deals]:
    """Also returns the finished deals."""
    picks, deals = _pass(players, deals, random)
    plays = []
    while deals.plays < 52:
        cards, steps = _move(players, deals, deals.of(deals.turn, players.learns), random)
        plays += steps
        deals = deals.after(cards)
    worth = np.stack([deals.outcome() / UNIT] * 2)
    lessons = [_learn(players.weights, step, worth) for step in reversed(plays)]
    # Each seat's three picks lead straight to the play, as if it had been the last to pass.
    worth = np.tile(worth, 4)
    lessons += [_learn(players.weights, step, worth) for step in reversed(picks)]
    return Lessons.joined(lessons), deals


def _pass(players: Players, deals: Deals, random: np.random.Generator) -> tuple[list[_Step], Deals]:
    """The seats pick at once, each in a copy of the deal."""
    seats, deal = np.divmod(np.arange(4 * len(deals)), len(deals))
    passing, picks = replace(deals[deal], turn=seats), []
    for _ in range(3):
        cards, steps = _move(players, passing, players.learns.ravel(), random)
        picks += steps
        passing = passing.picking(cards)
    gave = passing.of(seats, passing.gave).reshape(4, -1) * (deals.steps > 0)
    # No pick depends on the others' passes, so the value network may know them. That takes out their luck.
    for step in picks:
        known = np.where(step.deals.turn == SEATS, step.deals.gave, gave[:, deal[step.which]])
        step.deals = replace(step.deals, gave=known)
    return picks, replace(deals, gave=gave).passed()


def _move(
    players: Players, deals: Deals, learns: Array, random: np.random.Generator
) -> tuple[Array, list[_Step]]:
    """A card for each deal, and the step to learn from if there is one."""
    choices = deals.choices
    cards, steps = sets.lowest(choices | 1 << 51), []
    for weights, learning in ((players.weights, True), (players.sparring, False)):
        if len(which := np.flatnonzero((sets.size(choices) > 1) & (learns == learning))):
            choosing = deals[which]
            sight = features.sight(choosing, choices[which])
            logs = network.log_chances(network.policy(weights, sight)["liking"], sight.counts)
            # The early self plays its favourite. Its whims would stop moons by accident.
            chosen = network.highest(logs + learning * random.gumbel(size=len(logs)), sight.counts)
            cards[which] = sight.cards[chosen]
            if learning:
                steps.append(_Step(which, choosing, sight, chosen, logs[chosen]))
    return cards, steps


def _learn(weights: Weights, step: _Step, later: Array) -> Lessons:
    """`later` is what each deal is worth after the step, by either hindsight. It is moved to before it."""
    deals, sight = step.deals, step.sight
    overview, rough = features.overview(deals)
    expected = (rough + network.value(weights, overview)["worth"]).T
    seats = (deals.turn + SEATS) & 3
    for_policy, for_value = after = later[:, seats, step.which]
    later[:, seats, step.which] = expected + _HINDSIGHT * (after - expected)
    # In the pass a rival is believed to hold what they were dealt, and the cards picked for them.
    own_gift = deals.gave * (deals.turn == SEATS) & ~deals.played
    rivals = deals.around(deals.held | deals.of(SEATS - deals.steps, own_gift))[1:]
    return Lessons(
        sight.table,
        sight.options,
        sight.counts,
        sight.possible,
        rivals.T,
        step.chosen - (sight.counts.cumsum() - sight.counts),
        step.log_chance,
        (for_policy - expected)[0] * UNIT,
        overview,
        for_value.T - rough,
    )
