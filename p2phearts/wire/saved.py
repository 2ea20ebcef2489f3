"""What a peer keeps on its own disk. A saved game is a list of these, oldest first."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from p2phearts.engine import MoonChoice

from .additions import Addition, Barred
from .codec import OwnDecoder, Tagged, Value
from .entries import Entry, Fork, Head
from .fields import Addresses, Bytes32, Count, Digest, Key, Port, SeatNumber, TableId
from .sittings import Admission, Propose, Terms

Four: TypeAlias = Annotated[tuple[int, ...], Meta(min_length=4, max_length=4)]


class Identity(Tagged, frozen=True):
    """The one secret. The peer's table key, its hand keys and all its randomness derive from `seed`."""

    seed: Bytes32
    table: TableId
    terms: Terms | None
    """The host's first draft; None for everyone else."""

    def __repr__(self) -> str:
        return f"Identity(table={self.table.hex()})"


class Started(Tagged, frozen=True):
    """The program started. Their count keeps the serials of its notes rising."""


class Admitted(Tagged, frozen=True):
    admission: Admission
    sitting: Digest | None


class Entered(Tagged, frozen=True):
    sitting: Digest
    anchor: Digest
    dropped_to: Count
    """Sittings up to this round belong to a game that the player gave up."""


class Checked(Tagged, frozen=True):
    entry: Digest
    """An entry's hash, or the digest of a deal at its audit."""


class Cheat(Tagged, frozen=True):
    key: Key
    why: str


class Hints(Addition, frozen=True):
    """The dealer switched them between hands."""

    allowed: bool


class Contact(Tagged, frozen=True):
    key: Key
    addresses: Addresses


class Row(Value, frozen=True):
    """One scored hand."""

    points: Four
    moon: tuple[SeatNumber, MoonChoice] | None
    keys: tuple[Bytes32, ...]


class Progress(Value, frozen=True):
    """How far one person's chain has been applied."""

    head: Head
    last_opened: tuple[Count, SeatNumber] = (0, 0)
    key_entries: Count = 0
    left: bool = False


class Checkpoint(Tagged, frozen=True):
    """The game at the moment a hand was scored. It can always be rebuilt from the entries."""

    sitting: Digest
    progress: tuple[Progress, ...]
    rows: tuple[Row, ...]
    digest: Digest


class Summary(Tagged, frozen=True):
    """Enough to list the game without replaying it."""

    table: TableId
    name: str
    you: str
    players: tuple[str, ...]
    totals: Four
    hands: Count
    state: Literal["unfinished", "over", "left"]


class Options(Tagged, frozen=True):
    """How the player started the program, for `resume` to do the same."""

    solo: bool = False
    watch: bool = False
    players: int | None = None
    port: Port | None = None
    interface: str | None = None
    passphrase: str | None = None
    autoplay: str | None = None
    replace_after: float | None = None

    def __repr__(self) -> str:
        return "Options(...)"


Saved: TypeAlias = (
    Identity
    | Started
    | Admitted
    | Entered
    | Checked
    | Cheat
    | Contact
    | Checkpoint
    | Summary
    | Options
    | Propose
    | Entry
    | Fork
    | Barred
    | Hints
)
decode_saved: OwnDecoder[Saved] = OwnDecoder(Saved, largest=16 * 1024 * 1024)
