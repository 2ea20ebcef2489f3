"""`--browser`: what the terminal does while the player's seat is a page."""

import asyncio
import threading
from contextlib import suppress
from functools import partial

from p2phearts.api.openings import Opening
from p2phearts.client.services import Services
from p2phearts.system import browser
from p2phearts.ui.page import own


async def play(services: Services, opening: Opening) -> None:
    if farewell := await own.run(services, opening, _open, partial(print, flush=True)):
        print(farewell)


def _open(url: str) -> None:
    print(f"Your seat is at {url}\nKeep this program running while you play. Ctrl-C stops it.", flush=True)
    loop = asyncio.get_running_loop()

    def apologise() -> None:
        with suppress(OSError):
            print(f"No browser could be opened. In one on this computer, go to {url}", flush=True)

    def show() -> None:
        if not browser.show(url):
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(apologise)

    # The loop's own threads are waited for at the end, and an opener may take seconds.
    threading.Thread(target=show, daemon=True).start()
