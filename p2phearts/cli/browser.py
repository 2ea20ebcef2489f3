"""`--browser`: what the terminal does while the player's seat is a page."""

import threading
import webbrowser

from p2phearts.api.openings import Opening
from p2phearts.client.services import Services
from p2phearts.ui.page import own


async def play(services: Services, opening: Opening) -> None:
    if farewell := await own.run(services, opening, _open):
        print(farewell)


def _open(url: str) -> None:
    print(f"Your seat is at {url}\nKeep this program running while you play. Ctrl-C stops it.", flush=True)
    # With some browsers the call does not return until they close.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
