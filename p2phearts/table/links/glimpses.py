"""Showing the present table to linked peers that are still checking its past."""

from dataclasses import dataclass, field

from p2phearts.table.game.ledger import Ledger
from p2phearts.table.game.sight import Sight
from p2phearts.wire.additions import Glimpse

from .direct import Link, Links

PEEK_SECONDS = 3.0
"""How long after a peek each change is still sent."""


@dataclass
class Glimpses:
    links: Links
    _until: dict[bytes, float] = field(default_factory=dict)
    _sent: dict[bytes, Glimpse] = field(default_factory=dict)

    def on_peek(self, link: Link, now: float) -> None:
        """Each is answered, in case the last glimpse was lost."""
        self._until[link.key] = now + PEEK_SECONDS
        self._sent.pop(link.key, None)

    def send(self, ledger: Ledger, now: float) -> None:
        peeking = [link for link in self.links.admitted if now < self._until.get(link.key, now)]
        self._until = {link.key: self._until[link.key] for link in peeking}
        glimpse = Sight.of(ledger).glimpse() if peeking else None
        for link in peeking:
            if glimpse and glimpse != self._sent.get(link.key):
                self.links.send(link, glimpse)
        self._sent = dict.fromkeys(self._until, glimpse) if glimpse else {}
