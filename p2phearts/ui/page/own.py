"""`--browser`: serving the player's own seat to their own browser."""

import asyncio
import secrets
import socket
from collections.abc import Callable

from p2phearts.api.listings import Failure
from p2phearts.api.openings import Opening
from p2phearts.client.services import Services

from . import evening
from .server import Entering, serving
from .window import Json, Message, Window, is_same


class _OwnDoor:
    """Other accounts on this computer can reach the port too, so it has a key like any other."""

    def __init__(self, window: Window) -> None:
        self.key = secrets.token_urlsafe(16)
        self._window = window

    def enter(self, entering: Entering) -> Json | None:
        known = self.window(entering.key) or self.window(entering.token)
        return {"token": self.key, "kind": "own"} if known else None

    def window(self, token: str) -> Window | None:
        return self._window if is_same(token, self.key) else None


async def run(
    services: Services, opening: Opening, tell: Callable[[str], None], hindered: Callable[[str], None]
) -> str:
    """`tell` gets the page's address. Returns what the player should know at the end. Raises Failure."""
    loop = asyncio.get_running_loop()
    window = Window("own", loop)
    door = _OwnDoor(window)
    try:
        listening = socket.create_server(("127.0.0.1", 0))
    except OSError as error:
        raise Failure(f"Cannot serve the page on 127.0.0.1: {error.strerror}.") from error
    async with serving(listening, door, loop, hindered):
        tell(f"http://127.0.0.1:{listening.getsockname()[1]}/#{door.key}")
        last = Message("The game has stopped", "You can close this page.")
        try:
            farewell = await evening.run(window, services, opening)
            last = Message("Goodbye", f"{farewell} You can close this page.".strip())
            return farewell
        except Failure as failure:
            last = Message("The table has closed", str(failure))
            raise
        finally:
            window.put(last)
