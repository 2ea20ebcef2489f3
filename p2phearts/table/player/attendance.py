"""Who is watching, and who has read the latest score, as the notes of those present tell it."""

from dataclasses import dataclass

from p2phearts.api.events import Gathering
from p2phearts.sitting.position import Position
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.links.bulletins import Bulletins
from p2phearts.table.links.chat import ChatRelay
from p2phearts.table.links.names import Names
from p2phearts.table.links.presence import Presence


@dataclass(frozen=True)
class Attendance:
    me: bytes
    position: Position
    presence: Presence
    bulletins: Bulletins
    names: Names
    chat: ChatRelay

    def gathering(self, table: Lineup, ledger: Ledger | None) -> Gathering:
        scored = len(ledger.rows) if ledger else 0
        statuses = {key: status for key in table.people if (status := self.presence.status(key))}
        ready = [table.people[key] for key, status in statuses.items() if scored and status.ready == scored]
        watchers = {key for key in self.presence.present - table.people.keys() if self._watches(key, table)}
        own = self.presence.status(self.me)
        return Gathering(
            watchers=self._called(watchers),
            ready=tuple(sorted(ready)),
            you=self.names.of(self.me),
            others=self._called((watchers | table.people.keys()) - {self.me}),
            muted=self._called(self.chat.muted),
            asking=self.me not in table.people and bool(own and own.wants),
        )

    def _watches(self, key: bytes, table: Lineup) -> bool:
        status = self.presence.status(key)
        if status is None or self.bulletins.of(key).leaving:
            return False
        about_to_sit = not table.playing and status.wants and table.free
        return not about_to_sit and status.sitting in (None, *(one.id for one in self.position.lineage))

    def _called(self, keys: set[bytes]) -> tuple[str, ...]:
        return tuple(sorted(map(self.names.of, keys)))
