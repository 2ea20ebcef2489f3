"""What a peer takes from a finished game to its rematch, which is a new table with fresh keys."""

from collections.abc import Mapping
from dataclasses import dataclass

from p2phearts.engine import Seat
from p2phearts.wire.additions import Barred
from p2phearts.wire.saved import Contact, Identity, Options


@dataclass(frozen=True, slots=True)
class Rematch:
    identity: Identity
    name: str
    options: Options
    host_name: str
    host: Contact | None
    """None if this peer is the host."""
    invited: Mapping[bytes, Seat | None]
    """For the host: the new keys that need not knock, each with the seat that its holder had."""
    loser: bytes | None = None
    """For the host: the new key of the person with the highest total."""
    ticket: int = 0
    """This peer's place in the line for a seat."""
    removed: tuple[Barred, ...] = ()
