"""What a coach says: a hint before a choice, and after the hand what a play cost."""

from collections.abc import Iterable
from dataclasses import dataclass

from p2phearts.engine import Card, MoonChoice, Seat

MOST_SLIPS = 3


@dataclass(frozen=True, slots=True)
class Advice:
    """Either `cards`, three to pass or one to play, or a moon's `choice`."""

    why: str
    cards: tuple[Card, ...] | None = None
    choice: MoonChoice | None = None


@dataclass(frozen=True, slots=True)
class Slip:
    """A play that was expected to cost more than the best one."""

    seat: Seat
    trick: int
    """Counted from 1."""
    played: Card
    better: Card
    cost: int
    """In points, to the nearest."""
    why: str = ""
    """What spoke for the better card. Empty if there is nothing to say that sets it apart."""


def costliest(slips: Iterable[Slip]) -> tuple[Slip, ...]:
    """The few that a review shows, the worst first."""
    return tuple(sorted(slips, key=lambda slip: (-slip.cost, slip.trick))[:MOST_SLIPS])
