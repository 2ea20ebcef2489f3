"""Finding tables by subnet broadcast, for networks that drop multicast."""

import asyncio
import errno
import socket
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from p2phearts.system import sockets
from p2phearts.tasks import race
from p2phearts.wire.codec import LARGEST_DATAGRAM, Malformed, encode
from p2phearts.wire.discovery import Beacon, Datagram, Seek, decode_datagram

from .interfaces import Adapter

SEEK_PORT = 47473

_SEEK = Seek(bytes(128))
"""Padded to be longer than its answer, so that forging its sender amplifies nothing."""
_ANSWERS_A_SECOND = 50
_REST_SECONDS = 0.25


@contextmanager
def _bound(host: str, port: int, device: str | None = None) -> Iterator[socket.socket]:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        sock.setblocking(False)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        if port:
            sockets.share_port(sock)
        if device:
            sockets.keep_to_device(sock, device)
        sock.bind((host, port))
        yield sock


async def _next_datagram(sock: socket.socket) -> tuple[Datagram, tuple[str, int]]:
    """No error ends the reading. What cannot be read in time is dropped by the system, and never queued."""
    while True:
        await asyncio.sleep(
            0
        )  # The read does not wait while there is more, and a flood must not hold the loop.
        try:
            raw, sender = await asyncio.get_running_loop().sock_recvfrom(sock, LARGEST_DATAGRAM + 1)
            return decode_datagram(raw), sender
        except (Malformed, ConnectionError):
            pass  # Windows reports here that an earlier answer found its port closed.
        except OSError as error:
            # Windows raises for a datagram that is too long, where others cut it. Anything else may last.
            if error.errno != errno.EMSGSIZE:
                await asyncio.sleep(_REST_SECONDS)


async def answer(beacons: Callable[[], Iterable[Beacon]], confined: Adapter | None) -> None:
    """Gives each question the beacons that there then are. Raises OSError if it cannot have the port."""
    loop = asyncio.get_running_loop()
    second, answered = 0, 0
    host = sockets.hearing_address(confined.interface) if confined else ""
    with _bound(host, SEEK_PORT, confined.name if confined else None) as sock:
        while True:
            datagram, sender = await _next_datagram(sock)
            if isinstance(datagram, Seek) and len(datagram.padding) >= len(_SEEK.padding):
                if (now := int(loop.time())) != second:
                    second, answered = now, 0
                answered += 1
                for beacon in beacons() if answered <= _ANSWERS_A_SECOND else ():
                    with suppress(OSError):
                        sock.sendto(encode(beacon), sender)


async def seek(
    adapter: Adapter,
    found: Callable[[Beacon, str], None],
    pause: Callable[[], Awaitable[object]],
) -> None:
    """Asks on one interface after each pause, and listens meanwhile. It ends only by raising OSError."""

    async def listen() -> None:
        while True:
            datagram, (host, _) = await _next_datagram(sock)
            if isinstance(datagram, Beacon):
                found(datagram, host)

    async def ask() -> None:
        while True:
            # 255.255.255.255 would need a default route.
            sock.sendto(encode(_SEEK), (str(adapter.interface.network.broadcast_address), SEEK_PORT))
            await pause()

    with _bound(adapter.host, 0) as sock:
        await race(listen(), ask())


def refusal(host: str, interface: str | None) -> OSError | None:
    """Why nothing can be sent there. Linux says when its firewall drops a datagram, but not a call."""
    try:
        with _bound(interface or "", 0) as sock:
            sock.sendto(encode(_SEEK), (host, SEEK_PORT))
    except OSError as error:
        return error
    return None


def can_broadcast(adapters: Sequence[Adapter]) -> list[Adapter]:
    """A point-to-point link, as a VPN makes, has no broadcast address."""
    return [adapter for adapter in adapters if adapter.interface.network.prefixlen <= 30]
