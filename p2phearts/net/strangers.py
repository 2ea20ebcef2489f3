"""The connections of those who are not admitted, and which to give up when there are too many."""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias
from weakref import WeakSet

from .frames import Frames

MOST_STRANGERS = 32
MOST_IN_A_PROGRAM = 64
"""A computer that carries phones has a port for each."""

Stage: TypeAlias = Literal["connected", "secured", "identified"]


@dataclass(frozen=True, slots=True)
class _Kind:
    host: str
    stage: Stage


class Strangers:
    """A new connection is never refused, since it may be a seated peer's. An old one makes room."""

    _of_every_port: ClassVar[WeakSet["Strangers"]] = WeakSet()

    def __init__(self) -> None:
        self._kinds: dict[Frames, _Kind] = {}
        self._of_every_port.add(self)

    def __len__(self) -> int:
        return len(self._kinds)

    def add(self, frames: Frames, host: str) -> None:
        if len(self) >= MOST_STRANGERS:
            self._make_room()
        elif sum(map(len, self._of_every_port)) >= MOST_IN_A_PROGRAM:
            max(self._of_every_port, key=len)._make_room()
        self._kinds[frames] = _Kind(host, "connected")

    def close(self) -> None:
        """Hangs up on any that are left."""
        while self._kinds:
            self._kinds.popitem()[0].abort()

    def _make_room(self) -> None:
        """The oldest of the commonest kind goes, so a flood displaces only itself."""
        ((commonest, _),) = Counter(self._kinds.values()).most_common(1)
        oldest = next(other for other, kind in self._kinds.items() if kind == commonest)
        self.discard(oldest)
        oldest.abort()

    def advance(self, frames: Frames, stage: Stage) -> None:
        """Raises ConnectionAbortedError if it has been given up, though its bytes may still be readable."""
        if frames not in self._kinds:
            raise ConnectionAbortedError
        self._kinds[frames] = _Kind(self._kinds[frames].host, stage)

    def discard(self, frames: Frames) -> None:
        self._kinds.pop(frames, None)
