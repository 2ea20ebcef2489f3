"""A session that runs in a task of its own, so that others can listen in on it and add to what it tells."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import TypeVar

from p2phearts.api.events import Event
from p2phearts.client.services import Session
from p2phearts.tasks import race, stop

T = TypeVar("T")


class Relay:
    def __init__(self) -> None:
        self._told: asyncio.Queue[Event | Exception | None] = asyncio.Queue()
        self._running: asyncio.Task[None] | None = None

    def follow(self, session: Session, heard: Callable[[Event], object]) -> None:
        """Starts it. `heard` gets each event, and calls `tell` with what is to be passed on."""
        self._running = asyncio.create_task(self._run(session, heard))

    def tell(self, told: Event | Exception | None) -> None:
        """None ends the events, and an error is raised from them."""
        self._told.put_nowait(told)

    async def events(self) -> AsyncGenerator[Event, None]:
        try:
            while (told := await self._told.get()) is not None:
                if isinstance(told, Exception):
                    raise told
                yield told
        finally:
            await self.close()

    async def unless_it_fails(self, awaited: Awaitable[T]) -> T:
        """For a session that nobody follows yet, and whose failure would otherwise go unheard."""

        async def failure() -> T:
            while not isinstance(told := await self._told.get(), Exception):
                pass
            raise told

        return await race(awaited, failure())

    async def close(self) -> None:
        if self._running:
            await stop(self._running)

    @property
    def running(self) -> asyncio.Task[None] | None:
        return self._running if self._running and not self._running.done() else None

    async def _run(self, session: Session, heard: Callable[[Event], object]) -> None:
        try:
            async with aclosing(session.events()) as events:
                async for event in events:
                    heard(event)
        except Exception as error:
            self.tell(error)
        else:
            self.tell(None)
