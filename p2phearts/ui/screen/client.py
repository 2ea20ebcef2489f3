"""The way through the screens: from the start screen to a table, and back."""

import asyncio
from contextlib import aclosing
from functools import partial
from typing import assert_never

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from p2phearts.api.listings import Failure
from p2phearts.engine import Rules
from p2phearts.ui.services import AskPassphrase, Services, Session

from . import start, table
from .clock import Clock
from .opening import Host, Join, Opening, Resume, Solo, Start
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
    terminal = Terminal(clock or asyncio.get_running_loop(), input, output)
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
                await self._visit(opening, can_go_back=False)

    async def _offer_tables(self, rules: Rules | None) -> None:
        """Without rules for a new game, the only thing on offer is to join one."""
        problem, first_time = "", True
        while True:
            state = start.State(self._terminal, rules, self._services.unfinished() if rules else None)
            state.problem = problem
            state.joins_by_itself = first_time and rules is None
            await self._choose(state)
            if state.choice is None:
                return
            problem, first_time = "", False
            try:
                if not await self._visit(state.choice, can_go_back=True):
                    return
            except Failure as failure:
                problem = str(failure)

    async def _choose(self, state: start.State) -> None:
        await self._terminal.show(Page(partial(start.draw, state), partial(start.press, state), state.typing))
        with state.searching():
            await race(state.done.wait(), self._browse(state))

    async def _browse(self, state: start.State) -> None:
        try:
            async with aclosing(self._services.nearby()) as changes:
                async for tables in changes:
                    state.list_tables(tables)
                    self._terminal.redraw()
        except Failure as failure:
            state.cannot_search(str(failure))
            self._terminal.redraw()
        await state.done.wait()

    async def _visit(self, opening: Opening, *, can_go_back: bool) -> bool:
        """Plays at one table. Returns whether the player wants the start screen next."""
        session = self._open(opening, lambda: self._ask_passphrase(state))
        state: table.State = table.State(self._terminal, opening, session.send, can_go_back=can_go_back)
        await self._terminal.show(Page(partial(table.draw, state), partial(table.press, state), state.typing))
        try:
            await race(state.done.wait(), self._follow(session, state))
        finally:
            state.pacer.stop()
        return not state.quitting

    def _open(self, opening: Opening, ask_passphrase: AskPassphrase) -> Session:
        match opening:
            case Solo(rules):
                return self._services.solo(rules)
            case Host(rules):
                return self._services.host(rules)
            case Join(str(target)):
                return self._services.join(target, ask_passphrase)
            case Resume(target):
                return self._services.resume(target)
            case Start() | Join():
                raise ValueError(f"{opening} names no table")
            case _:
                assert_never(opening)

    async def _follow(self, session: Session, state: table.State) -> None:
        async with aclosing(session.events()) as events:
            async for event in events:
                state.receive(event)
                self._terminal.redraw()
        state.table_closed()
        self._terminal.redraw()
        await state.done.wait()

    async def _ask_passphrase(self, state: table.State) -> str:
        state.passphrase = prompt = table.Passphrase()
        self._terminal.redraw()
        try:
            await prompt.given.wait()
        finally:
            state.passphrase = None
            self._terminal.redraw()
        return prompt.entry.text
