"""Where an interface begins, and the ways to a table."""

from typing import TYPE_CHECKING, TypeAlias

from p2phearts.engine import BotLevel, Rules, Seat
from p2phearts.frozen import frozen

from .settings import Settings

# The start screen would wait for them.
if TYPE_CHECKING:
    from .review import Replay, Review


@frozen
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


@frozen
class Solo:
    rules: Rules
    bots: BotLevel = "medium"


@frozen
class Host:
    rules: Rules
    bots: BotLevel = "medium"


@frozen
class Join:
    target: str | None
    """A table's id or name, or an address. The player's saved seat there is resumed.

    None is the only table nearby. An interface that begins with it lists them, in case there are several.
    """


@frozen
class Resume:
    target: str
    """A saved game's `file`, name or id. An empty one means the player's latest."""


@frozen
class Rematch:
    """A new game after the one that has just ended, once its events have ended too.

    Its dealer opens a lobby with the same terms. Anyone else waits for that lobby for as long as it
    takes, and is let in without a knock, to the seat that they had.
    """


@frozen
class Practice:
    rules: Rules
    bots: BotLevel = "medium"
    code: str | None = None
    """Any text. None draws a new one."""
    daily: bool = False
    """Today's date is the code."""
    at_once: bool = False
    """The first hand is dealt with no lobby."""


@frozen
class PlayOn:
    """Practice from a point in a finished hand."""

    review: "Review"
    seat: Seat
    trick: int | None = None
    """From the start of this one, counted from 1. None is from before the pass."""
    levels: tuple[BotLevel, ...] = ("medium",) * 4
    kept: bool = False
    """Whether it is saved. One that is only a step aside from a review is not."""


@frozen
class ResumePractice:
    code: str | None = None
    """None is the player's latest."""


@frozen
class Learn:
    lesson: str | None = None
    """None is the first that is not done."""


RealGame: TypeAlias = Solo | Host | Join | Resume | Rematch
"""To a game that counts."""
Study: TypeAlias = Practice | PlayOn | ResumePractice | Learn
Way: TypeAlias = RealGame | Study
"""To a table."""
Opening: TypeAlias = "Start | Way | Replay"
