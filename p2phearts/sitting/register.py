"""Every completed sitting of a table, and each proposer's latest open proposal."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from p2phearts.crypto.group import Invalid
from p2phearts.crypto.signing import is_signed
from p2phearts.wire.sittings import Propose

from .sittings import Sitting, proposal_id

MOST_SITTINGS = 500
"""Past this many, only sittings that follow the peer's own are kept."""
MOST_RIVALS = 16
"""Completed sittings by one proposer that follow the same one."""


class Register:
    def __init__(self, table: bytes) -> None:
        self.table = table
        self.complete: dict[bytes, Sitting] = {}
        """By id. A sitting always comes after its parent."""
        self.open: dict[bytes, Sitting] = {}
        """By proposer."""
        self._rounds: dict[bytes, int] = {}
        self._proposed: Counter[tuple[bytes, Sitting | None]] = Counter()

    @property
    def rounds(self) -> Iterable[int]:
        """The highest round of each proposer."""
        return self._rounds.values()

    def take(self, message: Propose, current: Sitting | None, *, trusted: bool = False) -> Sitting | None:
        """Merges a proposal's signatures with those known. Returns it if anything in it was new.

        One whose parent is not known yet is let go, and gossip brings it again. Raises Invalid for one
        that no honest peer would pass on.
        """
        proposal = message.proposal
        parent = self.complete.get(proposal.follows or b"")
        if proposal_id(proposal) in self.complete or (proposal.follows and parent is None):
            return None
        sitting = Sitting.of(message, parent)
        if sitting is None or proposal.table != self.table:
            raise Invalid("an ill-formed proposal")
        known = self.open.get(sitting.proposer)
        if known is not None and known.id == sitting.id:
            had = known.message.signatures
        elif sitting.complete or proposal.round > self._rounds.get(sitting.proposer, -1):
            had = (None,) * 4
        else:
            return None
        crowded = len(self.complete) >= MOST_SITTINGS and parent is not current
        if not trusted and (crowded or self._proposed[sitting.proposer, parent] >= MOST_RIVALS):
            return None
        merged = tuple(old or new for old, new in zip(had, message.signatures, strict=True))
        if merged == had:
            return None
        for key, seat in sitting.people.items():
            signature = merged[seat]
            if signature and not (trusted or had[seat] or is_signed(key, sitting.id, signature)):
                raise Invalid("a proposal with a false signature")
        return self._keep(replace(sitting, message=Propose(proposal, merged)))

    def _keep(self, sitting: Sitting) -> Sitting:
        proposer, round_ = sitting.proposer, sitting.rank[0]
        if round_ >= self._rounds.get(proposer, -1):
            self._rounds[proposer] = round_
            self.open.pop(proposer, None)
        if sitting.complete:
            self.complete[sitting.id] = sitting
            self._proposed[proposer, sitting.parent] += 1
        else:
            self.open[proposer] = sitting
        return sitting
