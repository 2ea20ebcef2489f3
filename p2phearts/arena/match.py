"""What a match is played on, and what comes of each of its rounds. A round is one deal or one game."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from p2phearts.engine import Rules

BOT, RIVAL = SIDES = range(2)

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
_Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=10**9)]
_Points: TypeAlias = Annotated[int, Meta(ge=-(10**6), le=10**6)]


class Match(Struct, frozen=True):
    """All that decides how a round goes, but for its number."""

    bots: tuple[str, str]
    """By side: a level or `exec:COMMAND`."""
    rules: Rules
    seed: int
    rounds: Literal["deals", "games"]


class Tally(Struct):
    """What one side did in a round."""

    moons: _Count = 0
    moves: _Count = 0
    seconds: _Seconds = 0.0
    slowest: _Seconds = 0.0


class Round(Struct, frozen=True):
    number: Annotated[int, Meta(ge=1)]
    score: Annotated[float, Meta(ge=-100, le=100)]
    """The bot's gap over a deal's four hands, or its share of a game's win."""
    points: tuple[tuple[_Points, _Points, _Points, _Points], ...]
    """By hand and then by seat."""
    sides: tuple[Tally, Tally]
