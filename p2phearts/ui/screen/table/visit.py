"""Joining a client to the table's page, for a game and its rematches, or for a step aside."""

from collections.abc import Callable
from functools import partial

from p2phearts.api.openings import Host, Join, PlayOn, Resume, Way
from p2phearts.client.actions import Ending, Local
from p2phearts.client.client import Client
from p2phearts.client.farewell import farewell
from p2phearts.client.manner import Manner
from p2phearts.client.services import Services
from p2phearts.tasks import beside

from ..aside import Aside
from ..terminal import Page, Terminal
from .invitation import Usher
from .keys import press
from .layout import draw
from .state import State


async def visit(terminal: Terminal, services: Services, way: Way, *, has_menu: bool) -> bool:
    """Plays at a table. Returns whether the player wants the start screen next. Raises Failure."""
    manner = Manner(has_menu)
    while True:
        client = Client(services, way, terminal, manner)
        aside = Aside(terminal, services, "the game", client)
        await _show(terminal, services, client, way, manner, aside.take)
        terminal.job.table = client.snapshot
        try:
            ending: Ending = await beside(client.run(), _quit_after(aside, client))
        finally:
            terminal.job.table = None
        if ending is not Local.REMATCH:
            break
        way = client.sequel
    if ending is Local.QUIT:
        terminal.farewell = farewell(client.snapshot())
    return ending is Local.BACK


async def step_aside(terminal: Terminal, services: Services, way: PlayOn, aside: Aside) -> bool:
    """Returns False if the player quits the program instead of going back."""
    manner = Manner(back_to=aside.back_to)
    client = Client(services, way, terminal, manner)
    if aside.minded:
        client.mind(aside.minded)
    await _show(terminal, services, client, way, manner, aside.take)
    return await client.run() is not Local.QUIT


async def _show(
    terminal: Terminal,
    services: Services,
    client: Client,
    way: Way,
    manner: Manner,
    play_on: Callable[[PlayOn], None],
) -> None:
    state = State(terminal, client, services.preferences, way, manner, play_on)
    Usher(state)
    state.explains_network = isinstance(way, Host | Join | Resume) and not state.settings.network_explained
    # The first socket opens with the events, so the door is on screen before it.
    await terminal.show(Page(partial(draw, state), partial(press, state), state.typing, state.is_forgiving))
    if state.explains_network:
        services.preferences.change(network_explained=True)


async def _quit_after(aside: Aside, client: Client) -> None:
    await aside.run()
    client.act(Local.QUIT)
