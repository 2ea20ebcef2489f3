"""Staying on after the person has left, until the others know."""

from dataclasses import dataclass

from p2phearts.sitting.position import Position
from p2phearts.table.game.follower import Follower
from p2phearts.table.links.direct import Links
from p2phearts.table.phase import Lifecycle

LINGERING_SECONDS = 6.0
"""How long a peer stays on to see its last words received."""


@dataclass
class Departure:
    me: bytes
    lifecycle: Lifecycle
    position: Position
    follower: Follower
    links: Links
    _since: float | None = None

    def close_if_heard(self, now: float) -> None:
        if self._since is None:
            self._since = now
        if self._is_known() or now - self._since >= LINGERING_SECONDS:
            self.lifecycle.close()

    def _is_known(self) -> bool:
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
