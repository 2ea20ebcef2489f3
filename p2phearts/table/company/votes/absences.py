"""Who is away, and since when."""

from collections.abc import Iterable

from p2phearts.table.links.presence import Presence

START_GRACE = 2.0
"""A peer that has just started has no links yet, which does not make the others away."""


class Absences:
    def __init__(self, presence: Presence, started: float) -> None:
        self._presence = presence
        self._started = started
        self.away: dict[bytes, float] = {}

    def update(self, people: Iterable[bytes], now: float) -> None:
        if now - self._started >= START_GRACE:
            self.away = {key: self.away.get(key, now) for key in people if key not in self._presence.present}
