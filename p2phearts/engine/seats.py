"""The four seats, numbered clockwise."""

from typing import TypeAlias

from .house_rules import Direction

Seat: TypeAlias = int
Points: TypeAlias = tuple[int, ...]
"""Four numbers, by seat."""

SEATS = range(4)
NO_POINTS: Points = (0, 0, 0, 0)

_STEPS: dict[Direction, int] = {"hold": 0, "left": 1, "across": 2, "right": 3}


def receiver(seat: Seat, direction: Direction) -> Seat:
    """Who gets the seat's pass."""
    return (seat + _STEPS[direction]) % 4


def giver(seat: Seat, direction: Direction) -> Seat:
    """Whose pass the seat gets."""
    return (seat - _STEPS[direction]) % 4
