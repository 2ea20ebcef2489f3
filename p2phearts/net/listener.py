"""A peer's own port: accepting connections, and taking each through its handshake."""

import asyncio
import errno
import os
import secrets
import socket
from collections.abc import Callable

from p2phearts.crypto.signing import Signer
from p2phearts.tasks import Tasks
from p2phearts.wire.codec import Malformed
from p2phearts.wire.discovery import Advert
from p2phearts.wire.fields import PROTOCOL_VERSION
from p2phearts.wire.handshake import Hello, Identify

from . import tls
from .connection import Connection
from .errors import BROKEN_LINK, NetworkError, TurnedAway
from .frames import Frames
from .handshake import HANDSHAKE_SECONDS, expect, is_identified
from .interfaces import confine
from .passphrase import Guard
from .strangers import Strangers

_ACCEPTS_AT_ONCE = 8
"""Far fewer than the strangers allowed, so that each has some turns of the loop before it is pushed out."""
_BACKLOG = 512


def bind(interface: str | None, port: int, *, or_any: bool) -> socket.socket:
    try:
        listening = socket.create_server((interface or "", port))
    except OSError as error:
        if or_any:
            return bind(interface, 0, or_any=False)
        if error.errno == errno.EADDRINUSE:
            raise NetworkError(f"Port {port} is in use. Choose another, or leave out --port.") from error
        raise NetworkError(f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}.") from error
    if interface:
        confine(listening, interface)
    return listening


class Listener:
    def __init__(
        self,
        signer: Signer,
        table: bytes,
        passphrase: str | None,
        tasks: Tasks,
        on_link: Callable[[bytes, Frames, bool], None],
        nonce: Callable[[], bytes] = lambda: secrets.token_bytes(32),
    ) -> None:
        """`on_link` gets the dialler's key, the connection, and whether it knew the passphrase."""
        self._me = signer.key
        self._table = table
        self._context = tls.listening_context(signer)
        self._guard = Guard(passphrase, table, signer.key) if passphrase else None
        self._tasks = tasks
        self._on_link = on_link
        self._nonce = nonce
        self.advert: Advert | None = None
        self.strangers = Strangers()

    async def serve(self, listening: socket.socket) -> None:
        server = await asyncio.get_running_loop().create_server(
            lambda: Connection(self._context, self._accept), sock=listening, backlog=_ACCEPTS_AT_ONCE
        )
        listening.listen(_BACKLOG)
        try:
            await asyncio.Event().wait()
        finally:
            server.close()

    def _accept(self, connection: Connection) -> None:
        frames = Frames(connection)
        self.strangers.add(frames, connection.host)
        self._tasks.start(self._greet(frames, connection.host))

    async def _greet(self, frames: Frames, host: str) -> None:
        linked = False
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                linked = await self._shake_hands(frames, host)
                if not linked:
                    await frames.close()
        except (*BROKEN_LINK, TurnedAway):
            pass
        finally:
            if not linked:
                self.strangers.discard(frames)
                frames.abort()

    async def _shake_hands(self, frames: Frames, host: str) -> bool:
        await frames.connection.secure()
        self.strangers.advance(frames, "secured")
        hello = Hello(PROTOCOL_VERSION, self._table, self._nonce(), self.advert)
        frames.write(hello)
        identify = await expect(frames, Identify)
        if not is_identified(identify, hello, self._me):
            raise Malformed("a dialler that does not hold its key")
        if identify.spake and not (
            self._guard and await self._guard.examine(frames, host, identify.key, identify.spake)
        ):
            return False
        self.strangers.advance(frames, "identified")
        self._on_link(identify.key, frames, identify.spake is not None)
        return True
