"""The losses, and the way back through both networks. A test compares it with finite differences."""

from dataclasses import dataclass

import numpy as np

from p2phearts.bots.hard import network, sets
from p2phearts.bots.hard.network import Weights
from p2phearts.bots.hard.sets import Array

from .selfplay import Lessons

CLIP = 0.25
BELIEF_WEIGHT = 0.1


@dataclass(frozen=True, slots=True)
class Losses:
    """Means over the choices."""

    policy: float
    entropy: float
    belief: float
    value: float
    drift: float
    """How far the policy has moved since the hands were played, as a KL divergence."""

    def total(self, temperature: float) -> float:
        return self.policy - temperature * self.entropy + BELIEF_WEIGHT * self.belief + self.value


def descend(weights: Weights, lessons: Lessons, temperature: float, into: Weights) -> Losses:
    """Writes the gradient of the summed losses. `temperature` is the worth of a nat of entropy, in points."""

    def back(name: str, inputs: Array, slope: Array) -> None:
        np.matmul(inputs.T, slope, out=into[name][:-1])
        np.matmul(np.ones(len(slope), slope.dtype), slope, out=into[name][-1])

    def through(name: str, inputs: Array, slope: Array) -> Array:
        back(name, inputs, slope)
        return slope @ weights[name][:-1].T

    counts = lessons.counts
    starts = counts.cumsum() - counts
    layers = network.policy(weights, lessons.sight)
    logs = network.log_chances(layers["liking"], counts)
    chances, chosen = np.exp(logs), starts + lessons.chosen
    entropy = -np.add.reduceat(chances * logs, starts)
    ratio = np.exp(logs[chosen] - lessons.log_chance)
    gain, clipped = ratio * lessons.advantage, np.clip(ratio, 1 - CLIP, 1 + CLIP) * lessons.advantage
    push = gain * (gain <= clipped)
    slope = chances * (push.repeat(counts) + temperature * (logs + entropy.repeat(counts)))
    slope[chosen] -= push

    back("liking", layers["merit"], slope[:, None])
    slope = slope[:, None] * weights["liking"][:-1, 0] * (layers["merit"] > 0)
    slope = through("merit", layers["card"], slope)
    slope *= layers["card"] > 0
    back("card", lessons.options, slope)
    both = through("context", layers["both"], _sums(slope, counts))

    held = sets.members(lessons.rivals)
    belief = network.belief(weights, layers["both"], sets.members(lessons.possible))
    both += through("belief", layers["both"], BELIEF_WEIGHT * (belief - held).reshape(len(held), -1))
    both += through("second", layers["first"], both * (layers["second"] > 0))
    both *= layers["first"] > 0
    back("first", lessons.table, both)

    layers = network.value(weights, lessons.overview)
    error = layers["worth"] - lessons.worth
    slope = through("worth", layers["middle"] + layers["late"], error)
    slope += through("late", layers["middle"], slope * (layers["late"] > 0))
    slope = through("middle", layers["wide"], slope * (layers["middle"] > 0))
    slope *= layers["wide"] > 0
    back("wide", lessons.overview, slope)

    return Losses(
        policy=-np.minimum(gain, clipped).mean(),
        entropy=entropy.mean(),
        belief=-np.vdot(held.astype(belief.dtype), np.log(belief + np.float32(1e-9))) / len(held),
        value=(error**2).sum(1).mean() / 2,
        drift=(ratio - 1 - np.log(ratio)).mean(),
    )


def _sums(rows: Array, counts: Array) -> Array:
    """Of each choice's rows. It is `np.add.reduceat`, which is several times slower on a matrix."""
    starts = counts.cumsum() - counts
    sums: Array = rows[starts]
    for option in range(1, counts.max()):
        longer = np.flatnonzero(counts > option)
        sums[longer] += rows[starts[longer] + option]
    return sums
