"""Which of those who are away shared a computer, so that it is one question for the others."""

from dataclasses import dataclass, field

from p2phearts.table.links.carriers import Carriers

from .absences import Absences

GATHERING_SECONDS = 6.0
"""A computer's people go, and come back, within this time of each other: a silent link takes 5 s to end."""


@dataclass
class VanishedComputers:
    carriers: Carriers
    absences: Absences
    unsettled: set[bytes] = field(default_factory=set)
    """Those who are away while the rest of their computer may be about to follow, or they to follow it."""
    _away: set[bytes] = field(default_factory=set)
    _rejoined: dict[bytes, float] = field(default_factory=dict)
    """For each who is away, when someone of their computer first came back. Only the first time counts, or
    anyone could claim that computer and put the question off for ever."""

    def update(self, people: set[bytes], now: float) -> None:
        away, computer = self.absences.away, self.carriers.computer_of
        here = people - away.keys()
        returned = set(map(computer, here & self._away))
        self._away = set(away)
        self._rejoined = {
            key: self._rejoined.get(key, now)
            for key in away
            if key in self._rejoined or computer(key) in returned
        }
        running = set(map(computer, here))
        self.unsettled = {
            key
            for key, since in away.items()
            if computer(key) in running and now - self._rejoined.get(key, since) < GATHERING_SECONDS
        }

    def gone_with(self, key: bytes) -> set[bytes]:
        """All who are away from that person's computer. Someone who is present stands alone."""
        away, computer = self.absences.away, self.carriers.computer_of
        return {other for other in away if computer(other) == computer(key)} if key in away else {key}

    def phones_with(self, key: bytes) -> set[bytes]:
        """Those of them who named that computer themselves. Its own person is there only on their word."""
        return {other for other in self.gone_with(key) if self.carriers.of(other)}
