"""Choosing where the old sitting's chains end, and judging another peer's choice."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice

from p2phearts.log.chains import Chain
from p2phearts.wire.entries import Head, Move, decode_body

LONGEST_RETREAT = 16
"""How many applied moves of one chain a cut may give up: a forker's, or that of someone who did not sign.

Peers that have been told different things stop answering each other within two tricks, so honest ones never
differ by more. Other entries need no answer, so they are not counted.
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
    pinned: Mapping[bytes, int] = field(default_factory=dict)
    """How much of each chain a settled hand rests on."""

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

    def fit_unsigned(self, cut: Mapping[bytes, Head]) -> Fit:
        """For a sitting that was made without this peer. Its signers may not rewrite or rewind the game."""
        for key, chain in self.chains.items():
            if cut[key].number < self._retreated(key) or (
                chain.differs_from(cut[key]) and key not in self.forkers
            ):
                return Fit.STALE
        for key in self.forkers:
            if pinned := self.pinned.get(key):
                parting = self.chains[key].parting(cut[key])
                if parting is None and cut[key].number > len(self.chains[key]):
                    return Fit.AHEAD
                if parting is None or parting < pinned:
                    return Fit.STALE
        held = all(key in self.forkers or chain.holds(cut[key]) for key, chain in self.chains.items())
        return Fit.GOOD if held else Fit.AHEAD

    def asked_from(self, key: bytes) -> Head:
        """The head to show, so as to be sent the branch of a forker's chain that a cut may have taken."""
        return self.chains[key].head(
            self._retreated(key) if key in self.forkers and self.pinned.get(key) else None
        )

    def _lowest(self, key: bytes) -> int:
        return self._retreated(key) if key in self.forkers else self.applied[key]

    def _retreated(self, key: bytes) -> int:
        """The lowest number to which the chain can go back."""
        chain, numbers = self.chains[key], range(self.applied[key], 0, -1)
        moves = (number for number in numbers if isinstance(decode_body(chain.entry(number).body), Move))
        return max(next(islice(moves, LONGEST_RETREAT, None), 0), self.pinned.get(key, 0))

    def _agreed(self, key: bytes, heads: list[Head]) -> int:
        """The number to end a forker's chain at: no later than any of `heads` that it can go back to."""
        chain = self.chains[key]
        # A head on another branch can agree with this chain only as far as the entry before it.
        numbers = (head.number - 1 if chain.differs_from(head) else head.number for head in heads)
        lowest = self._lowest(key)
        return min([self.applied[key], *(number for number in numbers if number >= lowest)])
