"""Who has held the table up, and since when."""

from collections.abc import Collection, Hashable

from p2phearts.table.links.presence import Presence

SLOW_SECONDS = 120.0
"""How long a question may stay open before the others are asked about it."""


class Delays:
    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self._question: Hashable = None
        self.since: dict[bytes, float] = {}
        """For each person whom the table is waiting for."""

    def update(self, question: Hashable, awaited: Collection[bytes], now: float) -> None:
        """Every clock starts again when the `question` changes, since the table has moved on."""
        before = self.since if question == self._question else {}
        self._question = question
        self.since = {key: before.get(key, now) for key in awaited if key in self._presence.present}

    def slow(self, now: float) -> dict[bytes, float]:
        return {key: since for key, since in self.since.items() if now - since >= SLOW_SECONDS}
