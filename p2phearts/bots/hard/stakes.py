"""What a hand's score is worth to each seat, given the totals. The seat is on an array's first axis."""

import numpy as np

from .sets import Array

_MOST = 45
_GIVING_UP = 4
"""What it costs to end a game that one has not won, however small the chances were."""


def spread(totals: Array, limit: Array, jack: Array) -> Array:
    """The lead, in points, that multiplies one seat's odds against another by e."""
    hands_left = 1.3 + np.maximum(limit - totals.max(0), 0) / (10.5 + 0.3 * jack)
    points: Array = (6.8 - 0.12 * jack) * np.sqrt(hands_left)
    return points


def chances(totals: Array, limit: Array, jack: Array) -> Array:
    """Of winning the game, among equal players. It is over once a total has reached `limit`."""
    behind = totals - totals.min(0)
    odds = np.where(totals.max(0) >= limit, behind == 0, np.exp(-behind / spread(totals, limit, jack)))
    shares: Array = odds / odds.sum(0)
    return shares


def worth(points: Array, totals: Array, limit: Array, jack: Array) -> Array:
    """In points, and more is better.

    Far from the end it is mostly the others' mean less one's own score. Near the end it is the change in
    one's chance of winning, over what one point usually changes that by.
    """
    gap = (points.sum(0) - 4 * points) / 3
    before, after = chances(totals, limit, jack), chances(totals + points, limit, jack)
    slope = (before * (1 - before) + 0.06) / spread(totals, limit, jack)
    gain = np.clip((after - before) / slope, -_MOST, _MOST) - _GIVING_UP * (after == 0)
    share = np.clip((limit - totals.max(0)) * np.float32(0.014), 0.1, 0.7)
    blend: Array = share * gap + (1 - share) * gain
    return blend.astype(np.float32)
