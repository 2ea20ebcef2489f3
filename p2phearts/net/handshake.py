"""Opening a link: TLS, the listener's Hello, and the dialler's proof of its own key."""

import asyncio
from dataclasses import dataclass
from typing import TypeVar

from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import is_key, is_signed
from p2phearts.wire.codec import Malformed, unpack
from p2phearts.wire.fields import PROTOCOL_VERSION, Address
from p2phearts.wire.handshake import Hello, Identify, decode_handshake
from p2phearts.wire.messages import Refuse

from . import tls
from .connection import Connection
from .errors import TurnedAway
from .frames import Frames

HANDSHAKE_SECONDS = 10.0

T = TypeVar("T")


class OtherVersion(TurnedAway):
    def __init__(self, theirs: int) -> None:
        who = "You need" if theirs > PROTOCOL_VERSION else "Its players need"
        super().__init__(
            f"That table speaks protocol version {theirs}, and this program version {PROTOCOL_VERSION}. "
            f"{who} to upgrade p2phearts."
        )


@dataclass(frozen=True, slots=True)
class Answered:
    """A listener that has said Hello. It does not yet know who called."""

    address: Address
    key: bytes
    hello: Hello
    frames: Frames


async def call(address: Address, interface: str | None, connect_seconds: float | None = None) -> Answered:
    """`connect_seconds` limits only the wait for the other computer, and not that for its program."""
    async with asyncio.timeout(connect_seconds):
        _, connection = await asyncio.get_running_loop().create_connection(
            lambda: Connection(tls.dialling_context()),
            address.host,
            address.port,
            local_addr=(interface, 0) if interface else None,
        )
    frames = Frames(connection)
    try:
        await connection.secure()
        key = tls.key_of(connection.certificate)
        return Answered(address, key, await expect(frames, Hello), frames)
    except BaseException:
        frames.abort()
        raise


async def expect(frames: Frames, kind: type[T]) -> T:
    raw = await frames.read()
    # The version is read before anything else, since another version's frames may have any shape.
    unpacked = unpack(raw)
    version = unpacked.get("version") if isinstance(unpacked, dict) else None
    if type(version) is int and version != PROTOCOL_VERSION:
        raise OtherVersion(version)
    message = decode_handshake(raw)
    if isinstance(message, Refuse):
        raise TurnedAway(message.why)
    if not isinstance(message, kind):
        raise Malformed("a handshake out of order")
    return message


def challenge(hello: Hello, listener: bytes) -> bytes:
    """What the dialler signs. It names the listener, so it is no use at any other peer."""
    return digest("link", hello.table, listener, hello.nonce)


def is_identified(identify: Identify, hello: Hello, listener: bytes) -> bool:
    key = identify.key
    return key != listener and is_key(key) and is_signed(key, challenge(hello, listener), identify.signature)
