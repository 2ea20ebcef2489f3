"""A replay as a page of its own, for a record named on the command line."""

import asyncio

from p2phearts.api.review import Replay
from p2phearts.client.coaching import Critic
from p2phearts.client.errands import Errands
from p2phearts.client.services import Coach
from p2phearts.tasks import race

from .canvas import Area
from .panels.review import ReplayPanel
from .terminal import Page, Terminal
from .widgets import draw_key_bar


async def watch(terminal: Terminal, replay: Replay, coach: Coach) -> None:
    done, errands = asyncio.Event(), Errands(terminal, terminal.redraw)
    panel = ReplayPanel(replay, None, Critic(coach), errands, done.set)

    def press(key: str) -> None:
        panel.press("escape" if key in ("ctrl-c", "q") else key)

    def draw(area: Area) -> None:
        panel.draw(area.part(0, 0, height=area.height - 1))
        draw_key_bar(area.row(area.height - 1), panel.keys, press)

    await terminal.show(Page(draw, press, panel.typing))
    await race(done.wait(), errands.watch())
