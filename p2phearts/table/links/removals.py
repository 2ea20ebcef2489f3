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
    def to_pass_on(self) -> tuple[Barred, ...]:
        """As many as a bulletin holds, former players first."""
        ordered = sorted(self.listed.values(), key=lambda one: not self._position.has_sat(one.person.key))
        return tuple(ordered[:MOST_REMOVED])

    def has_room_for(self, key: bytes) -> bool:
        """Always for a player, or a dealer could escape every vote by filling the list."""
        return len(self.listed) < MOST_REMOVED or self._position.has_sat(key)

    def restore(self, barred: Barred) -> None:
        self.listed[barred.person.key] = barred

    def add(self, barred: Barred) -> None:
        """Not someone who sits, or it would lie in wait for them after its dealer had gone."""
        key = barred.person.key
        if key not in self.listed and not self._position.seats(key) and self.has_room_for(key):
            self.restore(barred)
            (self._outbox.save if self._position.current else self._outbox.save_with_next)(barred)

    def bars(self, key: bytes) -> bool:
        """The list counts for nothing against someone who sits in a game: only a vote unseats them."""
        return key in self.listed and not self._position.seats(key)

    def came_from(self, host: str) -> Barred | None:
        return next((barred for barred in self.listed.values() if packed(host) in barred.hosts), None)
