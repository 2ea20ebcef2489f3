"""The ways in which a peer's time at the table ends, and what it waits for first."""

from dataclasses import dataclass

from p2phearts.api.events import Over
from p2phearts.log.chains import Log
from p2phearts.sitting.position import Position
from p2phearts.table.company.lobby import Draft
from p2phearts.table.effects import Exit, Export, Outbox
from p2phearts.table.game.cheats import Cheats
from p2phearts.table.game.follower import Follower
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.links.direct import Links
from p2phearts.table.links.gossip import Gossip
from p2phearts.table.links.presence import Presence
from p2phearts.table.rematch import Planner, Rematch
from p2phearts.wire.records import Record

_OPENING_SECONDS = 2.0
"""How long the record waits for the keys that show the last hand face up."""
_AGREEING_SECONDS = 15.0
"""How long the end waits for a seated peer that does not have it yet."""
_LINGERING_SECONDS = 6.0
"""How long a peer stays on to see its last words received."""
_DOOR_SECONDS = 15.0
_HOST_SECONDS = 2.0
_HOST_SECONDS_ONCE_SIGNED = 60.0
"""The first sitting may be in effect at the host, which would then expect to find this peer on its return."""


@dataclass
class Ending:
    me: bytes
    outbox: Outbox
    log: Log
    position: Position
    follower: Follower
    links: Links
    presence: Presence
    gossip: Gossip
    draft: Draft
    cheats: Cheats
    record_path: str
    planner: Planner
    patient: bool
    """Whether to wait for the table for as long as it takes, as a guest of a rematch does."""
    rematch: Rematch | None = None
    done: bytes | None = None
    """The game's final digest, for this peer's status."""
    announced: float | None = None
    _over_since: float | None = None
    _leaving_since: float | None = None
    _deserted_since: float | None = None
    _all_done: bool = False

    def update(self, now: float) -> None:
        ledger = self.follower.current
        if ledger is None or not ledger.game.over or self.cheats.forkers_in(ledger.sitting):
            self._over_since = self.done = None
            return
        if self._over_since is None:
            self._over_since = now
        if len(ledger.opened) == 4 or now - self._over_since >= _OPENING_SECONDS:
            self.done = ledger.digest

    def finish(self, now: float) -> None:
        ledger = self.follower.current
        if self.announced is None and ledger and self.done and self._over_since is not None:
            statuses = (
                self.presence.known.get(key) for key in ledger.sitting.people.keys() - self.follower.gone()
            )
            self._all_done = all(known and known.status.done == self.done for known in statuses)
            if self._all_done or now - self._over_since >= _AGREEING_SECONDS:
                self.announced = now
                self.rematch = self.planner.plan(ledger.sitting, self.follower.gone())
                self.outbox.add(Export(self._record(ledger)))
                self.outbox.emit(self._over(ledger))
                self.gossip.announce()
        if self.announced is not None and (
            self._heard_by_all() or now - self.announced >= _LINGERING_SECONDS
        ):
            self.outbox.add(Exit())

    def leave(self, now: float) -> None:
        if self._leaving_since is None:
            self._leaving_since = now
        if self._leave_is_known() or now - self._leaving_since >= _LINGERING_SECONDS:
            self.outbox.add(Exit())

    def notice_desertion(self, now: float) -> None:
        """Ends the program if the table has closed around it."""
        why, patience = self._desertion()
        if why is None:
            self._deserted_since = None
        elif self._deserted_since is None:
            self._deserted_since = now
        elif now - self._deserted_since >= patience:
            self.outbox.add(Exit(why))

    def _over(self, ledger: Ledger) -> Over:
        shared = self.rematch if not self.planner.options.solo else None
        table = shared.identity.table.hex() if shared else None
        return Over(ledger.game.totals, ledger.game.winners, self.record_path, table)

    def _desertion(self) -> tuple[str | None, float]:
        if self.position.current is None and self.draft.host is None and self.position.promised[0] < 0:
            waiting = self.links.all or self.patient
            return (None if waiting else "The table has gone before letting you in."), _DOOR_SECONDS
        if self.position.current is None:
            signed = self.position.promised[0] >= 0
            deserted = self.draft.host not in self.presence.present
            why = "The host has gone, so the table is closed." if deserted else None
            return why, _HOST_SECONDS_ONCE_SIGNED if signed else _HOST_SECONDS
        ledger = self.follower.current
        people = ledger.sitting.people.keys() if ledger else set()
        if ledger and people <= ledger.left and not people & self.presence.present:
            return "The last player has left, so the table is closed.", 0
        return None, 0

    def _heard_by_all(self) -> bool:
        """Whether every linked peer has the end of the game, and knows that this one has."""
        own = self.presence.known.get(self.me)
        return self._all_done and all(
            own and own.name in link.items and (status := self.presence.status(link.key)) and status.done
            for link in self.links.admitted
            if link.key not in self.cheats
        )

    def _leave_is_known(self) -> bool:
        sitting, ledger = self.position.current, self.follower.current
        if sitting is None or self.me not in sitting.people or (ledger and ledger.game.over):
            return True
        if ledger is None or self.me not in ledger.left:
            return False
        place, head = list(sitting.people).index(self.me), ledger.progress[self.me].head
        haves = [link.have for link in self.links.admitted]
        return all(
            have and have.sitting == sitting.id and have.heads[place : place + 1] == (head,) for have in haves
        )

    def _record(self, ledger: Ledger) -> Record:
        lineage = self.position.lineage
        ends = [
            *(sitting.cut for sitting in lineage[1:]),
            {key: done.head for key, done in ledger.progress.items()},
        ]
        entries = tuple(
            self.log.chain(sitting.id, key).entry(number)
            for sitting, end in zip(lineage, ends, strict=True)
            for key in sitting.people
            for number in range(1, end[key].number + 1)
        )
        sittings = tuple(sitting.message for sitting in lineage)
        return Record(ledger.deal.table, sittings, entries, tuple(self.cheats.forks.values()))
