"""Playing hands with the policy in all four seats, and working out how good each choice was."""

from dataclasses import dataclass, fields, replace

import numpy as np

from p2phearts.bots.hard import features, network, sets
from p2phearts.bots.hard.deals import SEATS, Deals
from p2phearts.bots.hard.features import UNIT, Sight
from p2phearts.bots.hard.network import Weights
from p2phearts.bots.hard.sets import Array

HINDSIGHT = 0.9
"""TD(λ)'s λ: at each choice, the weight of what came of it against what the value network expected."""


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
    overview: Array
    expected: Array
    """By seat, as the value network had it. This and `worth` are less the rough worth."""
    worth: Array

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

    @property
    def cards(self) -> Array:
        return self.sight.cards[self.chosen]


def practise(weights: Weights, deals: Deals, random: np.random.Generator) -> tuple[Lessons, Deals]:
    """Also returns the finished deals."""
    picks, deals = _pass(weights, deals, random)
    plays = []
    while deals.plays < 52:
        choices = deals.choices
        cards, which = sets.lowest(choices), np.flatnonzero(sets.size(choices) > 1)
        if len(which):
            plays.append(_choose(weights, deals[which], which, choices[which], random))
            cards[which] = plays[-1].cards
        deals = deals.after(cards)
    worth = deals.outcome() / UNIT
    lessons = [_learn(weights, step, worth) for step in reversed(plays)]
    # Each seat's three picks lead straight to the play, as if it had been the last to pass.
    worth = np.tile(worth, 4)
    lessons += [_learn(weights, step, worth) for step in reversed(picks)]
    return Lessons.joined(lessons), deals


def _pass(weights: Weights, deals: Deals, random: np.random.Generator) -> tuple[list[_Step], Deals]:
    count = len(deals)
    which = np.flatnonzero(np.tile(deals.steps, 4))
    seats, deal = np.divmod(which, count)
    passing, steps = replace(deals[deal], turn=seats), []
    for _ in range(3):
        steps.append(_choose(weights, passing, which, passing.choices, random))
        passing = passing.picking(steps[-1].cards)
    gave = np.zeros_like(deals.gave)
    gave[seats, deal] = passing.of(seats, passing.gave)
    # No pick depends on the others' passes, so the value network may know them. That takes out their luck.
    for step in steps:
        step.deals = replace(step.deals, gave=np.where(seats == SEATS, step.deals.gave, gave[:, deal]))
    return steps, replace(deals, gave=gave).passed()


def _choose(
    weights: Weights, deals: Deals, which: Array, choices: Array, random: np.random.Generator
) -> _Step:
    sight = features.sight(deals, choices)
    logs = network.log_chances(network.policy(weights, sight)["liking"], sight.counts)
    chosen = network.highest(logs + random.gumbel(size=len(logs)), sight.counts)
    return _Step(which, deals, sight, chosen, logs[chosen])


def _learn(weights: Weights, step: _Step, later: Array) -> Lessons:
    """`later` is what each deal is worth after the step. It is moved to before the step."""
    deals, sight = step.deals, step.sight
    overview, rough = features.overview(deals)
    expected = network.value(weights, overview)["worth"]
    places = (deals.turn + SEATS) & 3, step.which
    worth = later[places].T - rough
    later[places] = (rough + HINDSIGHT * worth + (1 - HINDSIGHT) * expected).T
    hands = (
        deals.hands
        if deals.plays >= 0
        else deals.held | deals.of(SEATS - deals.steps, deals.gave * (deals.turn == SEATS))
    )
    chosen = step.chosen - (sight.counts.cumsum() - sight.counts)
    rivals = deals.around(hands)[1:].T
    return Lessons(
        sight.table,
        sight.options,
        sight.counts,
        sight.possible,
        rivals,
        chosen,
        step.log_chance,
        overview,
        expected,
        worth,
    )
