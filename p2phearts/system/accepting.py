"""Accepting a port's callers whatever goes wrong.

asyncio's own server logs a traceback when handles run out or a caller resets at the wrong moment, and shakes
hands with callers who have long gone.
"""

import asyncio
import errno
import socket
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

_EARLY_BYTES = 4096
_ACCEPTS_AT_ONCE = 8
"""Far fewer than any server allows, so that each has some turns of the loop before it is pushed out."""
_SWEEP = 64
"""Callers who have gone cost little, so more of them are cleared from the queue in one turn."""
_REST_SECONDS = 0.25
"""A port stays readable while a caller cannot be accepted, so trying again at once would spin."""
_OF_ONE_CALLER = (errno.ENOTCONN, errno.EPROTO, errno.EHOSTDOWN, errno.EHOSTUNREACH, errno.ETIMEDOUT)
"""To rest after these would let a pest keep everyone else waiting in the queue."""

P = TypeVar("P", bound=asyncio.BaseProtocol)


@dataclass(frozen=True, slots=True)
class Caller:
    sock: socket.socket
    host: str
    early: bytes
    """What it has sent so far."""

    async def connect(self, protocol: Callable[[], P]) -> P:
        """Raises OSError, as macOS does for one that has been reset meanwhile."""
        try:
            # asyncio does this only for a socket that names its protocol, and on Windows none does.
            self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return (await asyncio.get_running_loop().connect_accepted_socket(protocol, self.sock))[1]
        except OSError:
            self.sock.close()
            raise


async def callers(
    listening: socket.socket, failed: Callable[[OSError], None]
) -> AsyncGenerator[Caller, None]:
    """Those who are still there. After a cut, a busy computer's queue is full of calls that were given up."""
    listening.setblocking(False)
    while True:
        await _readable(listening)
        accepted = 0
        for _ in range(_SWEEP):
            try:
                sock, address = listening.accept()
            except BlockingIOError:
                break
            except OSError as error:
                if isinstance(error, ConnectionError) or error.errno in _OF_ONE_CALLER:
                    continue
                failed(error)
                await asyncio.sleep(_REST_SECONDS)
                break
            if (early := _sent_so_far(sock)) is None:
                sock.close()
                continue
            yield Caller(sock, address[0] if address else "", early)  # macOS may have lost it.
            if (accepted := accepted + 1) == _ACCEPTS_AT_ONCE:
                break


def _sent_so_far(sock: socket.socket) -> bytes | None:
    """None if the caller has hung up."""
    early = b""
    with suppress(OSError):
        sock.setblocking(False)
        try:
            early = sock.recv(_EARLY_BYTES)
            if early and sock.recv(1, socket.MSG_PEEK):
                return early
        except BlockingIOError:
            return early
    return None


async def _readable(sock: socket.socket) -> None:
    loop, ready, number = asyncio.get_running_loop(), asyncio.Event(), sock.fileno()
    loop.add_reader(number, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(number)
