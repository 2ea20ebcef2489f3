"""Joining the tables nearby and the saved games to the start screen, until the player chooses."""

from functools import partial

from p2phearts.api.openings import Start, Way
from p2phearts.client.errands import Errands
from p2phearts.client.services import Services
from p2phearts.tasks import beside, race

from ..aside import Aside
from ..terminal import Page, Terminal
from .keys import press
from .layout import draw
from .state import State

_SHELF_SECONDS = 0.2


async def choose(
    terminal: Terminal, services: Services, terms: Start | None, problem: str, *, joins_by_itself: bool
) -> Way | None:
    """None if the player quits. `problem` is why the last table failed."""
    errands = Errands(terminal, terminal.redraw)
    aside = Aside(terminal, services, "the replay")
    state = State(services, errands, terms, terminal.redraw, aside.take)
    state.problem = problem
    await terminal.show(Page(partial(draw, state), partial(press, state), state.typing))
    state.shelf.read()
    if state.explains_network:
        services.preferences.change(network_explained=True)
    # Searching loads the whole network stack, which would hold up "Back to your game".
    await errands.settle(_SHELF_SECONDS)
    joining = [state.join_the_only_table()] if joins_by_itself else []
    await beside(
        race(state.done.wait(), aside.run()), state.search.run(services.tables), errands.watch(), *joining
    )
    return state.choice
