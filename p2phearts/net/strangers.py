"""The connections of those who are not admitted, and which to give up when there are too many."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, TypeAlias

from .frames import Frames

MOST_STRANGERS = 32

Stage: TypeAlias = Literal["connected", "secured", "identified"]


@dataclass(frozen=True, slots=True)
class _Kind:
    host: str
    stage: Stage


class Strangers:
    """A new connection is never refused, since it may be a seated peer's. An old one makes room."""

    def __init__(self) -> None:
        self._kinds: dict[Frames, _Kind] = {}

    def add(self, frames: Frames, host: str) -> None:
        if len(self._kinds) >= MOST_STRANGERS:
            # The oldest of the commonest kind goes, so a flood displaces only itself.
            ((commonest, _),) = Counter(self._kinds.values()).most_common(1)
            oldest = next(other for other, kind in self._kinds.items() if kind == commonest)
            self.discard(oldest)
            oldest.abort()
        self._kinds[frames] = _Kind(host, "connected")

    def advance(self, frames: Frames, stage: Stage) -> None:
        """Raises ConnectionAbortedError if it has been given up, though its bytes may still be readable."""
        if frames not in self._kinds:
            raise ConnectionAbortedError
        self._kinds[frames] = _Kind(self._kinds[frames].host, stage)

    def discard(self, frames: Frames) -> None:
        self._kinds.pop(frames, None)
