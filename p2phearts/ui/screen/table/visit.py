"""Joining a client to the table's page, for a game and its rematches."""

from functools import partial

from p2phearts.api.openings import Host, Join, Rematch, Resume, Way
from p2phearts.client.actions import Ending, Local
from p2phearts.client.client import Client
from p2phearts.client.farewell import farewell
from p2phearts.client.manner import Manner
from p2phearts.client.services import Services

from ..terminal import Page, Terminal
from .invitation import Usher
from .keys import press
from .layout import draw
from .state import State


async def visit(terminal: Terminal, services: Services, way: Way, *, has_menu: bool) -> bool:
    """Plays at a table. Returns whether the player wants the start screen next. Raises Failure."""
    while (ending := await _play(terminal, services, way, Manner(has_menu))) is Local.REMATCH:
        way = Rematch()
    return ending is Local.BACK


async def _play(terminal: Terminal, services: Services, way: Way, manner: Manner) -> Ending:
    client = Client(services, way, terminal, manner)
    state = State(terminal, client, services.preferences, way, manner)
    Usher(state)
    state.explains_network = isinstance(way, Host | Join | Resume) and not state.settings.network_explained
    # The first socket opens with the events, so the door is on screen before it.
    await terminal.show(Page(partial(draw, state), partial(press, state), state.typing))
    if state.explains_network:
        services.preferences.change(network_explained=True)
    ending = await client.run()
    if ending is Local.QUIT:
        terminal.farewell = farewell(client.snapshot())
    return ending
