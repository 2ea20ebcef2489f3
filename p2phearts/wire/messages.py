"""What peers send each other over a link, once the handshake is done."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from p2phearts.text import LONGEST_CHAT, require_clean

from .additions import Bulletin, Evidence, Glimpse, Peek
from .codec import Decoder, Tagged, Value
from .entries import Entry, Fork, Heads
from .fields import Addresses, Count, Digest, Key, Name, Reason, SeatNumber, Signature
from .sittings import Admission, Company, Propose, Terms

FINGERPRINT_SIZE = 8


class Knock(Tagged, frozen=True):
    name: Name
    watch: bool

    def __post_init__(self) -> None:
        require_clean(self.name)


class Welcome(Tagged, frozen=True):
    admission: Admission
    sitting: Digest | None
    """The dealer's own, so that a newcomer to a table that has split knows which game it is in."""


class Redirect(Tagged, frozen=True):
    """The answer to a knock at a peer that does not deal."""

    dealer: Key
    addresses: Addresses


class Refuse(Tagged, frozen=True):
    why: Reason

    def __post_init__(self) -> None:
        require_clean(self.why)


class Greet(Tagged, frozen=True):
    """An admitted peer shows its admission."""

    admission: Admission


class Lobby(Tagged, frozen=True):
    """The host's draft of the first sitting."""

    serial: Count
    terms: Terms
    company: Company


class Have(Tagged, frozen=True):
    """What the sender holds, so that the other can send what it lacks. It is also the link's heartbeat."""

    sitting: Digest | None
    """The sitting whose entries the sender wants next."""
    heads: Heads
    items: bytes
    """Fingerprints, end to end, of the proposals, forks and notes that it holds."""


Keys: TypeAlias = Annotated[tuple[Key, ...], Meta(max_length=32)]


class Status(Tagged, frozen=True):
    addresses: Addresses
    links: Keys
    sitting: Digest | None
    """The one that the author is in. After a split, it says in which game the author wants a seat."""
    wants: Annotated[tuple[SeatNumber, ...], Meta(max_length=4)]
    """The seats that the author would take from a bot, best first."""
    votes: Keys
    """Whom its person has agreed to replace."""
    waits: Keys
    """Whom its person has chosen to go on waiting for."""
    done: Digest | None
    """The game's final digest, once the author has all of the game."""
    sits: Count
    """How often the author has asked for a seat, so that a host can tell a new wish from one it overruled."""
    ready: Count
    """The latest hand whose score its person has said that they have read."""
    rematch: Key | None
    """The key that the author would have in a rematch."""


class Chat(Tagged, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_CHAT)]

    def __post_init__(self) -> None:
        require_clean(self.text)


class Remark(Value, frozen=True):
    author: Admission
    serial: Count
    """Rises with each of the author's remarks, across restarts."""
    content: Status | Chat | Bulletin


class Note(Tagged, frozen=True):
    """A signed remark outside the log, which any peer relays."""

    remark: Remark
    signature: Signature


Message: TypeAlias = (
    Knock
    | Welcome
    | Redirect
    | Refuse
    | Greet
    | Lobby
    | Have
    | Note
    | Propose
    | Entry
    | Fork
    | Peek
    | Glimpse
    | Evidence
)
decode_message: Decoder[Message] = Decoder(Message)
