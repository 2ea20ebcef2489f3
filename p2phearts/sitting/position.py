"""Which sitting one peer is in, and which it follows next."""

from collections.abc import Collection

from p2phearts.wire.saved import Entered

from .register import Register
from .sittings import Rank, Sitting


class Position:
    def __init__(self, me: bytes, register: Register) -> None:
        self._me = me
        self._register = register
        self.current: Sitting | None = None
        self.lineage: list[Sitting] = []
        self.promised: Rank = (-1, b"")
        """The highest proposal that this peer has signed."""
        self.awaited: bytes | None = None
        """For a newcomer, the sitting that the dealer named. It follows nothing until it has that one."""
        self._anchor = b""
        self._dropped_to = 0

    @property
    def frozen(self) -> bool:
        """Having signed, a peer writes nothing until it is in that sitting or a higher one."""
        return self.current is None or self.promised > self.current.rank

    def restore(self, entered: Entered) -> None:
        self.current = self._register.complete[entered.sitting]
        self.lineage = self.current.lineage
        self._anchor, self._dropped_to = entered.anchor, entered.dropped_to

    def successor(self, sitting: Sitting) -> Sitting | None:
        """The sitting that closed this one, on the way to the current one."""
        return next((later for later in self.lineage if later.parent is sitting), None)

    def follow(self, gone: Collection[bytes]) -> Entered | None:
        """Moves on by one sitting, if there is one to move to. `gone` have left or cheated."""
        if self.current is None and self.awaited is not None:
            named = self._register.complete.get(self.awaited)
            return self._enter(named, named.id) if named else None
        higher = [
            sitting
            for sitting in self._register.complete.values()
            if self.current is None or sitting.rank > self.current.rank
        ]
        own = [one for one in higher if self._me in one.people and one.rank[0] > self._dropped_to]
        if own:
            best = max(own, key=lambda sitting: sitting.rank)
            return self._enter(best, best.id)
        for sitting in sorted(higher, key=lambda sitting: sitting.rank):
            if self.current is None:
                return self._enter(sitting, sitting.id)
            standing = self.current.people.keys() - set(gone)
            signers = standing & sitting.people.keys()
            descends = any(earlier.id == self._anchor for earlier in sitting.lineage)
            if descends and self._me not in sitting.people and 2 * len(signers) >= max(len(standing), 1):
                return self._enter(sitting, self._anchor)
        return None

    def adopt(self, rival: Sitting) -> Entered:
        """Gives up the current game for another at the same table."""
        self._dropped_to = max(self.promised[0], 0)
        return self._enter(rival, rival.id)

    def elsewhere(self) -> set[bytes]:
        """People of the current sitting who have signed a higher one that this peer does not follow."""
        current = self.current
        if current is None:
            return set()
        higher = (sitting for sitting in self._register.complete.values() if sitting.rank > current.rank)
        return {key for sitting in higher for key in sitting.people if key in current.people} - {self._me}

    def rival(self, present: Collection[bytes]) -> Sitting | None:
        """The latest sitting of another game at this table, if someone who is present plays in it."""
        sittings = sorted(self._register.complete.values(), key=lambda sitting: sitting.rank)
        if len(sittings) == len(self.lineage):
            return None
        latest = {key: sitting for sitting in sittings for key in sitting.people}
        closed = {sitting.parent for sitting in sittings}
        rivals = {latest[key] for key in present if key in latest and key != self._me} - closed
        return max(rivals - {self.current}, key=lambda sitting: sitting.rank, default=None)

    def _enter(self, sitting: Sitting, anchor: bytes) -> Entered:
        entered = Entered(sitting.id, anchor, self._dropped_to)
        self.restore(entered)
        return entered
