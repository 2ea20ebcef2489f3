"""Where the client begins."""

from dataclasses import dataclass
from typing import TypeAlias

from p2phearts.engine import Rules


@dataclass(frozen=True, slots=True)
class Start:
    """The start screen, which offers `rules` for a new game."""

    rules: Rules


@dataclass(frozen=True, slots=True)
class Solo:
    rules: Rules


@dataclass(frozen=True, slots=True)
class Host:
    rules: Rules


@dataclass(frozen=True, slots=True)
class Join:
    target: str | None
    """None lists the tables nearby, and joins by itself if there is only one."""


@dataclass(frozen=True, slots=True)
class Resume:
    target: str


Opening: TypeAlias = Start | Solo | Host | Join | Resume
