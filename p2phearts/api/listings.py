"""What a player chooses between before they are at a table, and the error that they may be shown."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from p2phearts.engine import Points
from p2phearts.frozen import frozen

AskPassphrase: TypeAlias = Callable[[], Awaitable[str]]


class Failure(Exception):
    """Something that the player asked for cannot be done. The message is for them, on one line."""


@frozen
class NearbyTable:
    id: str
    name: str
    address: str
    port: int
    free: int
    """Seats without a person."""
    dealer: str
    rules: str
    """A preset's name, or `house rules`."""
    to: int
    playing: bool
    locked: bool
    """It wants a passphrase."""


@frozen
class Hindrance:
    """What on this computer hides the tables of others, such as having no network. The search goes on."""

    why: str
    """Empty once it has passed."""


SearchNews: TypeAlias = tuple[NearbyTable, ...] | Hindrance


@frozen
class SavedGame:
    id: str
    name: str
    you: str
    players: tuple[str, ...]
    totals: Points
    hands: int
    """How many have been scored."""
    state: str
    """`unfinished`, `in use`, `over`, `left`, `damaged`, `unreadable` or `too new`."""
    saved_at: float
    file: str
    why: str = ""
    """What is wrong with one that is damaged, unreadable or too new."""


@frozen
class StoppedPractice:
    code: str
    hand: int
    """The one that is being played."""


@frozen
class ListedLesson:
    id: str
    title: str
    part: str
    """The heading that it stands under, which says whom it is for."""
    done: bool
