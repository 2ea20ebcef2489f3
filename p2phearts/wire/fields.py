"""The small types that messages are made of, each with its bounds."""

from ipaddress import IPv4Address
from typing import Annotated, TypeAlias

from msgspec import Meta

from p2phearts.text import LONGEST_NAME, LONGEST_TABLE_NAME

from .codec import Value

PROTOCOL_VERSION = 3
MOST_SPECTATORS = 16
MOST_ADDRESSES = 8

Bytes32: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=32)]
Key: TypeAlias = Bytes32
"""A peer's Ed25519 public key for one table. It is the peer's identity."""
Digest: TypeAlias = Bytes32
TableId: TypeAlias = Annotated[bytes, Meta(min_length=16, max_length=16)]
Signature: TypeAlias = Annotated[bytes, Meta(min_length=64, max_length=64)]
Box: TypeAlias = Annotated[bytes, Meta(min_length=80, max_length=80)]
"""32 secret bytes, sealed to one key."""

SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**62)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
TableName: TypeAlias = Annotated[str, Meta(min_length=1, max_length=LONGEST_TABLE_NAME)]
Reason: TypeAlias = Annotated[str, Meta(max_length=200)]
Port: TypeAlias = Annotated[int, Meta(ge=1, le=65535)]


class Address(Value, frozen=True):
    host: str
    """Dotted IPv4. Never a name, so that no peer can make another look one up."""
    port: Port

    def __post_init__(self) -> None:
        IPv4Address(self.host)


Addresses: TypeAlias = Annotated[tuple[Address, ...], Meta(max_length=MOST_ADDRESSES)]
