"""Who is away or holding the table up, and whom the others have agreed to replace."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

from p2phearts.table.game.ledger import Ledger
from p2phearts.table.game.waiting import awaited_peers
from p2phearts.table.links.presence import Presence

SLOW_SECONDS = 120.0
"""How long a question may stay open before the others are asked about it."""
_CLOCK_SLACK = 10.0
_START_GRACE = 2.0
"""A peer that has just started has no links yet, which does not make the others away."""
_TIME_TO_STAND = 5.0
"""A slow person's own peer gets this long to stand for them, since it can hand over their keys."""


@dataclass
class Votes:
    me: bytes
    presence: Presence
    replace_after: float | None
    started: float
    away: dict[bytes, float] = field(default_factory=dict)
    """Since when, by key."""
    open: dict[bytes, float] = field(default_factory=dict)
    """Whom this peer's person may vote on, each with the time at which their absence or silence began."""
    cast: dict[bytes, float] = field(default_factory=dict)
    """The same for the votes cast. One lapses when that time changes: its target returned or answered."""
    waits: dict[bytes, float] = field(default_factory=dict)
    """The same for those whom the person would rather wait for."""
    _awaited: dict[bytes, tuple[Hashable, float]] = field(default_factory=dict)
    _unanimous_since: float | None = None

    def update(
        self, ledger: Ledger | None, gone: Collection[bytes], unsigned: list[bytes], now: float
    ) -> None:
        """`unsigned` are those who have not signed the proposal that this peer is waiting on."""
        people = [key for key in ledger.sitting.people if key not in gone] if ledger else []
        absent = [key for key in people if key not in self.presence.present]
        self.away = {key: self.away.get(key, now) for key in absent if now - self.started >= _START_GRACE}
        if ledger is None or ledger.game.over or self.me not in people:
            self.open, self.cast, self.waits, self._awaited = {}, {}, {}, {}
            return
        question = (ledger.sitting.id, ledger.deal.digest, ledger.go)
        before, self._awaited = self._awaited, {}
        awaited = {*(unsigned or awaited_peers(ledger)), *self._undecided(people)}
        for key in people:
            if key in awaited and key not in absent:
                same = key in before and before[key][0] == question
                self._awaited[key] = before[key] if same else (question, now)
        slow = {key: since for key, (_, since) in self._awaited.items() if now - since >= SLOW_SECONDS}
        self.open = {key: since for key, since in (slow | self.away).items() if key != self.me}
        self.cast = {key: since for key, since in self.cast.items() if self.open.get(key) == since}
        self.waits = {key: since for key, since in self.waits.items() if self.open.get(key) == since}
        if self.replace_after is not None:
            self.waits |= self.away
            self.cast |= {key: since for key, since in self.away.items() if now - since >= self.replace_after}

        staying = [key for key in people if key not in self.cast and key != self.me]
        if not self.cast or not all(self._has_voted(key, self.cast) for key in staying):
            self._unanimous_since = None
        elif self._unanimous_since is None:
            self._unanimous_since = now

    def agreed(self, now: float) -> set[bytes]:
        """Those whom everyone who stays has voted to replace."""
        if self._unanimous_since is None:
            return set()
        all_away = self.cast.keys() <= self.away.keys()
        return set(self.cast) if all_away or now - self._unanimous_since >= _TIME_TO_STAND else set()

    def stood_down(self, others: Collection[bytes], now: float) -> bool:
        """Whether this peer's own person has kept the table waiting, and all the others are agreed."""
        if self.me not in self._awaited or now - self._awaited[self.me][1] < SLOW_SECONDS - _CLOCK_SLACK:
            return False
        voters = [key for key in others if key not in self.away]
        return bool(voters) and all(self._has_voted(key, [self.me]) for key in voters)

    def _undecided(self, people: list[bytes]) -> list[bytes]:
        """Those who have not answered a vote that someone else has. They too may have walked off."""
        begun = [away for away in self.away if any(self._has_voted(key, [away]) for key in people)]
        statuses = ((key, self.presence.status(key)) for key in people)
        return [
            key for key, status in statuses if status and not set(begun) <= {*status.votes, *status.waits}
        ]

    def _has_voted(self, voter: bytes, targets: Collection[bytes]) -> bool:
        status = self.presence.status(voter)
        return status is not None and set(targets) <= set(status.votes)
