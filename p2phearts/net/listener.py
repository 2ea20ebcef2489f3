"""Taking each caller at a peer's own port through its handshake."""

import asyncio
import secrets
import socket
from collections.abc import Callable
from contextlib import aclosing
from functools import partial

from p2phearts.crypto.signing import Signer
from p2phearts.system.accepting import Caller, callers
from p2phearts.tasks import Tasks
from p2phearts.wire.codec import Malformed
from p2phearts.wire.discovery import Advert
from p2phearts.wire.fields import PROTOCOL_VERSION
from p2phearts.wire.handshake import Hello, Identify

from . import tls
from .connection import Connection
from .errors import BROKEN_LINK, TurnedAway
from .frames import Frames
from .handshake import HANDSHAKE_SECONDS, expect, is_identified
from .passphrase import Guard
from .strangers import Strangers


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

    async def serve(
        self, listening: socket.socket, failed: Callable[[OSError], None] = lambda error: None
    ) -> None:
        """`failed` hears why a caller could not be accepted. The port stays open whatever it was."""
        async with aclosing(callers(listening, failed)) as coming:
            async for caller in coming:
                self._tasks.start(self._greet(caller))

    async def _greet(self, caller: Caller) -> None:
        try:
            frames = Frames(await caller.connect(partial(Connection, self._context, caller.early)))
        except OSError:
            return
        self.strangers.add(frames, caller.host)
        linked = False
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                linked = await self._shake_hands(frames, caller.host)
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
