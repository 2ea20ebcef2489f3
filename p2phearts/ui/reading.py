"""Reading standard input beside the event loop."""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


def reading(
    lines: Iterable[T],
    take: Callable[[T], Coroutine[Any, Any, None]],
    end: Callable[[], Coroutine[Any, Any, None]],
) -> threading.Thread:
    """A thread, not yet started, that has the running loop `take` each line and then call `end`."""
    loop = asyncio.get_running_loop()

    def wait_for(step: Coroutine[Any, Any, None]) -> None:
        try:
            taken = asyncio.run_coroutine_threadsafe(step, loop)
        except RuntimeError:
            step.close()
            raise
        taken.result()

    def read() -> None:
        # Waiting for each line to be taken keeps a flood of input out of memory.
        with suppress(RuntimeError, CancelledError):  # The loop has closed.
            with suppress(OSError):
                for line in lines:
                    wait_for(take(line))
            wait_for(end())

    # A thread, because no event loop can wait on every kind of standard input on every system.
    return threading.Thread(target=read, daemon=True)
