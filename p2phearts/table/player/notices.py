"""Notices about a player's place at the table, each given once."""

from dataclasses import dataclass

from p2phearts.api.events import Notice
from p2phearts.table.company.wish import SeatWish
from p2phearts.table.effects import Outbox
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.phase import Lifecycle

from .queueing import Queueing

FULL = "Four people are playing, so you are watching."
FREE = "A seat is free, and you can sit."
IN_LINE = "You are in line, and will sit when a seat is left for you."
NEXT_HAND = "You will take a seat at the next hand."
STOOD = "A bot is playing your seat. You can sit again when you like."


@dataclass
class PlaceNotices:
    me: bytes
    outbox: Outbox
    lifecycle: Lifecycle
    wish: SeatWish
    queueing: Queueing
    _place: str | None = None
    _seated: bool = False

    def tell(self, ledger: Ledger) -> None:
        place = self._place_in(ledger)
        if place and place != self._place:
            self.outbox.emit(Notice(place))
        self._place, self._seated = place, self.me in ledger.sitting.people

    def _place_in(self, ledger: Ledger) -> str | None:
        if self.me in ledger.sitting.people or self.lifecycle.phase.leaving:
            return None
        if self.me in self.queueing.waiting:
            return IN_LINE
        if all(ledger.sitting.company):
            return FULL
        if self.wish.wants:
            must_wait = self.me not in ledger.custody.sat or self.wish.voted_out_in == ledger.game.number
            return NEXT_HAND if ledger.deal.begun and must_wait else None
        if self._seated or self._place == STOOD:
            return STOOD
        return FREE if self._place in (FULL, FREE) else None
