"""All that a player can do, and the shape in which it is offered to them."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, TypeAlias

from p2phearts.api.commands import Command
from p2phearts.api.events import Ask
from p2phearts.engine import Seat


class Local(Enum):
    """An action that the client carries out itself. One with an argument is a class, like Passphrase."""

    SKIP = auto()
    """Shows the cards that are waiting their turn, or clears a trick that waits for a key."""
    READ = auto()
    """Puts the score sheet away."""
    STIR = auto()
    """Any key or tap. The player is there, and needs no bell."""
    RESETTLE = auto()
    """The settings may have changed, and whatever is waiting follows the new ones."""
    WALK_AWAY = auto()
    """No more keys will come, so nothing may wait for one."""
    REMATCH = auto()
    BACK = auto()
    """Ends the visit and keeps the seat."""
    QUIT = auto()


Ending: TypeAlias = Literal[Local.REMATCH, Local.BACK, Local.QUIT]


@dataclass(frozen=True, slots=True)
class Passphrase:
    text: str = field(repr=False)


Action: TypeAlias = Command | Local | Passphrase
"""A Command goes on to the table."""


class Refusal(ValueError):
    """An action was not taken, and changed nothing. The message is for the player."""


Place: TypeAlias = Literal["button", "menu", "exit", "hint", "moon", "request", "invitation"]
"""Beside the prompt; in the menu; among its ways out; or in the spot that belongs to that one thing."""


@dataclass(frozen=True, slots=True)
class Offer:
    word: str
    """What it is typed as."""
    label: str
    action: Action
    places: tuple[Place, ...]
    cost: str = ""
    """What the player should know before they take it."""
    done: str = ""
    """What plain mode says afterwards. The full screen shows the outcome instead."""
    key: str = ""
    """A character that takes it. An offer that has one is never what a bare Enter means."""
    brief: str = ""
    """A label for a narrow space."""
    about: Seat | str | None = None
    """The seat or the name that tells it from other offers with its word."""
    group: str = ""
    """One label for all the offers with its word, where there may be one for each person."""
    grave: bool = False
    """It cannot be undone, so a slip of the finger must not take it."""


@dataclass(frozen=True, slots=True)
class Request:
    """A knock or a vote, which waits beside the game."""

    ask: Ask
    text: str
    yes: Offer
    no: Offer
    missing: str = ""
    """A sentence on whose answer the vote still lacks, besides the player's."""
