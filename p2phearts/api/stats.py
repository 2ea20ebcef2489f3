"""A player's figures over their saved games."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tally:
    games: int = 0
    """Those that were played to the end."""
    wins: float = 0
    """A shared win counts as its fraction."""
    hands: int = 0
    points: int = 0
    queens: int = 0
    moons: int = 0


@dataclass(frozen=True, slots=True)
class Group:
    rules: str
    """A preset's name, or `house rules`."""
    bots: str
    """A level, `mixed`, or `none` where four people played."""
    tally: Tally


@dataclass(frozen=True, slots=True)
class Stats:
    overall: Tally
    groups: tuple[Group, ...]
    trend: tuple[float, ...]
    """The player's points a hand less the others' mean, for each game, oldest first. Lower is better."""
