"""`--json`: events out on standard output, commands in from standard input."""

import asyncio
from contextlib import aclosing
from typing import IO

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.lines import read_lines, to_line
from p2phearts.api.scene import Scene
from p2phearts.client.actions import Refusal
from p2phearts.client.coaching import Hints
from p2phearts.client.services import Coach, Session
from p2phearts.tasks import race

from .reading import reading


async def run(session: Session, coach: Coach, source: IO[bytes], sink: IO[str]) -> None:
    """Plays until the table ends, or the input does."""
    leaving, scene = False, Scene()
    hints = Hints(coach, lambda: scene, session.send, asyncio.to_thread)
    fault: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def take(line: str | ValueError) -> None:
        nonlocal leaving, scene
        command = cmd.parse(line) if isinstance(line, str) else cmd.Unreadable(str(line))
        leaving = leaving or isinstance(command, cmd.Leave)
        if isinstance(command, cmd.Hint):
            await hint()
        else:
            scene = scene.answered(command)
            session.send(command)

    async def hint() -> None:
        """The next line waits for it, so that answers keep the order of their commands."""
        try:
            if advice := await hints.ask():
                print(to_line(advice), file=sink, flush=True)
            else:
                session.send(cmd.Hint())
        except Refusal as refusal:
            session.send(cmd.Unreadable(str(refusal)))
        except Exception as error:  # In the reader's thread it would end the input and nothing else.
            fault.set_exception(error)

    async def end_of_input() -> None:
        if not leaving and session.bot is None:
            session.stop()

    reader = reading(read_lines(source), take, end_of_input)

    async def tell() -> None:
        nonlocal scene
        async with aclosing(session.events()) as events:
            async for event in events:
                line = None if _only_moves(event, scene) else to_line(event)
                scene = scene.after(event)
                if line:
                    print(line, file=sink, flush=True)
                # Input is read only from now, so that a closed one cannot hide a failure to start.
                if reader.ident is None:
                    reader.start()

    # The reader may still report a fault after the table has ended.
    await race(tell(), asyncio.shield(fault))


def _only_moves(event: ev.Event, before: Scene) -> bool:
    """New addresses in mid-game. A script would take that `table` for a retelling, and wait for its end."""
    if not (isinstance(event, ev.Table) and event.amended and before.table):
        return False
    return event.hints == before.table.hints
