"""Running a command's event loop until it ends or a signal stops it."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from p2phearts.system import loop as event_loop
from p2phearts.system import signals


def run(work: Coroutine[Any, Any, None]) -> int:
    """Returns the exit status: 0, or 128 and the signal's number."""
    status = 0

    async def supervised() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

        def stop(number: int, _: object) -> None:
            nonlocal status
            if not status and not task.done():
                status = 128 + number
                loop.call_soon_threadsafe(task.cancel)

        with signals.handled(stop), suppress(asyncio.CancelledError):
            await task

    event_loop.run(supervised())
    return status
