"""The way through the screens: from the start screen to a table, and back."""

import asyncio
from contextlib import aclosing
from functools import partial

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from p2phearts.api.listings import Failure, SavedGame
from p2phearts.engine import Rules
from p2phearts.ui.opening import Join, Opening, Start
from p2phearts.ui.services import Services

from . import start, table
from .clock import Clock
from .race import race
from .terminal import Page, Terminal


async def run(
    services: Services,
    opening: Opening,
    *,
    input: Input | None = None,  # noqa: A002 (prompt_toolkit's name for it)
    output: Output | None = None,
    clock: Clock | None = None,
) -> None:
    """Runs until the player quits. However it ends, the table is closed and the terminal restored.

    Raises Failure if a table that `opening` names fails. One chosen on screen fails on screen.
    """
    terminal = Terminal(clock or asyncio.get_running_loop(), services.preferences, input, output)
    await race(_Client(services, terminal).begin(opening), terminal.run())


class _Client:
    def __init__(self, services: Services, terminal: Terminal) -> None:
        self._services = services
        self._terminal = terminal

    async def begin(self, opening: Opening) -> None:
        match opening:
            case Start(rules):
                await self._offer_tables(rules)
            case Join(None):
                await self._offer_tables(None)
            case _:
                await table.visit(self._terminal, self._services, opening, can_go_back=False)

    async def _offer_tables(self, rules: Rules | None) -> None:
        """Without rules for a new game, the only thing on offer is to join one."""
        problem, first_time = "", True
        while True:
            state = start.State(self._terminal, rules, self._unfinished() if rules else None)
            state.problem = problem
            state.joins_by_itself = first_time and rules is None
            await self._choose(state)
            if state.choice is None:
                return
            problem, first_time = "", False
            try:
                if not await table.visit(self._terminal, self._services, state.choice, can_go_back=True):
                    return
            except Failure as failure:
                problem = str(failure)

    async def _choose(self, state: start.State) -> None:
        await self._terminal.show(Page(partial(start.draw, state), partial(start.press, state), state.typing))
        with state.searching():
            await race(state.done.wait(), self._browse(state))

    async def _browse(self, state: start.State) -> None:
        try:
            async with aclosing(self._services.tables.nearby()) as changes:
                async for tables in changes:
                    state.list_tables(tables)
                    self._terminal.redraw()
        except Failure as failure:
            state.cannot_search(str(failure))
            self._terminal.redraw()
        await state.done.wait()

    def _unfinished(self) -> SavedGame | None:
        return next((game for game in self._services.library.games() if game.state == "unfinished"), None)
