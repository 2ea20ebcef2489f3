"""The way through an evening: the welcome, the start menu, a table, a rematch, and back."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from p2phearts.api.listings import Failure
from p2phearts.api.openings import Host, Join, Opening, Solo, Start, Way
from p2phearts.api.review import Replay
from p2phearts.client.clock import Clock
from p2phearts.client.services import Services

from .console import Console, EndOfInput, Stop
from .review import replay
from .settings import SettingsMenu
from .start import Menu
from .table import Visit, retry

_NETWORK_ACCESS = "Your computer may ask whether the game may use the network. Choose Allow."


async def run(
    services: Services,
    opening: Opening,
    source: IO[bytes],
    sink: IO[str],
    *,
    clock: Clock | None = None,
) -> None:
    """Runs until the player quits or the input ends, which keeps their seat.

    Raises Failure if a table that `opening` names fails. One chosen from the menu fails in the menu.
    """
    console = Console(source, sink, clock or asyncio.get_running_loop())
    with console.attached(), suppress(Stop):
        await _Evening(console, services, SettingsMenu(services.preferences)).begin(opening)


@dataclass
class _Evening:
    console: Console
    services: Services
    settings_menu: SettingsMenu

    async def begin(self, opening: Opening) -> None:
        self.console.say(self.settings_menu.problem())
        if isinstance(opening, Host | Join) and not self.services.preferences.settings.network_explained:
            self.console.say(_NETWORK_ACCESS)
            self._note_network_explained()
        match opening:
            case Start():
                await self._welcome()
                await self._offer_tables(opening)
            case Replay():
                again = retry(self.console, self.services, self.settings_menu)
                await replay(self.console, self.services.coach, again, opening)
            case Join(None):
                await self._play(await self._find_a_table(), has_menu=False)
            case _:
                await self._play(opening, has_menu=False)

    async def _welcome(self) -> None:
        preferences = self.services.preferences
        self.console.say("Hearts." if preferences.is_named else "Welcome to Hearts.")
        while not preferences.is_named:
            self.console.say(f"Type your name, or Enter for {preferences.name}.")
            typed = await self.console.answer()
            try:
                if typed.casefold() not in ("help", "?"):
                    _, problem = self.settings_menu.rename(typed or preferences.name)
                    self.console.say(problem)
                    break
            except ValueError as error:
                self.console.say(str(error))
        if not preferences.settings.network_explained:
            # The system's question takes a screen reader's attention, so this has to be heard first.
            await self.console.ask(_NETWORK_ACCESS, "Enter goes on.")
            self._note_network_explained()

    def _note_network_explained(self) -> None:
        self.services.preferences.change(network_explained=True)
        self.console.say(self.settings_menu.problem())

    async def _offer_tables(self, offer: Start) -> None:
        while True:
            opening = await Menu(self.console, self.services, self.settings_menu, offer).choose()
            if isinstance(opening, Solo | Host):
                offer = Start(opening.rules, opening.bots)
            try:
                await self._play(opening, has_menu=True)
            except Failure as failure:
                self.console.say(str(failure))

    async def _find_a_table(self) -> Way:
        settings = self.services.preferences.settings
        menu = Menu(self.console, self.services, self.settings_menu, Start(settings.rules, settings.bots))
        try:
            return await menu.choose_a_table()
        except EndOfInput:
            return Join("")  # With nobody to choose, it is the only table nearby or a failure.

    async def _play(self, opening: Way, *, has_menu: bool) -> None:
        way: Way | None = opening
        while way:
            way = await Visit(self.console, self.services, self.settings_menu, way, has_menu=has_menu).run()
