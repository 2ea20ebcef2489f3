"""What a peer is given when it starts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from p2phearts.deal.making import Choice
from p2phearts.engine import BotLevel, View
from p2phearts.wire.saved import Contact, Identity, Options, Saved

from .rematch import Rematch

Bot: TypeAlias = Callable[[BotLevel, View, bytes], Choice]


@dataclass(frozen=True, slots=True)
class Setup:
    identity: Identity
    name: str
    """The name to ask for. A resumed game keeps the one that it has."""
    options: Options
    bot: Bot
    record_path: str
    port: int | None = None
    """Where this peer listens; None in solo."""
    saved: tuple[Saved, ...] = ()
    """The saved game, when resuming."""
    contact: Contact | None = None
    """A peer that is known to be at the table."""
    next_seed: bytes | None = field(default=None, repr=False)
    """For a rematch. It is drawn at each start and never saved, so resuming cannot bring one back."""
    rematch: Rematch | None = None
    """The plan that this table comes from, if it is a rematch."""
    false_starts: int = 0
    """How often this identity has been started before without saving anything."""
    wall: float = 0.0
    """The time of this start, in seconds since 1970. It may be wrong."""
    vacant: bool = False
    """For a host: its seat waits for the first `Heir` to be let in, unless the saved game shows one."""
    invited: frozenset[bytes] = frozenset()
    """Keys that need not knock."""
