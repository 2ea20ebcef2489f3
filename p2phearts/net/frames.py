"""A connection that carries frames: four bytes of length, then that much msgpack."""

import asyncio
from contextlib import suppress

from p2phearts.wire.codec import LARGEST_FRAME, Malformed, encode

from .errors import BROKEN_LINK

LARGEST_QUEUE = 1024 * 1024
"""Bytes waiting for one link. A slower reader is dropped, and catches up when it dials again."""
_FLUSH_SECONDS = 1.0


class Frames:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self.writer = writer

    async def read(self) -> bytes:
        """The next frame's payload. An empty one is only a sign of life."""
        length = int.from_bytes(await self._reader.readexactly(4))
        if length > LARGEST_FRAME:
            raise Malformed(f"a frame of {length} bytes")
        return await self._reader.readexactly(length)

    def write(self, message: object | None) -> None:
        """Sends a message, or an empty frame for None."""
        transport = self.writer.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > LARGEST_QUEUE:
            self.abort()
            return
        payload = b"" if message is None else encode(message)
        self.writer.write(len(payload).to_bytes(4) + payload)

    def abort(self) -> None:
        self.writer.transport.abort()

    async def close(self) -> None:
        """Gives what has been written a moment to arrive."""
        try:
            with suppress(*BROKEN_LINK):
                async with asyncio.timeout(_FLUSH_SECONDS):
                    self.writer.close()
                    await self.writer.wait_closed()
        finally:
            self.abort()
