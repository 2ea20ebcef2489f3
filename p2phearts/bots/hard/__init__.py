"""A strong player: two networks trained by self-play. docs/training.md says how they work."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random

import numpy as np

from p2phearts.engine import DECK, Card, Hand, MoonChoice, View

from . import features, network, search, sets, worlds
from .deals import Deals
from .network import Weights
from .sets import Array

__all__ = ["choose_moon", "choose_pass", "choose_play", "regrets"]

_TRIES = 360
"""Of one card in one imagined deal, for each choice."""
_CANDIDATES = 4
_UNTHINKABLE = -9
"""The logarithm of a chance. Cards that the policy likes less than this are not tried."""
_MOON_ALARM = 6
_TRUST = 0.15
"""The points that a card has to gain in the search, for each factor of e by which the policy dislikes it."""
_PLAYED_OUT_FROM = 36
"""In the last four tricks, a try goes on to the end of the hand, so there is time for fewer."""
_OWN_POINTS = 3 / 4
"""A point that one takes in place of a rival costs 4/3 against the others' mean."""


def choose_pass(view: View, whim: Random) -> tuple[Card, ...]:
    deals = Deals.seen(view)
    for _ in range(3):
        deals = deals.picking(search.favourites(_weights(), deals))
    return tuple(card for card in view.cards if deals.gave[view.seat, 0] >> card & 1)


def choose_play(view: View, hand: Hand, whim: Random) -> Card:
    if len(view.legal) == 1:
        return view.legal[0]
    turn = _Turn.of(view)
    equals = turn.equals(turn.best())
    # A card that came in the pass tells its giver nothing.
    return whim.choice([card for card in equals if card in view.received] or equals)


def choose_moon(view: View, hand: Hand) -> MoonChoice:
    deals = Deals.seen(view)
    points = np.array([view.game.score(hand, choice).points for choice in ("add", "deduct")], np.float32)
    add, deduct = deals.worth(points.T[:, :, None])[view.seat, :, 0]
    return "add" if add >= deduct else "deduct"


def regrets(view: View) -> dict[Card, float]:
    """The points that each legal card is expected to cost against this bot's own choice, which is first."""
    turn = _Turn.of(view)
    every = range(len(turn.cards))
    best, worths = turn.best(), turn.worths(np.array(every))
    costs = np.maximum(worths[best] - worths, 0) * _OWN_POINTS
    return {card: float(costs[n]) for n in sorted(every, key=lambda n: n != best) for card in turn.equals(n)}


@dataclass(frozen=True, slots=True)
class _Turn:
    """A seat's turn to play, and what the policy makes of it."""

    view: View
    seen: Deals
    cards: Array
    """One of each run of legal cards that are as good as each other."""
    log_chances: Array
    belief: Array

    @staticmethod
    def of(view: View) -> "_Turn":
        seen = Deals.seen(view)
        sight = features.sight(seen, seen.choices)
        layers = network.policy(_weights(), sight)
        belief = network.belief(_weights(), layers["both"], sets.members(sight.possible))[0]
        return _Turn(view, seen, sight.cards, network.log_chances(layers["liking"], sight.counts), belief)

    def equals(self, option: int) -> list[Card]:
        end = self.cards[option + 1] if option + 1 < len(self.cards) else len(DECK)
        return [card for card in self.view.legal if self.cards[option] <= card < end]

    def best(self) -> int:
        options = np.argsort(-self.log_chances)
        if not self._moon_in_view:
            options = options[self.log_chances[options] > _UNTHINKABLE][:_CANDIDATES]
        if len(options) == 1:
            return int(options[0])
        trust = _TRUST * np.maximum(self.log_chances[options], _UNTHINKABLE)
        return int(options[np.argmax(self.worths(options) + trust)])

    @property
    def _moon_in_view(self) -> bool:
        """Then the policy's rare oversights cost too much, so every card is tried."""
        taken = sets.size(self.seen.taken & sets.POINTS)
        return bool(taken.max() == taken.sum() >= _MOON_ALARM)

    def worths(self, options: Array) -> Array:
        # Seeded by the position, so that a hint and the review of it agree.
        random = np.random.default_rng([*self.view.cards, self.seen.plays])
        plays = self.seen.plays
        until, tries = (52, _TRIES // 3) if plays >= _PLAYED_OUT_FROM else (plays // 4 * 4 + 4, _TRIES)
        imagined = worlds.imagine(self.seen, self.belief, tries // len(options), random)
        means: Array = search.worths(_weights(), imagined, self.cards[options], until).mean(1)
        return means


@cache
def _weights() -> Weights:
    with files(__name__).joinpath("weights.npz").open("rb") as file, np.load(file) as layers:
        return {name: layers[name].astype(np.float32) for name in layers}
