"""Joining a client to the table's page, for a game and its rematches."""

from functools import partial

from p2phearts.client.actions import Ending, Local
from p2phearts.client.client import Client
from p2phearts.client.manner import Manner
from p2phearts.client.opening import Host, Join, Opening, Rematch, Resume
from p2phearts.client.services import Services

from ..terminal import Page, Terminal
from .keys import press
from .layout import draw
from .state import State


async def visit(terminal: Terminal, services: Services, opening: Opening, *, has_menu: bool) -> bool:
    """Plays at a table. Returns whether the player wants the start screen next. Raises Failure."""
    while (ending := await _play(terminal, services, opening, Manner(has_menu))) is Local.REMATCH:
        opening = Rematch()
    return ending is Local.BACK


async def _play(terminal: Terminal, services: Services, opening: Opening, manner: Manner) -> Ending:
    client = Client(services, opening, terminal, manner)
    state = State(terminal, client, services.preferences, opening)
    state.explains_network = (
        isinstance(opening, Host | Join | Resume) and not state.settings.network_explained
    )
    # The first socket opens with the events, so the door is on screen before it.
    await terminal.show(Page(partial(draw, state), partial(press, state), state.typing))
    if state.explains_network:
        services.preferences.change(network_explained=True)
    return await client.run()
