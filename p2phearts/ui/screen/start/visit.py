"""Joining the tables nearby and the saved games to the start screen, until the player chooses."""

from contextlib import aclosing
from functools import partial

from p2phearts.api.listings import Failure
from p2phearts.client.errands import Errands
from p2phearts.client.opening import Opening, Start
from p2phearts.client.services import Services, Tables
from p2phearts.tasks import race

from ..terminal import Page, Terminal
from .keys import press
from .layout import draw
from .state import State

_SHELF_SECONDS = 0.2


async def choose(
    terminal: Terminal, services: Services, terms: Start | None, problem: str, *, joins_by_itself: bool
) -> Opening | None:
    """None if the player quits. `problem` is why the last table failed."""
    errands = Errands(terminal.redraw)
    state = State(terminal, services, errands, terms)
    state.problem, state.joins_by_itself = problem, joins_by_itself
    state.shelf.read()
    await terminal.show(Page(partial(draw, state), partial(press, state), state.typing))
    if state.explains_network:
        services.preferences.change(network_explained=True)
    # Searching loads the whole network stack, which would hold up "Back to your game".
    await errands.settle(_SHELF_SECONDS)
    with state.searching():
        await race(state.done.wait(), _browse(terminal, services.tables, state), errands.watch())
    return state.choice


async def _browse(terminal: Terminal, tables: Tables, state: State) -> None:
    try:
        async with aclosing(tables.nearby()) as changes:
            async for listed in changes:
                state.list_tables(listed)
                terminal.redraw()
    except Failure as failure:
        state.cannot_search(str(failure))
        terminal.redraw()
    await state.done.wait()
