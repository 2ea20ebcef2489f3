"""Slow calls and timers, which run beside an interface so that it keeps answering."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar

from p2phearts.api.listings import Failure

from .clock import Callback, Clock, Timer

T = TypeVar("T")
_Failed: TypeAlias = Callable[[str], object]


class Errands:
    """It calls `changed` after each, and hands any fault to `watch`. It is a Clock."""

    def __init__(self, clock: Clock, changed: Callback) -> None:
        self._clock = clock
        self._changed = changed
        self._tasks: set[asyncio.Future[Any]] = set()
        self._faults: asyncio.Queue[Exception] = asyncio.Queue()

    def time(self) -> float:
        return self._clock.time()

    def call_later(self, delay: float, callback: Callback, /) -> Timer:
        return self._clock.call_later(delay, partial(self._finish, callback))

    def send(self, work: Callable[[], T], done: Callable[[T], object], failed: _Failed | None = None) -> None:
        """`work` runs in a thread, and the others on the loop. Without `failed`, a Failure is a fault."""
        self.follow(asyncio.to_thread(work), done, failed)

    def follow(
        self, work: Awaitable[T], done: Callable[[T], object] = lambda _: None, failed: _Failed | None = None
    ) -> None:
        def ended(task: asyncio.Future[T]) -> None:
            self._tasks.discard(task)
            if task.cancelled():
                return
            if failed and isinstance(task.exception(), Failure):
                self._finish(partial(failed, str(task.exception())))
            else:
                self._finish(lambda: done(task.result()))

        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(ended)

    async def settle(self, within: float | None = None) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=within)

    async def watch(self) -> None:
        """Raises any fault. Once it is cancelled, answers still to come are dropped."""
        try:
            raise await self._faults.get()
        finally:
            for task in self._tasks:
                task.cancel()

    def _finish(self, step: Callback) -> None:
        try:
            step()
            self._changed()
        except Exception as fault:  # The loop would only log it, and the game would stand still.
            self._faults.put_nowait(fault)
