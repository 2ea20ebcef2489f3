"""Telling the player that the table has become two games, and changing to the other."""

from dataclasses import dataclass

from p2phearts.api.events import Chance, Notice
from p2phearts.sitting.position import Position
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.company.seating import SPLIT_SECONDS
from p2phearts.table.effects import Outbox
from p2phearts.table.links.presence import Presence
from p2phearts.table.phase import Lifecycle, Trigger

SPLIT = "The table has split into two games. You can rejoin the others, which gives up this one."


@dataclass
class Splits:
    outbox: Outbox
    lifecycle: Lifecycle
    position: Position
    presence: Presence
    _since: float | None = None
    _told_of: Sitting | None = None

    def tell(self, now: float) -> None:
        """Told again after changing sides, since the other side may have done the same."""
        rival = self.position.rival(self.presence.whereabouts)
        if rival is None or self._told_of in self.position.lineage:
            if self._told_of:
                self.outbox.emit(Chance("rejoin", None))
            self._since = self._told_of = None
        elif self._since is None:
            self._since = now
        elif now - self._since >= SPLIT_SECONDS and self._told_of is None:
            self._told_of = rival
            self.outbox.emit(Chance("rejoin", "Gives up this game for theirs"))
            self.outbox.emit(Notice(SPLIT, offer="rejoin"))

    def rejoin(self) -> str | None:
        """Returns why it cannot be done, or None."""
        rival = self.position.rival(self.presence.whereabouts)
        if rival is None:
            return "Nobody here is playing another game."
        self.outbox.save(self.position.adopt(rival))
        self.outbox.emit(Notice("You have given up your game for the one that the others are playing."))
        self.lifecycle.on(Trigger.LOST_TRACK)
        return None
