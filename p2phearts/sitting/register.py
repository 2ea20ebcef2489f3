"""The completed sittings of a table, and each proposer's latest open proposal."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from p2phearts.crypto.group import Invalid
from p2phearts.crypto.signing import is_signed
from p2phearts.wire.sittings import Propose

from .sittings import Sitting, proposal_id

MOST_RIVALS = 16
"""Completed sittings that follow the same one, and in which the same people stay."""
MOST_STRAYS = 64
"""Completed sittings from one bringer that neither are in this peer's game nor follow its sitting."""
MOST_SITTINGS = 2048
"""The same, for a newcomer, who cannot tell yet which are in its game."""


class Register:
    def __init__(self, table: bytes, me: bytes | None = None) -> None:
        self.table = table
        self._me = me
        self.complete: dict[bytes, Sitting] = {}
        """By id. A sitting always comes after its parent."""
        self.open: dict[bytes, Sitting] = {}
        """By proposer."""
        self._rounds: dict[bytes, int] = {}
        self._rivals: Counter[tuple[Sitting | None, frozenset[bytes]]] = Counter()
        self._strays: defaultdict[bytes, set[bytes]] = defaultdict(set)
        """By bringer. Each has room of its own, so that junk from one keeps out nothing from another."""
        self._saved: set[bytes] = set()

    @property
    def rounds(self) -> Iterable[int]:
        """The highest round of each proposer."""
        return self._rounds.values()

    def take(
        self, message: Propose, current: Sitting | None, *, trusted: bool = False, bringer: bytes = b""
    ) -> Sitting | None:
        """Merges a proposal's signatures with those known. Returns it if anything in it was new.

        One whose parent is not known yet is let go, and gossip brings it again. Raises Invalid for one
        that no honest peer would pass on. A `trusted` one is this peer's own, and is on its disk.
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
        stray = not trusted and parent is not current
        crowded = stray and len(self._strays[bringer]) >= (MOST_STRAYS if current else MOST_SITTINGS)
        if crowded or (not trusted and not self._has_room_among_rivals(sitting)):
            return None
        merged = tuple(old or new for old, new in zip(had, message.signatures, strict=True))
        if merged == had:
            return None
        for key, seat in sitting.people.items():
            signature = merged[seat]
            if signature and not (trusted or had[seat] or is_signed(key, sitting.id, signature)):
                raise Invalid("a proposal with a false signature")
        sitting = self._keep(replace(sitting, message=Propose(proposal, merged)))
        if sitting.complete and trusted:
            self._saved.add(sitting.id)
        elif sitting.complete and stray:
            self._strays[bringer].add(sitting.id)
        return sitting

    def claim(self, lineage: list[Sitting]) -> list[Sitting]:
        """These are the peer's game. Returns those that it has yet to save."""
        unsaved = [sitting for sitting in lineage if sitting.id not in self._saved]
        self._saved.update(sitting.id for sitting in unsaved)
        for strays in self._strays.values():
            strays -= self._saved
        return unsaved

    def _has_room_among_rivals(self, sitting: Sitting) -> bool:
        """Always for one that this peer signed. Whoever signs last could fill the room with earlier ones."""
        is_own = self._me in sitting.people and self._me not in sitting.unsigned
        return is_own or self._rivals[_rivalry(sitting)] < MOST_RIVALS

    def _keep(self, sitting: Sitting) -> Sitting:
        proposer, round_ = sitting.proposer, sitting.rank[0]
        if round_ >= self._rounds.get(proposer, -1):
            self._rounds[proposer] = round_
            self.open.pop(proposer, None)
        if sitting.complete:
            self.complete[sitting.id] = sitting
            self._rivals[_rivalry(sitting)] += 1
        else:
            self.open[proposer] = sitting
        return sitting


def _rivalry(sitting: Sitting) -> tuple[Sitting | None, frozenset[bytes]]:
    """All who stay have signed, so nobody can use up the room for a sitting that has someone else in it."""
    return sitting.parent, frozenset(
        sitting.people.keys() & (sitting.parent.people if sitting.parent else ())
    )
