"""What a seat publishes at each step of a deal. Points and scalars are 32 bytes each, end to end."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from p2phearts.engine import MoonChoice

from .codec import Tagged
from .fields import Box, Bytes32, Digest, SeatNumber

Slot: TypeAlias = Annotated[int, Meta(ge=0, le=12)]
"""A place among the seat's own thirteen."""


class Commit(Tagged, frozen=True):
    digest: Digest


class Reveal(Tagged, frozen=True):
    nonce: Bytes32
    key: Bytes32
    proof: bytes
    sealing_key: Bytes32


class Shuffle(Tagged, frozen=True):
    deck: bytes


class Prove(Tagged, frozen=True):
    proof: bytes


class Escrow(Tagged, frozen=True):
    """One part for each other seat, in seat order."""

    points: bytes
    boxes: tuple[Box, Box, Box]


class Share(Tagged, frozen=True):
    shares: bytes
    proof: bytes


class Complain(Tagged, frozen=True):
    """In place of a Share: the seat's secret x, so that all can open the part that `against` sent it."""

    secret: Bytes32
    against: SeatNumber


class Choose(Tagged, frozen=True):
    slots: tuple[Slot, Slot, Slot]


class Pass(Tagged, frozen=True):
    cards: bytes
    proof: bytes


class Ready(Tagged, frozen=True):
    """The first two fields are empty on a hold hand. `proof` is empty when the shooter opens."""

    cards: bytes
    shuffle_proof: bytes
    has_two: bool
    proof: bytes


class Play(Tagged, frozen=True):
    slot: Slot
    card: Annotated[int, Meta(ge=0, le=51)]
    proof: bytes


class Moon(Tagged, frozen=True):
    choice: MoonChoice


Step: TypeAlias = (
    Commit | Reveal | Shuffle | Prove | Escrow | Share | Complain | Choose | Pass | Ready | Play | Moon
)
