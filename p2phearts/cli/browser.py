"""`--browser`: what the terminal does while the player's seat is a page."""

import asyncio
import threading
from contextlib import suppress
from functools import partial

from p2phearts.api.openings import Opening
from p2phearts.client.services import Services
from p2phearts.system import browser, jobs
from p2phearts.ui.page import own


async def play(services: Services, opening: Opening) -> None:
    with jobs.signalled(0, _pause, lambda: None):
        farewell = await own.run(services, opening, _open, partial(print, flush=True))
    if farewell:
        print(farewell)


def _pause() -> None:
    with suppress(OSError):
        print(
            "\nHearts is paused, and the page and any table are waiting. Type fg or bg to go on.", flush=True
        )
    jobs.stop()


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
