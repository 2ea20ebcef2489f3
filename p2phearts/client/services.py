"""What the interfaces need from the rest of the program."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from p2phearts.api.listings import (
    AskPassphrase,
    ListedLesson,
    SavedGame,
    SearchNews,
    StoppedPractice,
)
from p2phearts.api.openings import RealGame, Study
from p2phearts.api.owners import Player
from p2phearts.api.settings import Settings
from p2phearts.frozen import frozen
from p2phearts.tasks import Think, forever

# The start screen needs none of these, and would wait for them.
if TYPE_CHECKING:
    from p2phearts.api.advice import Advice, Slip
    from p2phearts.api.commands import Command
    from p2phearts.api.events import Event
    from p2phearts.api.review import Replay, Review
    from p2phearts.api.stats import Stats
    from p2phearts.engine import Choice, Seat, View

LONGEST_PASSPHRASE = 200
LONGEST_ADDRESS = 260


class Session(Protocol):
    """One player at one table."""

    @property
    def bot(self) -> str | None:
        """Who plays for the player, so that the game needs no input. Known by the first event."""

    def events(self) -> AsyncGenerator[Event, None]:
        """Runs the table for as long as it is iterated. Closing it stops the table and keeps the seat.

        It ends by itself a moment after `Over` or an accepted `Leave`. It raises Failure if the table
        cannot be opened or found, turns the player away, or closes.
        """

    def send(self, command: Command) -> None: ...

    def stop(self) -> None:
        """Keeps the seat, and ends the events once the commands sent so far have had their replies."""


class Tables(Protocol):
    """Ways to a table. Nothing happens, and no socket opens, until what they return is iterated."""

    def session(self, way: RealGame, ask_passphrase: AskPassphrase) -> Session: ...

    def nearby(self) -> AsyncGenerator[SearchNews, None]:
        """The tables nearby, again at each change. It raises Failure if there is no network."""


class School(Protocol):
    """Practice and the lessons, which open no socket. The listings may be called from any thread."""

    @property
    def think(self) -> Think:
        """How the bots and the coach are run at its tables."""

    def session(self, way: Study) -> Session: ...

    def stopped(self) -> StoppedPractice | None:
        """The player's latest practice game that can be taken up again."""

    def lessons(self) -> Sequence[ListedLesson]: ...


class Library(Protocol):
    """The saved games. These may take a moment, may be called from any thread, and raise Failure."""

    def games(self) -> Sequence[SavedGame]:
        """The latest first."""

    def delete(self, game: SavedGame) -> None: ...

    def replay(self, game: SavedGame) -> Replay:
        """Of a game that is over."""

    def stats(self) -> Stats:
        """The rating has only the hands that have been judged."""

    def rate(self) -> Iterator[Stats]:
        """The figures at once, and again as each unrated hand is judged. It may be dropped at any point."""


class Coach(Protocol):
    """Advice from the best bot. These may take a second, so they are called from a thread."""

    def hint(self, view: View) -> Advice:
        """For the pass, play or moon choice that is due. The same view always gets the same advice."""

    def slip(self, view: View, played: Choice) -> Slip | None:
        """None unless that answer to what is due would cost about a point or more."""

    def slips(self, review: Review, seat: Seat) -> tuple[Slip, ...]:
        """The seat's choices that cost so much, judged from what it could know."""


class Preferences(Protocol):
    """The settings, and the file that keeps them."""

    @property
    def settings(self) -> Settings: ...

    @property
    def name(self) -> str:
        """What the player is called: the name given for this run, else the saved one, else the login name."""

    @property
    def player(self) -> Player:
        """`name`, and where it is from."""

    @property
    def is_named(self) -> bool:
        """False while `name` is only the login name."""

    @property
    def path(self) -> str: ...

    @property
    def problem(self) -> str:
        """What is wrong with the file, with its line, or why it could not be written. Empty if nothing is."""

    def change(self, **changes: Any) -> None:
        """Takes effect at once, and is saved unless the file has a mistake in it. It never raises."""


@frozen
class Services:
    tables: Tables
    library: Library
    preferences: Preferences
    coach: Coach
    school: School
    phones_move_on: Callable[[], Awaitable[object]] = forever
    """After a game, it returns once this computer's phones need it at the rematch."""
