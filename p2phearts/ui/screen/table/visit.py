"""Joining a table's events to its page, from the knock to the way out."""

from contextlib import aclosing
from functools import partial

from p2phearts.client.errands import Errands
from p2phearts.client.opening import Host, Join, Opening, Rematch, Resume, open_session
from p2phearts.client.services import Services, Session
from p2phearts.tasks import race

from ..terminal import Page, Terminal
from .keys import press
from .layout import draw
from .state import Passphrase, State


async def visit(terminal: Terminal, services: Services, opening: Opening, *, can_go_back: bool) -> bool:
    """Plays at a table. Returns whether the player wants the start screen next. Raises Failure."""
    while True:
        state = await _play(terminal, services, opening, can_go_back=can_go_back)
        if not state.rematching:
            return not state.quitting
        opening = Rematch()


async def _play(terminal: Terminal, services: Services, opening: Opening, *, can_go_back: bool) -> State:
    errands = Errands(terminal.redraw)
    session = open_session(services.tables, opening, lambda: _ask_passphrase(terminal, state))
    state: State = State(
        terminal, opening, services, errands, session.send, terminal.bell, can_go_back=can_go_back
    )
    state.explains_network = (
        isinstance(opening, Host | Join | Resume) and not state.settings.network_explained
    )
    # The first socket opens with the events, so the door is on screen before it.
    await terminal.show(Page(partial(draw, state), partial(press, state), state.typing))
    if state.explains_network:
        services.preferences.change(network_explained=True)
    try:
        await race(state.done.wait(), _follow(terminal, session, state), errands.watch())
    finally:
        state.stop()
    return state


async def _follow(terminal: Terminal, session: Session, state: State) -> None:
    async with aclosing(session.events()) as events:
        async for event in events:
            state.receive(event)
            terminal.redraw()
    state.table_closed()
    terminal.redraw()
    await state.done.wait()


async def _ask_passphrase(terminal: Terminal, state: State) -> str:
    state.passphrase = prompt = Passphrase()
    terminal.redraw()
    try:
        await prompt.given.wait()
    finally:
        state.passphrase = None
        terminal.redraw()
    return prompt.text_box.text
