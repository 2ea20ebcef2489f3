"""Choosing where the old sitting's chains end, and judging another peer's choice."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from p2phearts.log.chains import Chain
from p2phearts.wire.entries import Head

LONGEST_RETREAT = 16
"""How many of a forker's applied entries a cut may give up.

Peers on different branches stop answering each other within two tricks, so they never differ by more.
"""


class Fit(Enum):
    GOOD = auto()
    AHEAD = auto()
    """It holds entries that this peer has yet to get or apply."""
    STALE = auto()
    """It leaves out what this peer has applied, or takes another branch of a fork."""


@dataclass(frozen=True, slots=True)
class Cuts:
    """One peer's view of the current sitting's chains, each by its author's key."""

    chains: Mapping[bytes, Chain]
    applied: Mapping[bytes, int]
    forkers: Collection[bytes]

    def own(self, seen: Collection[Mapping[bytes, Head]]) -> tuple[Head, ...]:
        """The cut to propose, having `seen` those of the open proposals.

        It is all that has been applied. After a fork, the forker's chain goes back to where all agree, and
        the others' chains are whole, answers to any branch included.
        """
        if not self.forkers:
            return tuple(chain.head(self.applied[key]) for key, chain in self.chains.items())
        return tuple(
            chain.head(self._agreed(key, [cut[key] for cut in seen]) if key in self.forkers else None)
            for key, chain in self.chains.items()
        )

    def fit(self, cut: Mapping[bytes, Head]) -> Fit:
        for key, chain in self.chains.items():
            if key in self.forkers and chain.differs_from(cut[key]):
                return Fit.STALE
        if not self.covers(cut):
            return Fit.AHEAD
        return Fit.GOOD if all(head.number >= self._lowest(key) for key, head in cut.items()) else Fit.STALE

    def covers(self, cut: Mapping[bytes, Head]) -> bool:
        """Whether this peer holds all of the cut and, unless there is a fork, has applied it."""
        return all(
            self.chains[key].holds(head) and (bool(self.forkers) or head.number <= self.applied[key])
            for key, head in cut.items()
        )

    def _lowest(self, key: bytes) -> int:
        return max(0, self.applied[key] - (LONGEST_RETREAT if key in self.forkers else 0))

    def _agreed(self, key: bytes, heads: list[Head]) -> int:
        numbers = (head.number - self.chains[key].differs_from(head) for head in heads)
        return min([self.applied[key], *(number for number in numbers if number >= self._lowest(key))])
