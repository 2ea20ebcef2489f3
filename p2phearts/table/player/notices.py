"""Notices about a player's place at the table, each given once."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2phearts.api.events import Notice
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.company.seating import SPLIT_SECONDS
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.parts import Parts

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
    _rival_told: Sitting | None = None

    def of_place(self, ledger: Ledger) -> Iterator[Notice]:
        place = self._place_now(ledger)
        if place and place != self._place:
            yield Notice(place)
        self._place = place

    def of_split(self, now: float) -> Iterator[Notice]:
        """Given again after changing sides, since the other side may have done the same."""
        position = self.parts.position
        rival = position.rival(self.parts.presence.whereabouts)
        if rival is None or self._rival_told in position.lineage:
            self._split_since = self._rival_told = None
        elif self._split_since is None:
            self._split_since = now
        elif now - self._split_since >= SPLIT_SECONDS and self._rival_told is None:
            self._rival_told = rival
            yield Notice(SPLIT, offer="rejoin")

    def _place_now(self, ledger: Ledger) -> str | None:
        me, seating = self.parts.me, self.parts.seating
        was_seated, self._seated = self._seated, me in ledger.sitting.people
        if self._seated or seating.leaving:
            return None
        if all(ledger.sitting.company):
            return FULL
        if seating.wants:
            return NEXT_HAND if ledger.deal.begun and me not in ledger.custody.sat else None
        if was_seated or self._place == STOOD:
            return STOOD
        return FREE if self._place in (FULL, FREE) else None
