"""Keeping the player's place in the line for a seat, and telling the line."""

from dataclasses import dataclass

from p2phearts.api.events import Line
from p2phearts.sitting.position import Position
from p2phearts.table.company.line import SeatLine
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.company.wish import SeatWish
from p2phearts.table.effects import Outbox
from p2phearts.table.links.names import Names


@dataclass
class Queueing:
    me: bytes
    outbox: Outbox
    position: Position
    names: Names
    line: SeatLine
    wish: SeatWish
    waiting: tuple[bytes, ...] = ()
    _told: tuple[str, ...] = ()
    _seated: bool = False

    def update(self, table: Lineup) -> None:
        was_seated, self._seated = self._seated, self.me in table.people
        if self._seated or not self.wish.wants:
            self.line.leave()
        elif table.playing and table.free and not self.position.has_sat(self.me):
            self.line.join()  # A newcomer, who may not be the only one.
        elif was_seated and not table.playing:
            self.line.join()  # The lobby's host gave their seat to another.

    def tell(self, table: Lineup) -> None:
        # In the lobby the host gives out a free seat at once.
        self.waiting = tuple(self.line.waiting(table.people, table.free if table.playing else ()))
        if (names := tuple(map(self.names.of, self.waiting))) != self._told:
            self._told = names
            self.outbox.emit(Line(names))
