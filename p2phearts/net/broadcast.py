"""Finding tables by subnet broadcast, for networks that drop multicast."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from ipaddress import IPv4Interface

import asyncio_dgram

from p2phearts.wire.codec import Malformed, encode
from p2phearts.wire.discovery import Beacon, Datagram, Seek, decode_datagram

from .interfaces import confine

SEEK_PORT = 47473

_SEEK = Seek(bytes(128))
"""Padded to be longer than its answer, so that forging its sender amplifies nothing."""
_ANSWERS_A_SECOND = 50


def answering_address(confined: IPv4Interface | None) -> str:
    """Only Windows gives broadcasts to a socket that is bound to the interface's own address."""
    if confined is None:
        return ""
    return str(confined.ip if sys.platform == "win32" else confined.network.broadcast_address)


@asynccontextmanager
async def _bound(
    host: str, port: int, only: IPv4Interface | None = None
) -> AsyncIterator[asyncio_dgram.aio.DatagramServer]:
    sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        if port:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if sys.platform == "darwin":
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        if only:
            confine(sock, str(only.ip))
        sock.bind((host, port))
        stream = await asyncio_dgram.from_socket(sock)
    except BaseException:
        sock.close()
        raise
    assert isinstance(stream, asyncio_dgram.aio.DatagramServer)
    try:
        yield stream
    finally:
        stream.close()


async def _datagrams(
    stream: asyncio_dgram.aio.DatagramServer,
) -> AsyncIterator[tuple[Datagram, tuple[str, int]]]:
    while True:
        # An error here belongs to an earlier send, such as one on an interface that is down.
        with suppress(Malformed, OSError):
            raw, sender = await stream.recv()
            assert isinstance(sender, tuple)
            yield decode_datagram(raw), (sender[0], sender[1])


async def answer(beacon: Beacon, confined: IPv4Interface | None) -> None:
    loop = asyncio.get_running_loop()
    second, answered = 0, 0
    async with _bound(answering_address(confined), SEEK_PORT, confined) as stream:
        async for datagram, sender in _datagrams(stream):
            if isinstance(datagram, Seek) and len(datagram.padding) >= len(_SEEK.padding):
                if (now := int(loop.time())) != second:
                    second, answered = now, 0
                answered += 1
                if answered <= _ANSWERS_A_SECOND:
                    with suppress(OSError):
                        await stream.send(encode(beacon), sender)


async def seek(interface: IPv4Interface, found: Callable[[Beacon, str], None], seconds: float) -> None:
    """Asks once on one interface, and listens for so long. 255.255.255.255 would need a default route."""
    async with _bound(str(interface.ip), 0) as stream:
        await stream.send(encode(_SEEK), (str(interface.network.broadcast_address), SEEK_PORT))
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                async for datagram, (host, _) in _datagrams(stream):
                    if isinstance(datagram, Beacon):
                        found(datagram, host)


def can_broadcast(interfaces: Sequence[IPv4Interface]) -> list[IPv4Interface]:
    """A point-to-point link, as a VPN makes, has no broadcast address."""
    return [interface for interface in interfaces if interface.network.prefixlen <= 30]
