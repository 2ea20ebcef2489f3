"""Noticing that the table has closed around this peer."""

from dataclasses import dataclass

from p2phearts.sitting.position import Position
from p2phearts.table.company.lobby import LobbyDraft
from p2phearts.table.game.follower import Follower
from p2phearts.table.links.direct import Links
from p2phearts.table.links.presence import Presence
from p2phearts.table.phase import Lifecycle, Phase

_DOOR_SECONDS = 15.0
_HOST_SECONDS = 2.0
_HOST_SECONDS_ONCE_SIGNED = 60.0
"""The first sitting may be in effect at the host, which would then expect to find this peer on its return."""
_ALL_LEFT = "The last player has left, so the table is closed."


@dataclass
class DesertionWatch:
    lifecycle: Lifecycle
    position: Position
    follower: Follower
    links: Links
    presence: Presence
    draft: LobbyDraft
    patient: bool
    """Whether to wait for the table for as long as it takes, as a guest of a rematch does."""
    for_good: bool = False
    """The last player has left, so there is nothing to resume."""
    _since: float | None = None

    def close_if_deserted(self, now: float) -> None:
        why, patience = self._desertion()
        if why is None:
            self._since = None
        elif self._since is None:
            self._since = now
        elif now - self._since >= patience:
            self.for_good = why == _ALL_LEFT
            self.lifecycle.close(why)

    def _desertion(self) -> tuple[str | None, float]:
        signed = self.position.has_signed
        match self.lifecycle.phase:
            case Phase.KNOCKING | Phase.ARRIVING if not signed:
                waiting = self.links.all or self.links.silent or self.patient
                return (None if waiting else "The table has gone before letting you in."), _DOOR_SECONDS
            case Phase.ARRIVING | Phase.LOBBY:
                host = self.draft.host
                deserted = host not in self.presence.present and host not in self.links.silent
                why = "The host has gone, so the table is closed." if deserted else None
                return why, _HOST_SECONDS_ONCE_SIGNED if signed else _HOST_SECONDS
        ledger = self.follower.current
        people = ledger.sitting.people.keys() if ledger else set()
        if ledger and people <= ledger.left and not people & self.presence.present:
            return _ALL_LEFT, 0
        return None, 0
