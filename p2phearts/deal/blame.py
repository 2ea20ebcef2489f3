"""What a check finds against a seat."""

from dataclasses import dataclass

from p2phearts.engine import Seat


@dataclass(frozen=True, slots=True)
class Blame:
    seat: Seat
    why: str
    """In a player's words, to follow the cheat's name."""
    for_complaining: bool = False
    """If not, what a complaint shows was done earlier, when someone else may have run the seat."""
