"""What a table tells one player. docs/json.md gives the order and the JSON of each event."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from p2phearts.engine import BotLevel, Card, Direction, Holdings, Moon, Points, Rules, Seat

FOR_SCREENS = {"json": False}
"""Marks a field that is left out of the event's JSON line."""
IF_ANY = {"json": "unless None"}
"""Marks one that is left out while it is None."""


@dataclass(frozen=True, slots=True)
class Table:
    """This peer is at a table. Sent again when the lobby's terms change, and before a catching up."""

    id: str
    name: str
    port: int | None
    rules: Rules
    bots: BotLevel = "medium"
    """The strongest of `levels`."""
    addresses: tuple[str, ...] = ()
    """This peer's own, for others to type, the likeliest first."""
    levels: tuple[BotLevel, ...] = ("medium",) * 4
    """By seat: how well a bot plays there."""
    hints: bool = False
    """Whether the players may ask for hints. Against bots alone they always may."""
    solo: bool = field(default=False, metadata=FOR_SCREENS)
    """Nobody else can come."""
    amended: bool = field(default=False, metadata=FOR_SCREENS)
    """The hints or the addresses changed in a game, and no catching up follows."""
    deal: str | None = field(default=None, metadata=IF_ANY)
    """In practice, the code that deals the cards. It is any text, so a screen has to clean and fit it."""
    labels: tuple[str, ...] = field(default=(), metadata=FOR_SCREENS)
    """Which network each of the addresses is on."""
    study: Literal["practice", "lesson"] | None = field(default=None, metadata=FOR_SCREENS)


@dataclass(frozen=True, slots=True)
class Occupant:
    name: str
    bot: bool
    run_by: Seat
    carried_by: str | None = None
    """For someone who plays from a phone: the person whose computer carries the seat."""


@dataclass(frozen=True, slots=True)
class Seated:
    you: Seat | None
    dealer: Seat
    seats: tuple[Occupant | None, ...]
    """A seat is empty only in the lobby."""

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, occupant in enumerate(self.seats) if occupant and not occupant.bot)


@dataclass(frozen=True, slots=True)
class Dealt:
    hand: int
    pass_: Direction
    totals: Points
    cards: tuple[Card, ...] | None
    shooter: Seat | None = None
    """Who shot the moon in the hand before."""


@dataclass(frozen=True, slots=True)
class Received:
    hand: int
    gave: tuple[Card, ...]
    cards: tuple[Card, ...]


_Request: TypeAlias = Literal["admit", "replace", "remove", "adjourn"]
Question: TypeAlias = Literal["pass", "play", "moon", "deal"] | _Request


@dataclass(frozen=True, slots=True)
class Ask:
    """An answer is due. An accepted answer closes it with no further event."""

    what: Question
    cards: tuple[Card, ...] | None = None
    legal: tuple[Card, ...] | None = None
    name: str | None = None
    seat: Seat | None = None
    seats: tuple[Seat, ...] | None = None
    """When one vote is on several people who shared a computer: all their seats, of which `seat` is first."""

    @property
    def subjects(self) -> tuple[Seat, ...]:
        """The seats that a vote to replace is on."""
        return self.seats or (() if self.seat is None else (self.seat,))

    @property
    def is_request(self) -> bool:
        """A knock or a vote, which waits beside the game."""
        return self.what in get_args(_Request)


@dataclass(frozen=True, slots=True)
class Unask:
    ask: Ask


@dataclass(frozen=True, slots=True)
class Played:
    hand: int
    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class Trick:
    hand: int
    winner: Seat
    points: Points


@dataclass(frozen=True, slots=True)
class Scored:
    hand: int
    points: Points
    totals: Points
    moon: Moon | None


@dataclass(frozen=True, slots=True)
class Claimed:
    """The seat's remaining cards are played with no further ask."""

    hand: int
    seat: Seat


@dataclass(frozen=True, slots=True)
class Par:
    """In practice, after the score: what the hard bot scores in the player's seat on the same deal."""

    hand: int
    points: int


@dataclass(frozen=True, slots=True)
class Shown:
    """Every seat's unplayed cards, or None when they are turned down. Told again after a deal or a pass."""

    cards: Holdings | None


@dataclass(frozen=True, slots=True)
class Lesson:
    """What the lesson says now. It stands until the next."""

    id: str
    title: str
    number: int
    """The lesson's place among `of`, counted from 1."""
    of: int
    text: str
    cards: tuple[Card, ...] = ()
    """Those that the text points at, in the player's hand or on the table."""
    waits: bool = False
    """Nothing more happens until `Continue`."""
    done: bool = False
    """This is the lesson's last word."""
    enough: bool = field(default=False, metadata=FOR_SCREENS)
    """Whoever has come through this lesson can play a hand."""
    totals: Points | None = field(default=None, metadata=FOR_SCREENS)
    """Once a moon has been scored, which changes them by more than the cards that were taken."""


@dataclass(frozen=True, slots=True)
class Away:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Back:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Asleep:
    """The seats whose phones are not showing the page. Their peers run on, so they are not away."""

    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Offline:
    """This peer has lost its network, or every other computer at a table of three or more."""


@dataclass(frozen=True, slots=True)
class Online:
    """It is back."""


@dataclass(frozen=True, slots=True)
class Removed:
    """They are gone from this table and its rematches."""

    name: str


@dataclass(frozen=True, slots=True)
class Line:
    """Who waits for a seat, first come first."""

    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Adjourned:
    """All have agreed to stop for now. The table closes, and keeps the seat."""


@dataclass(frozen=True, slots=True)
class Voided:
    hand: int
    why: str


@dataclass(frozen=True, slots=True)
class Cheated:
    seat: Seat
    why: str


@dataclass(frozen=True, slots=True)
class Said:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Refused:
    """A command was not taken. The open asks follow again."""

    why: str


Moons: TypeAlias = tuple[tuple[int, Seat], ...]
"""Each hand in which the moon was shot, and who shot it."""


@dataclass(frozen=True, slots=True)
class CaughtUp:
    sheet: tuple[Points, ...] = ()
    """The points of every hand scored so far."""
    moons: Moons = field(default=(), metadata=FOR_SCREENS)


@dataclass(frozen=True, slots=True)
class Unchecked:
    """Ends a retelling that rests on another player's word. Play is told on from it until a catching up."""

    sheet: tuple[Points, ...] = ()
    moons: Moons = field(default=(), metadata=FOR_SCREENS)


Retold: TypeAlias = CaughtUp | Unchecked
"""The end of a retelling."""


@dataclass(frozen=True, slots=True)
class Checking:
    """How much of a long game has been checked, until `CaughtUp`. For screens: it has no JSON line."""

    percent: int


@dataclass(frozen=True, slots=True)
class Over:
    totals: Points
    winners: tuple[Seat, ...]
    record: str | None
    """None in practice, which leaves no record."""
    rematch: str | None = None
    """The id that the table for a rematch will have, if the dealer opens one. None in solo."""


Word: TypeAlias = Literal["rejoin", "rotate"]
"""A command that the table offers."""


@dataclass(frozen=True, slots=True)
class Notice:
    """A sentence for the player that needs no answer. It may come before `Table`."""

    text: str
    offer: Word | None = None
    """A command that the player could answer with."""
    plain_to_see: bool = field(default=False, metadata=FOR_SCREENS)
    """It says what a client works out for itself, so it is only for the JSON lines."""


Gifts: TypeAlias = tuple[tuple[Card, ...] | None, ...]
"""What each seat passed: nothing on a hold hand, and None where it cannot be known."""


@dataclass(frozen=True, slots=True)
class Passes:
    """After a hand's score, as the seats open their keys. For screens: it has no JSON line."""

    hand: int
    gave: Gifts


@dataclass(frozen=True, slots=True)
class Gathering:
    """Who watches, and who has read the score sheet. For screens: it has no JSON line."""

    watchers: tuple[str, ...] = ()
    ready: tuple[Seat, ...] = ()
    """The people who have said, since the latest score, that they are ready for the next hand."""
    you: str = ""
    """The player's own name."""
    others: tuple[str, ...] = ()
    """Every other person who sits or watches."""
    muted: tuple[str, ...] = ()
    asking: bool = False
    """The player has no seat, and would take one."""


@dataclass(frozen=True, slots=True)
class Chance:
    """One of the table's offers, or its end. For screens: it has no JSON line."""

    word: Word
    cost: str | None
    """None once it is no longer on offer."""


@dataclass(frozen=True, slots=True)
class Poll:
    ask: Ask
    missing: tuple[str, ...]
    """The other people who have yet to agree."""
    voids: bool = False
    """If it is carried now, the hand is dealt again."""


@dataclass(frozen=True, slots=True)
class Polls:
    """How the votes stand that the player has a say in. For screens: it has no JSON line."""

    open: tuple[Poll, ...] = ()


@dataclass(frozen=True, slots=True)
class Waiting:
    """What the table is waiting for, and from which seats. For screens: it has no JSON line."""

    what: Literal["deal", "shuffle", "pass", "play", "moon", "seating"]
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Phones:
    """The ways in to the page that this computer serves."""

    url: str
    """What the QR code holds."""
    watch_url: str
    """For a shared screen."""
    address: str
    """What to type where a camera fails. The page then asks for a code."""
    code: str
    watch_code: str


@dataclass(frozen=True, slots=True)
class Handover:
    """The way in to one phone's seat, for a browser that has forgotten it. It serves once."""

    name: str
    url: str
    code: str


@dataclass(frozen=True, slots=True)
class Carrying:
    """This computer could carry phones, or does. For screens: it has no JSON line."""

    guests: tuple[str, ...] = ()
    addresses: int = 1
    """How many there are that the page could be reached at."""
    handing: str | None = None
    """Whose `Handover` has yet to be used."""


Event: TypeAlias = (
    Table
    | Seated
    | Dealt
    | Received
    | Ask
    | Unask
    | Played
    | Trick
    | Scored
    | Claimed
    | Par
    | Shown
    | Lesson
    | Away
    | Back
    | Asleep
    | Offline
    | Online
    | Removed
    | Line
    | Adjourned
    | Voided
    | Cheated
    | Said
    | Refused
    | CaughtUp
    | Unchecked
    | Checking
    | Over
    | Notice
    | Passes
    | Gathering
    | Waiting
    | Chance
    | Polls
    | Phones
    | Handover
    | Carrying
)


def is_about_company(event: Event) -> bool:
    """Such an event is told at once, however slowly the player takes the cards."""
    match event:
        case (Ask() as ask) | Unask(ask):
            return ask.is_request
        case Away() | Back() | Asleep() | Offline() | Online() | Removed() | Line() | Adjourned():
            return True
        case Phones() | Handover() | Carrying():
            return True
        case _:
            return isinstance(event, Said | Notice | Refused | Checking | Chance | Polls)
