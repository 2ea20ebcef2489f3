"""Notices about a player's place at the table, each given once."""

from collections.abc import Iterator
from dataclasses import dataclass

from .ledger import Ledger
from .parts import Parts
from .seating import SPLIT_SECONDS

FULL = "Four people are playing, so you are watching."
FREE = "A seat is free, and you can sit."
NEXT_HAND = "You will take a seat at the next hand."
STOOD = "A bot is playing your seat. You can sit again when you like."
SPLIT = "The table has split into two games. You can rejoin the others, which gives up this one."


@dataclass
class Prompts:
    parts: Parts
    _place: str | None = None
    _seated: bool = False
    _split_since: float | None = None
    _told_of_split: bool = False

    def due(self, ledger: Ledger, now: float) -> Iterator[str]:
        place = self._place_now(ledger)
        if place and place != self._place:
            yield place
        self._place = place
        if self.parts.position.rival(self.parts.presence.present) is None:
            self._split_since, self._told_of_split = None, False
        elif self._split_since is None:
            self._split_since = now
        elif now - self._split_since >= SPLIT_SECONDS and not self._told_of_split:
            self._told_of_split = True
            yield SPLIT

    def _place_now(self, ledger: Ledger) -> str | None:
        me, seating = self.parts.me, self.parts.seating
        was_seated, self._seated = self._seated, me in ledger.sitting.people
        if self._seated or seating.leaving:
            return None
        if all(ledger.sitting.company):
            # A seat that comes free later is offered, since by then the player may have walked off.
            seating.wants = ()
            return FULL
        if seating.wants:
            return NEXT_HAND if ledger.deal.begun and me not in ledger.custody.sat else None
        if was_seated or self._place == STOOD:
            return STOOD
        return FREE if self._place in (FULL, FREE) else None
