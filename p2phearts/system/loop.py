"""The event loop, which is the selector loop on every system.

Windows's default, the proactor, closes a listening socket when one caller resets (cpython#93821), and stops
reading datagrams after one "port unreachable" (cpython#127057). The selector loop has its own gaps there.
It starts no programs, so `children` does that with threads. It watches at most 512 sockets, so
`selector` takes them in batches. And no signal wakes it, which is mended here.
"""

import asyncio
import signal
import socket
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .selector import InBatches

T = TypeVar("T")


def new_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.SelectorEventLoop(InBatches() if sys.platform == "win32" else None)
    loop.set_exception_handler(_report)
    return loop


def run(work: Coroutine[Any, Any, T]) -> T:
    with asyncio.Runner(loop_factory=new_loop) as runner, _woken_by_signals(runner.get_loop()):
        return runner.run(work)


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    # A caller who hangs up at the wrong moment is no fault of ours, and no news to the player.
    if not isinstance(context.get("exception"), ConnectionError):
        loop.default_exception_handler(context)


@contextmanager
def _woken_by_signals(loop: asyncio.AbstractEventLoop) -> Iterator[None]:
    """Python runs a handler only in the main thread, which sleeps on if another thread got the signal."""
    bell, button = socket.socketpair()
    with bell, button:
        button.setblocking(False)
        loop.add_reader(bell, bell.recv, 4096)
        before = signal.set_wakeup_fd(button.fileno(), warn_on_full_buffer=False)
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)
            loop.remove_reader(bell)
