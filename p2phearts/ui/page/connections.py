"""Counting the server's connections, so that callers cannot use up the program's handles."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from typing import cast

from p2phearts import tasks
from p2phearts.system.accepting import Caller, callers
from p2phearts.system.sockets import OUT_OF_HANDLES, is_out_of_handles

from . import guards


@asynccontextmanager
async def accepting(
    listening: socket.socket, handler: Callable[[], asyncio.Protocol], hindered: Callable[[str], None]
) -> AsyncIterator[Callable[[], Awaitable[None]]]:
    """It gives a way to take no more callers. At the end it cuts off any that are left."""
    connections, has_told = _Connections(), False

    def failed(error: OSError) -> None:
        nonlocal has_told
        if is_out_of_handles(error) and not has_told:
            has_told = True
            hindered(OUT_OF_HANDLES)

    async def accept() -> None:
        async with aclosing(callers(listening, failed)) as coming:
            async for caller in coming:
                with suppress(OSError):
                    await caller.connect(partial(_Counted, handler(), connections, caller))

    async def stop() -> None:
        with listening:
            await tasks.stop(task)

    task = asyncio.create_task(accept())
    try:
        yield stop
    finally:
        try:
            await stop()
        finally:
            # One whose caller has stopped reading would otherwise wait for ever to send the rest.
            for transport in list(connections.hosts):
                transport.abort()


class _Connections:
    def __init__(self) -> None:
        self.hosts: dict[asyncio.Transport, str] = {}
        """The oldest first."""

    def add(self, transport: asyncio.Transport, host: str) -> None:
        self.hosts[transport] = host
        if extra := guards.to_drop([(host, each) for each, host in self.hosts.items()]):
            del self.hosts[extra]
            extra.abort()


class _Counted(asyncio.Protocol):
    """aiohttp's own list lacks a connection that is closing, however long that takes."""

    def __init__(self, handler: asyncio.Protocol, connections: _Connections, caller: Caller) -> None:
        self._handler = handler
        self._caller = caller
        self._connections = connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._handler.connection_made(transport)
        self._connections.add(self._transport, self._caller.host)
        if self._caller.early and not transport.is_closing():
            self._handler.data_received(self._caller.early)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.hosts.pop(self._transport, None)
        self._handler.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._handler.data_received(data)

    def eof_received(self) -> bool | None:
        return self._handler.eof_received()

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()
