"""What has been added to protocol 3. It is sent only to a peer that has shown that it knows of it.

protocol/additions.md says how, and what each of these means.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta

from .codec import Tagged, Value
from .entries import Entry
from .fields import Count, Digest, Key, SeatNumber
from .sittings import Person

MOST_MOTIONS = 4
MOST_REMOVED = 32
MOST_HOSTS = 4
MOST_EXHIBITS = 32
MOST_GLIMPSED_HANDS = 4096


class Addition(Tagged, frozen=True):
    """A message, a note's content or a saved record that the first release of protocol 3 cannot read."""


class Evidence(Addition, frozen=True):
    """Entries past the cut of a closed sitting, which are said to show that one of its people cheated."""

    accused: Key
    sitting: Digest
    entries: Annotated[tuple[Entry, ...], Meta(max_length=MOST_EXHIBITS)]


class Motion(Value, frozen=True):
    """A vote that the author calls."""

    removes: Key | None
    """None is a motion to adjourn."""
    number: Count
    """It makes each motion another, so that no answer serves twice."""


class Barred(Addition, frozen=True):
    """Someone who was removed, and the addresses that they came from."""

    person: Person
    hosts: Annotated[
        tuple[Annotated[bytes, Meta(min_length=4, max_length=4)], ...], Meta(max_length=MOST_HOSTS)
    ]


Answers: TypeAlias = Annotated[tuple[Digest, ...], Meta(max_length=4 * MOST_MOTIONS)]


class Bulletin(Addition, frozen=True):
    """The author's word on the company. As with a status, only the latest counts."""

    motions: Annotated[tuple[Motion, ...], Meta(max_length=MOST_MOTIONS)]
    ayes: Answers
    noes: Answers
    ticket: Count
    """The author's place in the line for a seat, or 0."""
    leaving: bool
    """Its person has gone, and the program stays only to see that the others know."""
    removed: Annotated[tuple[Barred, ...], Meta(max_length=MOST_REMOVED)]
    hints: bool | None
    """None while they are as the terms say. This and `removed` count only from the dealer."""
    carrier: Person | None
    """For an author who plays from a phone: whose computer runs their peer."""
    asleep: bool
    """That phone is not showing the table."""


class Peek(Addition, frozen=True):
    """The sender has much of the game yet to check, and asks for glimpses meanwhile."""


class Glimpse(Addition, frozen=True):
    """The sender's word for what a spectator sees now. It is shown, and nothing rests on it."""

    sitting: Digest
    run_by: Annotated[tuple[SeatNumber, ...], Meta(min_length=4, max_length=4)]
    sheet: Annotated[bytes, Meta(max_length=5 * MOST_GLIMPSED_HANDS)]
    """Five bytes a hand, since an array may have only 256 items."""
    leader: SeatNumber
    cards: Annotated[bytes, Meta(max_length=52)]
    """Those of the latest hand that was dealt, in the order of play."""
    scored: bool
    """Whether that hand is the last on the sheet."""
