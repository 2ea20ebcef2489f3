"""Taking a TCP port, and accepting its callers whatever goes wrong.

asyncio's own server logs a traceback when handles run out, and shakes hands with callers who have long gone.
"""

import asyncio
import errno
import socket
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from p2phearts.system import sockets

from .errors import NetworkError
from .interfaces import adapters, confine
from .trouble import OUT_OF_HANDLES

_BACKLOG = 512
_EARLY_BYTES = 4096
_ACCEPTS_AT_ONCE = 8
"""Far fewer than the strangers allowed, so that each has some turns of the loop before it is pushed out."""
_SWEEP = 64
"""Callers who have gone cost little, so more of them are cleared from the queue in one turn."""
_REST_SECONDS = 0.25
"""A port stays readable while a caller cannot be accepted, so trying again at once would spin."""

P = TypeVar("P", bound=asyncio.BaseProtocol)


class PortInUse(NetworkError):
    def __init__(self, port: int) -> None:
        super().__init__(f"Port {port} is in use. Choose another, or leave out --port.")


def bind(interface: str | None, port: int, *, or_any: bool) -> socket.socket:
    sockets.allow_more_files()
    try:
        return _listen(interface, port)
    except OSError as error:
        if sockets.is_out_of_handles(error):
            raise NetworkError(OUT_OF_HANDLES) from error
        if or_any:
            return bind(interface, 0, or_any=False)
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(port) from error
        if sockets.is_forbidden(error) and port:
            why = f"{sockets.why_port_is_forbidden(port)}. Choose another, or leave out --port"
        else:
            why = error.strerror or str(error)
        raise NetworkError(f"Cannot listen on {f'port {port}' if port else 'any port'}: {why}.") from error


def _listen(interface: str | None, port: int) -> socket.socket:
    if port and sockets.ADDRESSES_SHADOW_EACH_OTHER:
        for host in [""] if interface else [adapter.host for adapter in adapters()]:
            _require_free(host, port)
    listening = sockets.stream_socket()
    try:
        listening.bind((interface or "", port))
        if interface:
            confine(listening, interface)
        listening.listen(_BACKLOG)
    except BaseException:
        listening.close()
        raise
    return listening


def _require_free(host: str, port: int) -> None:
    with sockets.stream_socket() as trial:
        try:
            trial.bind((host, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise


@dataclass(frozen=True, slots=True)
class Caller:
    sock: socket.socket
    host: str
    early: bytes
    """What it has sent so far."""

    async def connect(self, protocol: Callable[[], P]) -> P:
        """Raises OSError, as macOS does for one that has been reset meanwhile."""
        try:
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
            except ConnectionError:
                continue
            except OSError as error:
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
