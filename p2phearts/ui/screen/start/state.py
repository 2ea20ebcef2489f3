"""What the start screen offers, and what the player has chosen."""

import asyncio
from collections.abc import Callable
from functools import partial

from p2phearts.api.openings import Host, Join, Learn, PlayOn, Resume, Solo, Start, Way
from p2phearts.client import study
from p2phearts.client.clock import Callback
from p2phearts.client.errands import Errands
from p2phearts.client.nearby import Search, describe
from p2phearts.client.services import LONGEST_ADDRESS, Services
from p2phearts.client.shelf import Shelf, whereabouts

from ..menu import Menu, Option, Scroll
from ..panels import Panel
from ..text_box import TextBox
from . import own


class State:
    def __init__(
        self,
        services: Services,
        errands: Errands,
        terms: Start | None,
        redraw: Callback,
        play_on: Callable[[PlayOn], None],
    ) -> None:
        self._play_on = play_on
        self._redraw = redraw
        self._terms = terms
        self._touched = False
        self.search = Search(errands, self._tables_changed)
        self.preferences = services.preferences
        self.explains_network = not self.preferences.settings.network_explained
        self.shelf = Shelf(services, errands, self._offer_unfinished)
        self.menu = Menu("solo" if terms else None)
        self.scroll = Scroll()
        self.panel: Panel | None = None
        self.address: TextBox | None = None
        self.problem = ""
        self.choice: Way | None = None
        self.done = asyncio.Event()

    async def join_the_only_table(self) -> None:
        table = await self.search.only_table()
        if not self._touched:
            self.choose(Join(table.id))

    def typing(self) -> TextBox | None:
        return self.panel.typing() if self.panel else self.address

    def touch(self) -> None:
        """From the player's first key or click on, nothing is chosen for them."""
        self._touched = True

    def ask_for_address(self) -> None:
        self.touch()
        self.menu.selected = "address"
        self.address = self.address or TextBox(LONGEST_ADDRESS)

    def choose(self, choice: Way | None) -> None:
        """None quits."""
        if not self.done.is_set():
            self.choice = choice
            self.done.set()

    @property
    def resume(self) -> list[Option]:
        if self._terms is None or (game := self.shelf.unfinished) is None:
            return []
        action = partial(self.choose, Resume(game.file))
        return [Option("resume", "r", "Back to your game", action, whereabouts(game))]

    @property
    def first(self) -> list[Option]:
        """The line above the tables. Enter stays with the bots, so the lessons are in nobody's way."""
        if self._terms and self.shelf.is_newcomer and self.shelf.lessons:
            begin = partial(self.choose, Learn())
            return [Option("newcomer", "n", study.NEWCOMER, begin, "Learn it in ten minutes")]
        return self.resume

    @property
    def tables(self) -> list[Option]:
        return [
            Option(
                f"table {table.id}",
                str(number) if number < 10 else "",
                table.name,
                partial(self.choose, Join(table.id)),
                describe(table, self.search.places.get(number, "")),
            )
            for number, table in self.search.tables.items()
        ]

    @property
    def new_games(self) -> list[Option]:
        address = Option("address", "a", "Type an address", self.ask_for_address, "For an unlisted table")
        if (terms := self._terms) is None:
            return [address]
        solo = partial(self.choose, Solo(terms.rules, terms.bots))
        host = partial(self.choose, Host(terms.rules, terms.bots))
        return [
            Option("solo", "b", "Play the bots", solo, "You against the computer"),
            Option("host", "h", "Host a table", host, "Friends nearby join you"),
            address,
        ]

    @property
    def studies(self) -> list[Option]:
        if (terms := self._terms) is None:
            return []
        shelf, stopped = self.shelf, self.shelf.practice
        about = f"Stopped at {study.where_it_stopped(stopped)}" if stopped else "With undo, and a daily deal"
        return [
            self._panel(
                "l", "Learn", study.progress(shelf.lessons), partial(own.lessons, shelf, self.choose)
            ),
            self._panel("p", "Practice", about, partial(own.practice, shelf, terms, self.choose)),
        ]

    @property
    def others(self) -> list[Option]:
        rules = (self._terms or self.preferences.settings).rules
        games = partial(own.games, self.shelf, self.choose, self._play_on)
        panels: list[tuple[str, str, str, Callable[[Callback], Panel]]] = [
            ("g", "Saved games", "Resume, replay or delete", games),
            ("f", "Your figures", "Your rating, wins and points", partial(own.figures, self.shelf)),
            ("s", "Settings", "Your name, the pace, the colours", partial(own.settings, self.preferences)),
            (
                "?",
                "Help",
                "The rules, and how to play well",
                partial(own.help_on, rules, lambda: self.options),
            ),
        ]
        return [
            *(self._panel(*panel) for panel in panels),
            Option("quit", "q", "Quit", partial(self.choose, None)),
        ]

    @property
    def options(self) -> list[Option]:
        return [*self.first, *self.tables, *self.new_games, *self.studies, *self.others]

    def _panel(self, key: str, label: str, detail: str, make: Callable[[Callback], Panel]) -> Option:
        return Option(label, key, label, partial(self._open, label, make), detail)

    def _open(self, option: str, make: Callable[[Callback], Panel]) -> None:
        self.touch()
        self.menu.selected, self.address = option, None
        self.panel = make(self._close)

    def _close(self) -> None:
        self.panel = None

    def _tables_changed(self) -> None:
        if self.menu.selected is None and self.tables:
            self.menu.selected = self.tables[0].id
        self._redraw()

    def _offer_unfinished(self) -> None:
        if self.resume and not self._touched:
            self.menu.selected = "resume"
