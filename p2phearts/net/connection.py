"""One TLS connection, with small buffers.

asyncio's own TLS layer takes up to a megabyte for each connection, which strangers could multiply, and its
`start_tls` loses the transport if the connection ends at the wrong moment.
"""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

_CHUNK = 16 * 1024
_PARTING_SECONDS = 1.0

T = TypeVar("T")


class Connection(asyncio.BufferedProtocol):
    _transport: asyncio.Transport

    def __init__(self, context: ssl.SSLContext, early: bytes = b"") -> None:
        """`early` is what has already been read from the socket."""
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._incoming.write(early)
        listening = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=listening)
        self._chunk = memoryview(bytearray(_CHUNK))
        self._stirred, self._lost = asyncio.Event(), asyncio.Event()
        self._writable = True

    @property
    def host(self) -> str:
        """The other end's address, or nothing if it had gone before it was accepted."""
        return str((self._transport.get_extra_info("peername") or ("",))[0])

    @property
    def certificate(self) -> bytes:
        return self._tls.getpeercert(binary_form=True) or b""

    @property
    def queued(self) -> int:
        """Bytes that have been written and that the system has not yet taken."""
        return self._transport.get_write_buffer_size()

    async def secure(self) -> None:
        await self._when_possible(self._tls.do_handshake)

    async def read_exactly(self, size: int) -> bytes:
        """Raises EOFError or OSError once the connection has ended and all that arrived has been read."""
        data = bytearray()
        while len(data) < size:
            part = await self._when_possible(partial(self._tls.read, size - len(data)))
            if not part:
                raise EOFError
            data += part
        return bytes(data)

    def write(self, data: bytes) -> None:
        """It never raises: whoever reads finds out that the connection has ended."""
        try:
            self._tls.write(data)
        except ssl.SSLError:
            self.abort()
        self._flush()

    def abort(self) -> None:
        # A transport that closed with bytes still to send forgets its loop, and then cannot be aborted.
        if not self._lost.is_set():
            self._transport.abort()

    async def close(self) -> None:
        """Lets the other end hang up first, since a reset could overtake what has been written."""
        self._writable = False
        try:
            with suppress(OSError):
                self._transport.write_eof()
                async with asyncio.timeout(_PARTING_SECONDS):
                    await self._lost.wait()
        finally:
            self.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._chunk

    def buffer_updated(self, nbytes: int) -> None:
        self._incoming.write(self._chunk[:nbytes])
        if self._incoming.pending >= _CHUNK:
            self._transport.pause_reading()
        self._stirred.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost.set()
        self._stirred.set()

    async def _when_possible(self, step: Callable[[], T]) -> T:
        while True:
            try:
                return step()
            except ssl.SSLWantReadError:
                pass
            finally:
                self._flush()
            if self._lost.is_set():
                raise EOFError
            self._stirred.clear()
            self._transport.resume_reading()
            await self._stirred.wait()

    def _flush(self) -> None:
        data = self._outgoing.read()
        if data and self._writable and not self._transport.is_closing():
            self._transport.write(data)
