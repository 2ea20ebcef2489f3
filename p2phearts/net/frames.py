"""A connection that carries frames: four bytes of length, then that much msgpack."""

from p2phearts.wire.codec import LARGEST_FRAME, Malformed, encode

from .connection import Connection

LARGEST_QUEUE = 1024 * 1024
"""Bytes waiting for one link. A slower reader is dropped, and catches up when it dials again."""


class Frames:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    async def read(self) -> bytes:
        """The next frame's payload. An empty one is only a sign of life."""
        length = int.from_bytes(await self.connection.read_exactly(4))
        if length > LARGEST_FRAME:
            raise Malformed(f"a frame of {length} bytes")
        return await self.connection.read_exactly(length)

    def write(self, message: object | None) -> None:
        """Sends a message, or an empty frame for None."""
        if self.connection.queued > LARGEST_QUEUE:
            self.abort()
            return
        payload = b"" if message is None else encode(message)
        self.connection.write(len(payload).to_bytes(4) + payload)

    def abort(self) -> None:
        self.connection.abort()

    async def close(self) -> None:
        """Gives what has been written a moment to arrive."""
        await self.connection.close()
