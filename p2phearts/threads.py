"""Sharing the interpreter between the event loop and the threads that work for it."""

import asyncio
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def switch_threads_often() -> None:
    """A thread needs the GIL back after each call into libsodium, and the loop after each of its turns.

    Beside a busy thread, each would by default wait 5 ms for it.
    """
    sys.setswitchinterval(0.0002)


async def unattended(work: Callable[[], T]) -> T:
    """For what waits on something outside. The loop's own threads would hold up the exit until it came."""
    return await asyncio.wrap_future(begin(work))


def begin(work: Callable[[], T]) -> Future[T]:
    done: Future[T] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return done
