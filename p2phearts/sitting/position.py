"""Which sitting one peer is in, and which it follows next."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from p2phearts.log.chains import Log
from p2phearts.wire.entries import Head
from p2phearts.wire.saved import Entered

from .cuts import Fit
from .register import Register
from .sides import weight
from .sittings import Rank, Sitting

_LAST_ROUND = 2**60
"""Following a sitting above this would leave no rounds to propose in."""


class Position:
    def __init__(self, me: bytes, register: Register, log: Log) -> None:
        self._log = log
        self._me = me
        self._register = register
        self.current: Sitting | None = None
        self.lineage: list[Sitting] = []
        self.promised: Rank = (-1, b"")
        """The highest proposal that this peer has signed."""
        self.awaited: bytes | None = None
        """For a newcomer, the sitting that the dealer named. It follows nothing until it has that one."""
        self._approaching: list[Sitting] = []
        """Sittings to follow once the entries of their cut have come."""
        self._anchor = b""
        self._dropped_to = 0

    @property
    def frozen(self) -> bool:
        """Having signed, a peer writes nothing until it is in that sitting or a higher one."""
        return self.current is None or self.promised > self.current.rank

    @property
    def has_signed(self) -> bool:
        return self.promised[0] >= 0

    def promise(self, rank: Rank) -> None:
        """This peer has signed a proposal of that rank."""
        self.promised = max(self.promised, rank)

    def start_from(self, sitting_id: bytes | None) -> None:
        """The sitting that the dealer named on letting this peer in, or None for a lobby."""
        self.awaited = sitting_id

    def restore(self, entered: Entered) -> None:
        self.current = self._register.complete[entered.sitting]
        self.lineage = self.current.lineage
        self._anchor, self._dropped_to = entered.anchor, entered.dropped_to

    def successor(self, sitting: Sitting) -> Sitting | None:
        """The sitting that closed this one, on the way to the current one."""
        return next((later for later in self.lineage if later.parent is sitting), None)

    def follow(
        self,
        gone: Collection[bytes],
        fit: Callable[[Mapping[bytes, Head]], Fit],
        keeps_score: Callable[[Sitting], bool],
    ) -> Entered | None:
        """Moves on by one sitting, if there is one to move to.

        `gone` have left or cheated. `fit` judges a cut of the current sitting that this peer did not sign.
        Whatever else speaks for a sitting, it is another game unless it `keeps_score`.
        """
        self._approaching = []
        for sitting, anchor in self._candidates(gone, fit):
            if keeps_score(sitting):
                return self._enter(sitting, anchor)
        return None

    def _candidates(
        self, gone: Collection[bytes], fit: Callable[[Mapping[bytes, Head]], Fit]
    ) -> Iterator[tuple[Sitting, bytes]]:
        """The sittings that this peer could move to, best first, each with the anchor that it would have."""
        current, sittings = self.current, self._register.complete
        if current is None and self.awaited is not None:
            if self.awaited in sittings:
                yield sittings[self.awaited], self.awaited
            return
        higher = [one for one in sittings.values() if current is None or one.rank > current.rank]
        higher.sort(key=lambda one: one.rank)
        own = [one for one in higher if self._me in one.people and one.rank[0] > self._dropped_to]
        yield from ((one, one.id) for one in reversed(own))
        if current is None:
            yield from ((one, one.id) for one in higher)
        for sitting in higher:
            if (
                self._me in sitting.people
                or not self.has_quorum(sitting, gone)
                or sitting.rank[0] > _LAST_ROUND
            ):
                continue
            lineage = sitting.lineage
            if all(earlier.id != self._anchor for earlier in lineage):
                if self._is_overtaken_by(lineage):
                    yield sitting, sitting.id
                continue
            step = next((later for later in lineage if later.parent is current), None)
            verdict = fit(step.cut) if step else Fit.GOOD
            if verdict is Fit.GOOD:
                yield sitting, self._anchor
            if verdict is Fit.AHEAD:
                self._approaching += lineage[len(self.lineage) :]

    def has_quorum(self, sitting: Sitting, gone: Collection[bytes]) -> bool:
        """Whether at least half of the current sitting's remaining people are in that one."""
        standing = self.current.people.keys() - set(gone) if self.current else set()
        return 2 * len(standing & sitting.people.keys()) >= max(len(standing), 1)

    def seats(self, key: bytes) -> bool:
        return self.current is not None and key in self.current.people

    def has_sat(self, key: bytes) -> bool:
        return any(key in sitting.people for sitting in (*self.lineage, *self._approaching))

    def has_dealt(self, key: bytes) -> bool:
        """In this game. Anyone who ever sat can make themselves the dealer of another."""
        return any(key == sitting.dealer for sitting in (*self.lineage, *self._approaching))

    def adopt(self, rival: Sitting) -> Entered:
        """Gives up the current game for another at the same table."""
        self._dropped_to = max(self.promised[0], 0)
        return self._enter(rival, rival.id)

    def elsewhere(self) -> set[bytes]:
        """People of the current sitting who have signed a higher one that this peer does not follow."""
        current = self.current
        if current is None or self._approaching:
            return set()
        higher = (sitting for sitting in self._register.complete.values() if sitting.rank > current.rank)
        return {key for sitting in higher for key in sitting.people if key in current.people} - {self._me}

    def rival(self, whereabouts: Iterable[bytes | None]) -> Sitting | None:
        """The largest other game's latest sitting, given those that the peers present say they are in."""
        sittings, current = self._register.complete, self.current
        if current is None or self._approaching or len(sittings) == len(self.lineage):
            return None
        named = {sittings[one] for one in whereabouts if one in sittings} - set(self.lineage)
        rivals = named - {earlier for sitting in named for earlier in sitting.lineage[:-1]}
        return max(rivals, key=lambda sitting: weight(sitting, current), default=None)

    def _is_overtaken_by(self, lineage: list[Sitting]) -> bool:
        """Whether this peer is in a sitting that the others signed, never saw completed, and replaced.

        That happens to a peer that crashes holding the last signature. Both sittings start from the same
        cut and the others have written nothing here, so nothing is lost by following them.
        """
        own = [sitting for sitting in self.lineage if sitting not in lineage]
        theirs = [sitting for sitting in lineage if sitting not in self.lineage]
        if not own or own[0].cut != theirs[0].cut or own[0].terms != theirs[0].terms:
            return False
        return not any(self._log.chain(sitting.id, key) for sitting in own for key in theirs[0].people)

    def _enter(self, sitting: Sitting, anchor: bytes) -> Entered:
        entered = Entered(sitting.id, anchor, self._dropped_to)
        self.restore(entered)
        return entered
