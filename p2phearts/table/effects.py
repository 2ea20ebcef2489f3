"""Everything that a peer asks its driver to do, in order."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from p2phearts.api.events import Event
from p2phearts.wire.discovery import Advert
from p2phearts.wire.fields import Address
from p2phearts.wire.messages import Message
from p2phearts.wire.records import Record
from p2phearts.wire.saved import Saved


@dataclass(frozen=True, slots=True)
class Save:
    """Appends these to the saved game, all or none. Nothing after it happens until it is durable."""

    records: tuple[Saved, ...]


@dataclass(frozen=True, slots=True)
class Send:
    """It may be lost. Whatever matters is sent again when the other's Have shows the lack."""

    key: bytes
    message: Message


@dataclass(frozen=True, slots=True)
class Drop:
    """Closes the link, after what has been sent on it."""

    key: bytes


@dataclass(frozen=True, slots=True)
class Connect:
    """How the network should stand, until the next Connect."""

    contacts: Mapping[bytes, tuple[Address, ...]]
    """The peers to keep dialling, and where they were last known to be."""
    trusted: frozenset[bytes]
    """Keys that are not strangers."""
    admitted: bool
    advert: Advert | None


@dataclass(frozen=True, slots=True)
class LookForCopy:
    """Another run of this key has said that it is there. If it still is, one of the two has to stop."""

    address: Address


@dataclass(frozen=True, slots=True)
class Common:
    """A check as any peer would make it. It reads no secret and takes nothing on trust."""

    subject: Hashable
    """Stands for all that the job reads, so two jobs with one subject find the same."""
    job: Callable[[], object] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Run:
    """A pure function to call somewhere. Its result comes back as Finished, in any order."""

    name: Hashable
    job: Callable[[], object] = field(repr=False)
    common: Common | None = None
    """Its result serves as well as the job's, for a driver that has other peers who want it too."""


@dataclass(frozen=True, slots=True)
class SetTimer:
    at: float


@dataclass(frozen=True, slots=True)
class Emit:
    event: Event


@dataclass(frozen=True, slots=True)
class Export:
    """Writes the game's `.hearts` file."""

    record: Record


@dataclass(frozen=True, slots=True)
class Inherited:
    """This peer now plays for the phone that knocked with that key, whose own peer is never let in."""

    key: bytes


@dataclass(frozen=True, slots=True)
class Exit:
    failure: str | None = None


Effect: TypeAlias = (
    Save | Send | Drop | Connect | LookForCopy | Run | SetTimer | Emit | Export | Inherited | Exit
)


class Outbox:
    """Gathers the effects of one input. All that is saved goes first, in one Save."""

    def __init__(self) -> None:
        self._effects: list[Effect] = []
        self._records: list[Saved] = []
        self._urgent = False

    def add(self, effect: Effect) -> None:
        self._effects.append(effect)

    def emit(self, event: Event) -> None:
        self.add(Emit(event))

    def save(self, record: Saved) -> None:
        self._records.append(record)
        self._urgent = True

    def save_with_next(self, record: Saved) -> None:
        """For what is not worth a write of its own. So a lobby that never plays leaves no file."""
        self._records.append(record)

    def drain(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        if self._urgent:
            effects.insert(0, Save(tuple(self._records)))
            self._records, self._urgent = [], False
        return effects
