"""`--json`: events out on standard output, commands in from standard input."""

import asyncio
from contextlib import aclosing, suppress
from typing import IO

from p2phearts.api import commands as cmd
from p2phearts.api.lines import read_lines, to_line

from .reading import reading
from .services import Session


async def run(session: Session, source: IO[bytes], sink: IO[str]) -> None:
    """Plays until the table ends, or the input does."""
    leaving = False

    async def take(line: str | ValueError) -> None:
        nonlocal leaving
        command = cmd.parse(line) if isinstance(line, str) else cmd.Unreadable(str(line))
        leaving = leaving or isinstance(command, cmd.Leave)
        session.send(command)

    async def end_of_input() -> None:
        if not leaving and session.bot is None:
            telling.cancel()

    reader = reading(read_lines(source), take, end_of_input)

    async def tell() -> None:
        async with aclosing(session.events()) as events:
            async for event in events:
                if line := to_line(event):
                    print(line, file=sink, flush=True)
                # Input is read only from now, so that a closed one cannot hide a failure to start.
                if reader.ident is None:
                    reader.start()

    telling = asyncio.create_task(tell())
    try:
        await asyncio.wait([telling])
    finally:
        telling.cancel()
        with suppress(asyncio.CancelledError):
            await telling
