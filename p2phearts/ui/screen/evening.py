"""The way through the screens: from the start screen to a table, and back."""

import asyncio

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from p2phearts.api.listings import Failure
from p2phearts.api.openings import Host, Join, Learn, Opening, Practice, Solo, Start, Way
from p2phearts.client.clock import Clock
from p2phearts.client.services import Services
from p2phearts.system.display import Display
from p2phearts.tasks import race

from . import start
from .terminal import Terminal


async def run(
    services: Services,
    opening: Opening,
    *,
    input: Input | None = None,  # noqa: A002 (prompt_toolkit's name for it)
    output: Output | None = None,
    clock: Clock | None = None,
    display: Display | None = None,
) -> None:
    """Runs until the player quits. However it ends, the table is closed and the terminal restored.

    Raises Failure if a table that `opening` names fails. One chosen on screen fails on screen.
    """
    terminal = Terminal(
        clock or asyncio.get_running_loop(), services.preferences, input, output, display or Display()
    )
    await race(_Evening(services, terminal).begin(opening), terminal.run())
    terminal.say_farewell()


class _Evening:
    """A page is imported when it opens, so that the first one is up sooner."""

    def __init__(self, services: Services, terminal: Terminal) -> None:
        self._services = services
        self._preferences = services.preferences
        self._terminal = terminal

    async def begin(self, opening: Opening) -> None:
        is_fresh = isinstance(opening, Start | Solo | Host | Join | Practice | Learn)
        needs_name = is_fresh and not self._preferences.is_named
        if needs_name and not await start.welcome(self._terminal, self._preferences, opening):
            return
        match opening:
            case Start():
                await self._offer_tables(opening)
            case Join(None):
                await self._offer_tables(None)
            case _ if isinstance(opening, Way):
                await self._sit_down(opening, has_menu=False)
            case _:
                from .replay import watch

                await watch(self._terminal, self._services, opening)

    async def _offer_tables(self, terms: Start | None) -> None:
        """Without terms for a new game, the only thing on offer is to join one."""
        problem, first_time = "", True
        while choice := await start.choose(
            self._terminal, self._services, terms, problem, joins_by_itself=first_time and terms is None
        ):
            problem, first_time = "", False
            before = self._preferences.settings
            try:
                if not await self._sit_down(choice, has_menu=True):
                    return
            except Failure as failure:
                problem = str(failure)
            terms = terms and terms.after(before, self._preferences.settings)

    async def _sit_down(self, opening: Way, *, has_menu: bool) -> bool:
        from . import table

        return await table.visit(self._terminal, self._services, opening, has_menu=has_menu)
