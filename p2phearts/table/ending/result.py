"""Agreeing on the result, telling it, and staying until the others have it."""

from dataclasses import dataclass

from p2phearts.api.events import Over
from p2phearts.log.chains import Log
from p2phearts.table.effects import Export, Outbox
from p2phearts.table.game.cheats import Cheats
from p2phearts.table.game.follower import Follower
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.links.direct import Links
from p2phearts.table.links.gossip import Gossip
from p2phearts.table.links.presence import Presence
from p2phearts.table.phase import Lifecycle, Trigger
from p2phearts.table.rematch import Rematch

from .departure import LINGERING_SECONDS
from .planner import RematchPlanner
from .record import record_of

_OPENING_SECONDS = 2.0
"""How long the record waits for the keys that show the last hand face up."""
_AGREEING_SECONDS = 15.0
"""How long the end waits for a seated peer that does not have it yet."""


@dataclass
class ResultAnnouncer:
    me: bytes
    outbox: Outbox
    lifecycle: Lifecycle
    log: Log
    cheats: Cheats
    follower: Follower
    links: Links
    presence: Presence
    gossip: Gossip
    planner: RematchPlanner
    record_path: str
    solo: bool
    rematch: Rematch | None = None
    done: bytes | None = None
    """The game's final digest, for this peer's status."""
    _over_since: float | None = None
    _told_at: float = 0.0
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

    def tell_if_agreed(self, now: float) -> None:
        ledger = self.follower.current
        if ledger is None or self.done is None or self._over_since is None:
            return
        gone = self.follower.gone()
        statuses = (self.presence.known.get(key) for key in ledger.sitting.people.keys() - gone)
        self._all_done = all(known and known.content.done == self.done for known in statuses)
        if self._all_done or now - self._over_since >= _AGREEING_SECONDS:
            self._told_at, self.rematch = now, self.planner.plan(ledger.sitting, gone, ledger.game.totals)
            self.follower.settle(ledger)
            self.outbox.add(Export(record_of(ledger, self.log, self.cheats.forks.values())))
            self.outbox.emit(self._over(ledger))
            self.gossip.announce()
            self.lifecycle.on(Trigger.RESULT_TOLD)

    def close_if_heard(self, now: float) -> None:
        if self._heard_by_all() or now - self._told_at >= LINGERING_SECONDS:
            self.lifecycle.close()

    def _over(self, ledger: Ledger) -> Over:
        table = self.rematch.identity.table.hex() if self.rematch and not self.solo else None
        return Over(ledger.game.totals, ledger.game.winners, self.record_path, table)

    def _heard_by_all(self) -> bool:
        """Whether every linked peer has the end of the game, and knows that this one has."""
        own = self.presence.known.get(self.me)
        return self._all_done and all(
            own and own.name in link.items and (status := self.presence.status(link.key)) and status.done
            for link in self.links.admitted
            if link.key not in self.cheats
        )
