"""Who has been removed from this table, or from one that it is the rematch of."""

from contextlib import suppress
from ipaddress import IPv4Address

from p2phearts.sitting.position import Position
from p2phearts.table.effects import Outbox
from p2phearts.wire.additions import MOST_REMOVED, Barred


def packed(host: str) -> bytes:
    """Empty for an address that is not known."""
    with suppress(ValueError):
        return IPv4Address(host).packed
    return b""


class Removals:
    def __init__(self, outbox: Outbox, position: Position) -> None:
        self._outbox = outbox
        self._position = position
        self.listed: dict[bytes, Barred] = {}

    @property
    def is_full(self) -> bool:
        return len(self.listed) >= MOST_REMOVED

    def restore(self, barred: Barred) -> None:
        self.listed[barred.person.key] = barred

    def add(self, barred: Barred) -> None:
        if barred.person.key not in self.listed and not self.is_full:
            self.restore(barred)
            (self._outbox.save if self._position.current else self._outbox.save_with_next)(barred)

    def bars(self, key: bytes) -> bool:
        """The list counts for nothing against someone who sits in a game: only a vote unseats them."""
        sitting = self._position.current
        return key in self.listed and not (sitting and key in sitting.people)

    def came_from(self, host: str) -> Barred | None:
        return next((barred for barred in self.listed.values() if packed(host) in barred.hosts), None)
