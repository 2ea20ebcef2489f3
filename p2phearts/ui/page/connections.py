"""Counting the server's connections, so that callers cannot use up the program's handles."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import cast

from . import guards

ACCEPTS_AT_ONCE = 8
"""asyncio accepts a whole backlog before it tells of any, so it is given a smaller one than the system."""
_BACKLOG = 128


@asynccontextmanager
async def accepting(
    listening: socket.socket, handler: Callable[[], asyncio.Protocol]
) -> AsyncIterator[Callable[[], None]]:
    """It gives a way to take no more callers. At the end it cuts off any that are left."""
    connections = _Connections()
    server = await asyncio.get_running_loop().create_server(
        lambda: _Counted(handler(), connections), sock=listening, backlog=ACCEPTS_AT_ONCE
    )

    def stop() -> None:
        connections.stopped = True
        server.close()

    try:
        listening.listen(_BACKLOG)
        yield stop
    finally:
        stop()
        # One whose caller has stopped reading would otherwise wait for ever to send the rest.
        for transport in list(connections.hosts):
            transport.abort()


class _Connections:
    def __init__(self) -> None:
        self.hosts: dict[asyncio.Transport, str] = {}
        """The oldest first."""
        self.stopped = False

    def add(self, transport: asyncio.Transport) -> None:
        # macOS gives no address for a caller that has gone already.
        self.hosts[transport] = (transport.get_extra_info("peername") or ("",))[0]
        extra = guards.to_drop([(host, each) for each, host in self.hosts.items()])
        if extra := transport if self.stopped else extra:
            del self.hosts[extra]
            extra.abort()


class _Counted(asyncio.Protocol):
    """aiohttp's own list lacks a connection that is closing, however long that takes."""

    def __init__(self, handler: asyncio.Protocol, connections: _Connections) -> None:
        self._handler = handler
        self._connections = connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._handler.connection_made(transport)
        self._connections.add(self._transport)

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
