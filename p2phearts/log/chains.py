"""One author's entries in one sitting, in order, and the log of all such chains."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from p2phearts.wire.entries import Entry, Fork, Head

from .entries import entry_hash

WINDOW = 256
"""How far past its last applied entry a chain may grow. It bounds what waits in memory."""

BATCH = 64
"""How many entries of one chain answer one Have."""


class Chain:
    def __init__(self, sitting: bytes) -> None:
        self._entries: list[Entry] = []
        self._hashes = [sitting]
        self._early: dict[int, Entry] = {}
        self._strays: dict[bytes, Entry] = {}
        """By hash, the latest entries of a forker, on whatever branch."""

    def __len__(self) -> int:
        return len(self._entries)

    def entry(self, number: int) -> Entry:
        return self._entries[number - 1]

    def head(self, number: int | None = None) -> Head:
        """The chain's head, or what it was at an earlier number."""
        number = len(self) if number is None else number
        return Head(number, self._hashes[number])

    def holds(self, head: Head) -> bool:
        return head.number <= len(self) and self._hashes[head.number] == head.hash

    def differs_from(self, head: Head) -> bool:
        """Whether it has another entry under that number."""
        return head.number <= len(self) and self._hashes[head.number] != head.hash

    def has(self, entry: Entry) -> bool:
        return self._known(entry.number) == entry

    def add(self, entry: Entry) -> tuple[list[Entry], Fork | None]:
        """Takes an authentic entry. Returns those that now extend the chain, and any fork that shows."""
        known = self._known(entry.number)
        if known is not None:
            return [], Fork(known, entry) if entry_hash(known) != entry_hash(entry) else None
        self._early[entry.number] = entry
        added: list[Entry] = []
        while following := self._early.pop(len(self) + 1, None):
            if following.previous != self._hashes[-1]:
                return added, Fork(self._entries[-1], following) if self._entries else None
            self.restore(following)
            added.append(following)
        return added, None

    def restore(self, entry: Entry) -> None:
        """Puts an entry at its number, in place of anything there or later."""
        self._entries[entry.number - 1 :] = [entry]
        self._hashes[entry.number :] = [entry_hash(entry)]

    def go_back_to(self, number: int) -> None:
        del self._entries[number:], self._hashes[number + 1 :]
        self._early.clear()

    def keep_stray(self, entry: Entry) -> None:
        self._strays[entry_hash(entry)] = entry
        if len(self._strays) > WINDOW:
            del self._strays[next(iter(self._strays))]

    def parting(self, head: Head) -> int | None:
        """The last number that this chain shares with the branch that ends there, if the strays show it."""
        while not self.holds(head):
            entry = self._strays.get(head.hash)
            if entry is None or entry.number != head.number:
                return None
            head = Head(entry.number - 1, entry.previous)
        return head.number

    def branch_to(self, head: Head) -> list[Entry]:
        """All the entries up to a head on another branch, if the strays show the way there. Else none."""
        parting = self.parting(head)
        if parting is None or parting == head.number:
            return []
        strays = [self._strays[head.hash]]
        while strays[-1].number > parting + 1:
            strays.append(self._strays[strays[-1].previous])
        return [*self._entries[:parting], *reversed(strays)]

    def copy(self, end: int) -> Chain:
        """Another chain, with this one's entries up to that number."""
        copy = Chain(self._hashes[0])
        for entry in self._entries[:end]:
            copy._append(entry, self._hashes[entry.number])
        return copy

    def lacked_by(self, theirs: Head, end: int) -> Iterator[tuple[bytes, Entry]]:
        """What to send, with its hashes, to a peer whose head is `theirs`. Nothing past `end` is sent."""
        if self.differs_from(theirs):
            # One entry is enough: beside their own it proves the fork.
            numbers = range(max(theirs.number, 1), theirs.number + 1)
        else:
            numbers = range(theirs.number + 1, min(end, len(self), theirs.number + BATCH) + 1)
        return ((self._hashes[number], self.entry(number)) for number in numbers)

    def _append(self, entry: Entry, hashed: bytes) -> None:
        self._entries.append(entry)
        self._hashes.append(hashed)

    def _known(self, number: int) -> Entry | None:
        """The entry under that number, whether it is in the chain or came early."""
        return self.entry(number) if number <= len(self) else self._early.get(number)


class Log:
    def __init__(self, chains: Mapping[tuple[bytes, bytes], Chain] | None = None) -> None:
        """Any `chains` to start with are by sitting and author."""
        self._chains = dict(chains or {})

    def chain(self, sitting: bytes, author: bytes) -> Chain:
        if (sitting, author) not in self._chains:
            self._chains[sitting, author] = Chain(sitting)
        return self._chains[sitting, author]
