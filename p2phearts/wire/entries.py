"""The signed entries of a peer's chain, and the bodies that they carry."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from .codec import Decoder, Tagged, Value
from .fields import Box, Bytes32, Count, Digest, Key, SeatNumber, Signature
from .steps import Step

LARGEST_BODY = 8 * 1024


class Entry(Tagged, frozen=True):
    sitting: Digest
    author: Key
    number: Annotated[int, Meta(ge=1, le=2**32)]
    previous: Digest
    """The hash of the author's entry before; for the first, the sitting's id."""
    body: Annotated[bytes, Meta(max_length=LARGEST_BODY)]
    signature: Signature


class Fork(Tagged, frozen=True):
    """Two entries of one author that cannot both be in one chain."""

    first: Entry
    second: Entry


class Head(Value, frozen=True):
    """The last entry of a chain. An empty chain has number 0 and the sitting's id."""

    number: Count
    hash: Digest


Heads: TypeAlias = Annotated[tuple[Head, ...], Meta(max_length=4)]
"""One for each person of a sitting, in seat order."""


class Move(Tagged, frozen=True):
    hand: Count
    seat: SeatNumber
    after: Digest
    """The digest of the last finished step or play. The move is judged against that state alone."""
    step: Step


class Go(Tagged, frozen=True):
    """The dealer has pressed Deal."""

    hand: Count


class Open(Tagged, frozen=True):
    """The seat's secret x for a hand that is scored."""

    hand: Count
    seat: SeatNumber
    secret: Bytes32


class Release(Tagged, frozen=True):
    """The escrow part that `seat` holds of the key of seat `of`, sealed to that seat's new runner."""

    seat: SeatNumber
    of: SeatNumber
    box: Box


class Lost(Tagged, frozen=True):
    """The seat's new runner cannot make its key from what it was given."""

    seat: SeatNumber


class Handover(Value, frozen=True):
    seat: SeatNumber
    to: Key
    box: Box


class Leave(Tagged, frozen=True):
    """The author's last entry in this sitting, with its keys for the deal under way."""

    deal: Digest
    keys: Annotated[tuple[Handover, ...], Meta(max_length=4)]


Body: TypeAlias = Move | Go | Open | Release | Lost | Leave
decode_body: Decoder[Body] = Decoder(Body)
