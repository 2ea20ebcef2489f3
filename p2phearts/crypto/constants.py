"""Points between which nobody knows a relation.

Point i is digest(label, i, counter) for the first counter that gives a member of the subgroup. The counters
are listed to spare the search at start-up, and a test finds them again.
"""

from .group import Point
from .hashing import digest

# fmt: off
_MESSAGE_COUNTERS = (
    1, 2, 5, 17, 8, 12, 10, 4, 16, 6, 1, 1, 9, 2, 4, 22, 3, 28, 43, 66, 5, 75, 0, 20, 8, 13, 18, 9, 23,
    20, 2, 1, 5, 4, 44, 14, 19, 9, 12, 0, 16, 17, 9, 7, 9, 2, 17, 10, 16, 21, 19, 6,
)
_GENERATOR_COUNTERS = (
    16, 0, 9, 54, 13, 8, 17, 6, 25, 32, 0, 10, 9, 10, 8, 59, 18, 20, 1, 16, 1, 4, 13, 2, 20, 27, 7, 9,
    14, 2, 8, 8, 4, 4, 5, 6, 3, 1, 0, 13, 11, 2, 7, 36, 19, 18, 10, 3, 32, 3, 30, 0,
)
# fmt: on

MESSAGES = tuple(Point(digest("message", i, counter)) for i, counter in enumerate(_MESSAGE_COUNTERS))
"""M_c: what is encrypted."""

GENERATORS = tuple(Point(digest("generator", i, counter)) for i, counter in enumerate(_GENERATOR_COUNTERS))
"""H_i: the bases of the shuffle's commitments."""
