"""What the interfaces need from the rest of the program."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Protocol, TypeAlias

from p2phearts.api.commands import Command
from p2phearts.api.events import Event
from p2phearts.api.listings import NearbyTable, SavedGame
from p2phearts.engine import Rules

LONGEST_PASSPHRASE = 200

AskPassphrase: TypeAlias = Callable[[], Awaitable[str]]


class Session(Protocol):
    """One player at one table."""

    def events(self) -> AsyncGenerator[Event, None]:
        """Runs the table for as long as it is iterated. Closing it stops the table and keeps the seat.

        It ends by itself a moment after `Over` or an accepted `Leave`. It raises Failure if the table
        cannot be opened or found, turns the player away, or closes.
        """

    def send(self, command: Command) -> None: ...


class Services(Protocol):
    """Ways to a table. Nothing happens, and no socket opens, until what they return is iterated."""

    def solo(self, rules: Rules) -> Session: ...

    def host(self, rules: Rules) -> Session: ...

    def join(self, target: str, ask_passphrase: AskPassphrase) -> Session:
        """`target` is a table's id or name, or an address. A saved seat there is resumed."""

    def resume(self, target: str) -> Session:
        """`target` is a saved game's `file`, name or id. An empty one means the latest."""

    def nearby(self) -> AsyncGenerator[tuple[NearbyTable, ...], None]:
        """The tables nearby, again at each change. It raises Failure if there is no network."""

    def unfinished(self) -> SavedGame | None:
        """The latest game that could be resumed."""
