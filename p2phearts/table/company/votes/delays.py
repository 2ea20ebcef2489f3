"""Who has held the table up, and since when."""

from collections.abc import Collection, Hashable

from p2phearts.table.links.presence import Presence

SLOW_SECONDS = 120.0
"""How long a question may stay open before the others are asked about it."""


class Delays:
    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self.slow: dict[bytes, float] = {}
        """When the clock started, for each who has been present with it run out."""
        self._question: Hashable = None
        self._since: dict[bytes, float] = {}
        self._paused: dict[bytes, float] = {}
        """Seconds already run, for those whom the table has stopped waiting for."""
        self._absent: set[bytes] = set()
        self._excused: set[bytes] = set()

    def update(self, question: Hashable, awaited: Collection[bytes], now: float) -> None:
        """Every clock starts again when the `question` changes, since the table has moved on.

        So does the clock of someone who comes back, but only once for each question. Otherwise a staller
        could drop their links for a moment now and then, and never be slow. For the same reason a clock only
        pauses while the table waits for someone else.
        """
        if question != self._question:
            self._question, self._since, self._absent, self._excused = question, {}, set(), set()
            self._paused = {}
        present = self._presence.present
        back = (self._absent & present) - self._excused
        self._excused |= back
        running = {key: since for key, since in self._since.items() if key not in back}
        self._absent = running.keys() - present
        self._since = {key: since for key, since in running.items() if key in self._absent}
        self._since |= {
            key: running.get(key, now - self._paused.pop(key, 0)) for key in awaited if key in present
        }
        self._paused |= {key: now - since for key, since in running.items() if key not in self._since}
        self.slow = {
            key: since
            for key, since in self._since.items()
            if now - since >= SLOW_SECONDS and (key in present or self.slow.get(key) == since)
        }
