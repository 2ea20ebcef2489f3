"""What the start screen offers, and what the player has chosen."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count

from p2phearts.api.listings import NearbyTable, SavedGame
from p2phearts.engine import Rules
from p2phearts.ui.opening import Host, Join, Opening, Resume, Solo

from ..clock import Clock
from ..entry import Entry
from ..menu import Menu, Option
from ..widgets import name_rules

ALL_HAVE_ANSWERED = 1.5
"""Seconds after which a table that is alone on the list is taken to be the only one."""
LONG_SEARCH = 4.0
LONGEST_ADDRESS = 260


class State:
    def __init__(self, clock: Clock, rules: Rules | None, saved: SavedGame | None) -> None:
        self._clock = clock
        self._rules = rules
        self._saved = saved
        self._tables: dict[int, NearbyTable] = {}
        self._all_have_answered = False
        self.menu = Menu("resume" if saved else "solo" if rules else None)
        self.address: Entry | None = None
        self.problem = ""
        self.search_problem = ""
        self.searched_long = False
        self.joins_by_itself = False
        self.choice: Opening | None = None
        self.done = asyncio.Event()

    @contextmanager
    def searching(self) -> Iterator[None]:
        timers = [
            self._clock.call_later(ALL_HAVE_ANSWERED, self._stop_expecting_more),
            self._clock.call_later(LONG_SEARCH, self._search_drags),
        ]
        try:
            yield
        finally:
            for timer in timers:
                timer.cancel()

    def list_tables(self, tables: tuple[NearbyTable, ...]) -> None:
        """A table keeps its number while it is listed, since that number is the key that joins it."""
        fresh = {table.id: table for table in tables}
        self._tables = {
            number: fresh.pop(table.id) for number, table in self._tables.items() if table.id in fresh
        }
        for table in fresh.values():
            self._tables[next(number for number in count(1) if number not in self._tables)] = table
        if self.menu.selected is None and self._tables:
            self.menu.selected = self.tables[0].id
        self._join_the_only_table()

    def cannot_search(self, why: str) -> None:
        self._tables = {}
        self.search_problem = why

    def typing(self) -> Entry | None:
        return self.address

    def ask_for_address(self) -> None:
        self.joins_by_itself = False
        self.menu.selected = "address"
        self.address = self.address or Entry(LONGEST_ADDRESS)

    def choose(self, choice: Opening | None) -> None:
        """None quits."""
        if not self.done.is_set():
            self.choice = choice
            self.done.set()

    @property
    def resume(self) -> list[Option]:
        if (game := self._saved) is None:
            return []
        progress = f"hand {game.hands + 1}"
        company = ", ".join(name for name in game.players if name != game.you)
        action = partial(self.choose, Resume(game.file))
        return [Option("resume", "r", "Back to your game", action, f"{game.name} · {progress} · {company}")]

    @property
    def tables(self) -> list[Option]:
        return [
            Option(
                f"table {table.id}",
                str(number) if number < 10 else "",
                table.name,
                partial(self.choose, Join(table.id)),
                _describe(table),
            )
            for number, table in sorted(self._tables.items())
        ]

    @property
    def others(self) -> list[Option]:
        options = []
        if self._rules:
            solo, host = partial(self.choose, Solo(self._rules)), partial(self.choose, Host(self._rules))
            options += [
                Option("solo", "b", "Play the bots", solo, "You against three computer players"),
                Option("host", "h", "Host a table", host, "Friends on this network join you"),
            ]
        return [
            *options,
            Option("address", "a", "Type an address", self.ask_for_address, "For a table that is not listed"),
            Option("quit", "q", "Quit", partial(self.choose, None)),
        ]

    @property
    def options(self) -> list[Option]:
        return [*self.resume, *self.tables, *self.others]

    def _search_drags(self) -> None:
        self.searched_long = True

    def _stop_expecting_more(self) -> None:
        self._all_have_answered = True
        self._join_the_only_table()

    def _join_the_only_table(self) -> None:
        if self.joins_by_itself and self._all_have_answered and self._tables:
            self.joins_by_itself = False
            if len(self._tables) == 1:
                self.tables[0].action()


def _describe(table: NearbyTable) -> str:
    room = f"{table.free} free" if table.free else "full"
    marks = ["playing"] * table.playing + ["locked"] * table.locked
    return " · ".join([room, *marks, name_rules(table.rules, table.to), f"{table.dealer} deals"])
