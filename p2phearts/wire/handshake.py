"""The first frames on a link, inside TLS."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from .codec import Decoder, Tagged
from .discovery import Advert
from .fields import Bytes32, Count, Key, Signature, TableId
from .messages import Refuse

Spake: TypeAlias = Annotated[bytes, Meta(min_length=33, max_length=33)]


class Hello(Tagged, frozen=True):
    """From the listener. In every version of the protocol it is a map with `version` in it."""

    version: Count
    table: TableId
    nonce: Bytes32
    advert: Advert | None


class Identify(Tagged, frozen=True):
    """From the dialler: its key, and a signature on the table, the listener's key and the nonce."""

    version: Count
    key: Key
    signature: Signature
    spake: Spake | None
    """Present when the dialler wants to be let in by passphrase."""


class Exchange(Tagged, frozen=True):
    spake: Spake


class Confirm(Tagged, frozen=True):
    """Shows that the sender has the same passphrase. The dialler goes first."""

    mac: Bytes32


Handshake: TypeAlias = Hello | Identify | Exchange | Confirm | Refuse
decode_handshake: Decoder[Handshake] = Decoder(Handshake)
