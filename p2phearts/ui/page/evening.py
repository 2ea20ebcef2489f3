"""`--browser`: the way through the pages, from the start screen to a table, and back."""

from p2phearts.api.openings import Opening, Start
from p2phearts.api.review import Replay
from p2phearts.client.farewell import farewell
from p2phearts.client.manner import Manner
from p2phearts.client.services import Services

from .visit import visit
from .window import Window


async def run(window: Window, services: Services, opening: Opening) -> str:
    """Runs until the player quits, and returns what they should know then.

    Raises Failure if a table that `opening` names fails. One chosen on the page fails on the page.
    """
    assert not isinstance(opening, Start | Replay)
    _, last = await visit(window, services, opening, Manner())
    return farewell(last)
