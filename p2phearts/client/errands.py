"""Slow calls, made in a thread so that the screen keeps answering."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from p2phearts.api.listings import Failure

from .clock import Action

T = TypeVar("T")
_Failed: TypeAlias = Callable[[str], object]


class Errands:
    def __init__(self, redraw: Action) -> None:
        self._redraw = redraw
        self._tasks: set[asyncio.Task[None]] = set()
        self._faults: asyncio.Queue[Exception] = asyncio.Queue()

    def send(self, work: Callable[[], T], done: Callable[[T], object], failed: _Failed | None = None) -> None:
        """`done` or `failed` is called on the event loop. Without `failed`, a Failure is a fault."""
        task = asyncio.create_task(self._carry_out(work, done, failed))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def settle(self, within: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=within)

    async def watch(self) -> None:
        """Raises any fault. Once it is cancelled, answers still to come are dropped."""
        try:
            raise await self._faults.get()
        finally:
            for task in self._tasks:
                task.cancel()

    async def _carry_out(
        self, work: Callable[[], T], done: Callable[[T], object], failed: _Failed | None
    ) -> None:
        try:
            done(await asyncio.to_thread(work))
        except Exception as fault:
            if failed and isinstance(fault, Failure):
                failed(str(fault))
            else:
                self._faults.put_nowait(fault)
        self._redraw()
