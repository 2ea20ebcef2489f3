"""Which seats this peer's person would take."""

from p2phearts.engine import SEATS, Seat

ANY_SEAT = tuple(SEATS)


class SeatWish:
    def __init__(self, *, watching: bool) -> None:
        self.wants: tuple[Seat, ...] = () if watching else ANY_SEAT
        """Best first. A seated person without any stands."""
        self.sits = 0
        """How often the person has asked for a seat."""
        self.voted_out_in = 0
        """The latest hand in which the others took the seat for keeping them waiting."""

    def lose_seat(self, hand: int) -> None:
        self.wants, self.voted_out_in = (), hand

    def ask_for(self, seat: Seat | None) -> None:
        self.wants = ANY_SEAT if seat is None else (seat,)
        self.sits += 1

    def keep(self, seat: Seat | None = None) -> None:
        """Any seat will do, without the person asking. Their own comes first, for the way back."""
        self.wants = tuple(sorted(SEATS, key=lambda other: other != seat))

    def give_up(self) -> None:
        self.wants = ()
