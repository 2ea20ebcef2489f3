"""What a peer says of its table to anyone on the network, and the datagrams that carry it."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from p2phearts.text import require_clean

from .codec import LARGEST_DATAGRAM, Decoder, Tagged, Value
from .fields import Count, Key, Name, Port, TableId, TableName


class Advert(Value, frozen=True):
    """It comes in the handshake, so a table is listed only while it can really be reached."""

    name: TableName
    dealer: Key
    dealer_name: Name
    free: Annotated[int, Meta(ge=0, le=4)]
    rules: Name
    to: Annotated[int, Meta(ge=1, le=1000)]
    playing: bool
    locked: bool

    def __post_init__(self) -> None:
        require_clean(self.name, self.dealer_name, self.rules)


class Seek(Tagged, frozen=True):
    """Asks every peer that hears it for its Beacon."""

    padding: bytes
    """It makes the question longer than the answer, so that a forged sender gains nothing."""


class Beacon(Tagged, frozen=True):
    version: Count
    table: TableId
    key: Key
    port: Port


Datagram: TypeAlias = Seek | Beacon
decode_datagram: Decoder[Datagram] = Decoder(Datagram, largest=LARGEST_DATAGRAM)
