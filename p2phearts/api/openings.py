"""Where an interface begins, and the ways to a table."""

from dataclasses import dataclass
from typing import TypeAlias

from p2phearts.engine import BotLevel, Rules

from .review import Replay
from .settings import Settings


@dataclass(frozen=True, slots=True)
class Start:
    """The start screen, which offers `rules` and `bots` for the first new game."""

    rules: Rules
    bots: BotLevel = "medium"

    def after(self, before: Settings, after: Settings) -> "Start":
        """What the command line asked for stands until the player chooses otherwise at a table."""
        return Start(
            self.rules if after.rules == before.rules else after.rules,
            self.bots if after.bots == before.bots else after.bots,
        )


@dataclass(frozen=True, slots=True)
class Solo:
    rules: Rules
    bots: BotLevel = "medium"


@dataclass(frozen=True, slots=True)
class Host:
    rules: Rules
    bots: BotLevel = "medium"


@dataclass(frozen=True, slots=True)
class Join:
    target: str | None
    """A table's id or name, or an address. The player's saved seat there is resumed.

    None is the only table nearby. An interface that begins with it lists them, in case there are several.
    """


@dataclass(frozen=True, slots=True)
class Resume:
    target: str
    """A saved game's `file`, name or id. An empty one means the player's latest."""


@dataclass(frozen=True, slots=True)
class Rematch:
    """A new game after the one that has just ended, once its events have ended too.

    Its dealer opens a lobby with the same terms. Anyone else waits for that lobby for as long as it
    takes, and is let in without a knock, to the seat that they had.
    """


Way: TypeAlias = Solo | Host | Join | Resume | Rematch
"""To a table."""
Opening: TypeAlias = Start | Way | Replay
