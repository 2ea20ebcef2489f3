"""The peers that are proven to have cheated."""

from p2phearts.sitting.sittings import Sitting
from p2phearts.table.effects import Outbox
from p2phearts.wire.entries import Fork
from p2phearts.wire.saved import Cheat


class Cheats:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self.why: dict[bytes, str] = {}
        self.forks: dict[bytes, Fork] = {}
        self.tolerated: set[bytes] = set()
        """Cheats whom the others could not be shown to be. This peer plays on with them."""
        self._caught_in: dict[bytes, bytes] = {}

    @property
    def known(self) -> set[bytes]:
        return self.why.keys() | self.tolerated

    def __contains__(self, key: bytes) -> bool:
        return key in self.why

    def forkers_in(self, sitting: Sitting) -> set[bytes]:
        return self.forks.keys() & sitting.people

    def restore(self, record: Cheat | Fork) -> None:
        if isinstance(record, Cheat):
            self.why[record.key] = record.why
        else:
            self.forks[record.first.author] = record

    def is_plain_in(self, key: bytes, sitting: Sitting) -> bool:
        """Whether every program, of whatever release, is sent the proof while it is in that sitting."""
        return key in self.forks or self._caught_in.get(key) == sitting.id

    def tolerate(self, key: bytes) -> None:
        del self.why[key]
        self.tolerated.add(key)

    def name(self, key: bytes, why: str, sitting: Sitting | None = None) -> None:
        if sitting:
            self._caught_in[key] = sitting.id
        if key not in self.why:
            self.why[key] = why
            self._outbox.save(Cheat(key, why))

    def add_fork(self, fork: Fork) -> bool:
        """Keeps one proven fork for each author. Returns whether this was the first."""
        author = fork.first.author
        if author in self.forks:
            return False
        self.forks[author] = fork
        self._outbox.save(fork)
        self.name(author, "signed two different entries with one number")
        return True
