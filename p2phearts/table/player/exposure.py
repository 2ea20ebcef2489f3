"""Warning a player that one other computer holds the other three hands, which give away the fourth."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2phearts.api.events import Notice
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.effects import Outbox
from p2phearts.table.links.carriers import Carriers
from p2phearts.table.links.names import Names

EXPOSED = "{}'s computer holds the other three hands, so it could work out yours."


@dataclass
class Exposure:
    me: bytes
    outbox: Outbox
    names: Names
    carriers: Carriers
    _warned_among: frozenset[bytes] | None = None
    """The people at the table when the player was warned, for as long as they stay the same."""

    def tell(self, table: Lineup, runners: Sequence[bytes] | None) -> None:
        """There are no `runners` in the lobby, where a free seat is nobody's yet."""
        people = frozenset(table.people)
        if people == self._warned_among:
            return
        self._warned_among = None
        if self.me not in people or (runners is None and table.free):
            return
        holders = list(runners or [person.key for person in table.company if person])
        del holders[table.people[self.me]]
        computer, *others = set(map(self.carriers.computer_of, holders))
        if not others and computer != self.carriers.computer_of(self.me):
            self._warned_among = people
            carrier = self.carriers.of(holders[0])
            name = self.names.of(carrier.key, carrier.name) if carrier else self.names.of(computer)
            self.outbox.emit(Notice(EXPOSED.format(name)))
