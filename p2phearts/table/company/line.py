"""The line for a seat. Whoever joins it takes a ticket above all those in sight, and shows it to the rest."""

from collections.abc import Iterable

from p2phearts.engine import Seat
from p2phearts.sitting.position import Position
from p2phearts.table.links.bulletins import Bulletins
from p2phearts.table.links.presence import Presence

from .wish import SeatWish

_HIGHEST_TICKET = 2**62


class SeatLine:
    def __init__(
        self, me: bytes, position: Position, presence: Presence, bulletins: Bulletins, wish: SeatWish
    ) -> None:
        self._me = me
        self._position = position
        self._presence = presence
        self._bulletins = bulletins
        self._wish = wish
        self.ticket = 0

    def join(self, ticket: int = 0) -> None:
        """A `ticket` from the last game keeps its holder's place in the rematch."""
        highest = max(self._bulletins.of(key).ticket for key in self._presence.present)
        self.ticket = self.ticket or ticket or min(highest + 1, _HIGHEST_TICKET)

    def leave(self) -> None:
        self.ticket = 0

    def ticket_of(self, key: bytes) -> int:
        return self.ticket if key == self._me else self._bulletins.of(key).ticket

    def wants(self, key: bytes) -> tuple[Seat, ...]:
        """The seats that someone who is present asks for in this game."""
        if key == self._me:
            return self._wish.wants
        status = self._presence.status(key)
        here = status and status.sitting in (None, *(sitting.id for sitting in self._position.lineage))
        return status.wants if status and here else ()

    def in_order(self, keys: Iterable[bytes]) -> list[bytes]:
        """Someone who comes back to a seat that they never gave up goes first, and no ticket goes last."""

        def place(key: bytes) -> tuple[int, int, bytes]:
            ticket = self.ticket_of(key)
            return 1 if ticket else 0 if self._position.has_sat(key) else 2, ticket, key

        return sorted(keys, key=place)

    def waiting(self, seated: Iterable[bytes], free: Iterable[Seat]) -> list[bytes]:
        """Those with a ticket for whom none of the `free` seats is left."""
        left, line = set(free), []
        for key in self.in_order(self._presence.present.difference(seated)):
            if seat := [seat for seat in self.wants(key) if seat in left][:1]:
                left.difference_update(seat)
            elif self.wants(key) and self.ticket_of(key):
                line.append(key)
        return line
