"""Everything that can happen to a peer."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TypeAlias

from p2phearts.api.commands import Command
from p2phearts.wire.fields import Address
from p2phearts.wire.messages import Message
from p2phearts.wire.sittings import Person


@dataclass(frozen=True, slots=True)
class Tick:
    """The timer went off. It is also the first input."""


@dataclass(frozen=True, slots=True)
class LinkUp:
    """There is a new link to the holder of this key, in place of any before."""

    key: bytes
    vouched: bool = False
    """They knew the passphrase."""
    host: str = ""
    """The IPv4 address at its other end, if that is known."""


@dataclass(frozen=True, slots=True)
class LinkDown:
    """It may come again, not silent, when the peer's address shows that its program has ended."""

    key: bytes
    silent: bool = False
    """Nothing had been heard for a while, so the fault may be the network's. Otherwise it was hung up."""


@dataclass(frozen=True, slots=True)
class Received:
    key: bytes
    message: Message


@dataclass(frozen=True, slots=True)
class Commanded:
    command: Command


@dataclass(frozen=True, slots=True)
class Finished:
    """The result of the Run with this name."""

    name: Hashable
    result: object


@dataclass(frozen=True, slots=True)
class Moved:
    """This peer can now be reached at these addresses."""

    addresses: tuple[Address, ...]
    labels: tuple[str, ...] = ()
    """Which network each is on, for its own player."""


@dataclass(frozen=True, slots=True)
class Carried:
    """This peer plays for a phone. It may come before the first Tick, and comes again at each change."""

    carrier: Person
    asleep: bool


@dataclass(frozen=True, slots=True)
class Heir:
    """This key is one of this computer's phones, and may be given the host's vacant seat."""

    key: bytes


Input: TypeAlias = Tick | LinkUp | LinkDown | Received | Commanded | Finished | Moved | Carried | Heir
