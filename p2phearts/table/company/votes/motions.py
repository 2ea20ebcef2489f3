"""Votes that a person calls. Each takes every seated person but its subject, and one no ends it."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from p2phearts.crypto.hashing import digest
from p2phearts.table.links.bulletins import Bulletins
from p2phearts.table.links.notes import Notes
from p2phearts.wire.additions import MOST_MOTIONS, Motion

LAPSES_AFTER = 120.0
"""Seconds after which a caller withdraws a motion, so that an answer long afterwards surprises nobody."""
AYE_SECONDS = LAPSES_AFTER + 10
"""How long an aye outlasts a caller who never withdraws. An honest caller's motion goes first."""
_MOST_REMEMBERED = 64


@dataclass(frozen=True, slots=True)
class Call:
    caller: bytes
    motion: Motion

    @property
    def subject(self) -> bytes | None:
        """Whom it would remove. None is the motion to adjourn."""
        return self.motion.removes

    @property
    def id(self) -> bytes:
        return digest("motion", self.caller, self.subject or b"", self.motion.number)


class Motions:
    def __init__(self, me: bytes, notes: Notes, bulletins: Bulletins) -> None:
        self._me = me
        self._notes = notes
        self._bulletins = bulletins
        self._voters: Sequence[bytes] = ()
        self._refused: deque[bytes] = deque(maxlen=_MOST_REMEMBERED)
        self._lost: deque[bytes] = deque(maxlen=_MOST_REMEMBERED)
        """A caller who goes on showing a motion that met a no cannot collect its ayes one at a time."""
        self._agreed_at: dict[bytes | None, float] = {}
        self.own: dict[Motion, float] = {}
        """With when each was called."""
        self.open: list[Call] = []
        self.ayes: set[bytes] = set()
        self.noes: set[bytes] = set()
        self.defeats: list[tuple[Call, bytes]] = []
        """The calls that the latest update ended, each with someone who said no."""

    def agree(self, subject: bytes | None, now: float) -> None:
        """To the open motions on the subject, or else to a new one."""
        if not self.on(subject):
            self.own[motion := Motion(subject, self._notes.next_serial())] = now
            self.open.append(Call(self._me, motion))
        self.ayes |= {call.id for call in self.on(subject)}
        self._agreed_at[subject] = now

    def refuse(self, subject: bytes | None) -> None:
        self._refused.extend(call.id for call in self.on(subject))

    def update(self, voters: Sequence[bytes], is_settled: Callable[[bytes | None], bool], now: float) -> None:
        """A motion whose subject `is_settled` needs no more answers."""
        self._voters, agreed = voters, {call.subject for call in self.open if call.id in self.ayes}
        agreed = {one for one in agreed if now - self._agreed_at[one] < AYE_SECONDS or self.is_carried(one)}
        before, shown = self.open, [call for call in self._shown() if not is_settled(call.subject)]
        self.noes = {call.id for call in (*shown, *before) if call.id in self._refused}
        self.defeats = []
        for call in dict.fromkeys((*before, *shown)):
            against = [key for key in self.electors(call.subject) if call.id in self._noes_of(key)]
            if against and call.id not in self._lost:
                self._lost.append(call.id)
                self.defeats.append((call, against[0]))
        self.noes &= {call.id for call in shown}
        self.open = [call for call in shown if call.id not in self._lost]
        # Two people may call for the same thing at once, and an aye to one is an aye to both.
        agreed -= {call.subject for call, _ in self.defeats}
        self.ayes = {call.id for call in self.open if call.subject in agreed}
        self.own = {motion: since for motion, since in self.own.items() if self._stands(motion, now - since)}

    @property
    def is_crowded(self) -> bool:
        return len(self.own) >= MOST_MOTIONS

    def on(self, subject: bytes | None) -> list[Call]:
        return [call for call in self.open if call.subject == subject]

    def electors(self, subject: bytes | None) -> list[bytes]:
        return [key for key in self._voters if key != subject]

    def missing(self, call: Call) -> list[bytes]:
        return [key for key in self.electors(call.subject) if call.id not in self._ayes_of(key)]

    def is_carried(self, subject: bytes | None) -> bool:
        return any(not self.missing(call) for call in self.on(subject))

    def to_decide(self) -> list[Call]:
        """One for each subject that this peer's person has a say on."""
        mine = {call.subject: call for call in self.open if self._me in self.electors(call.subject)}
        return list(mine.values())

    def _shown(self) -> Iterator[Call]:
        for key in self._voters:
            motions = self.own if key == self._me else self._bulletins.of(key).motions
            yield from (Call(key, motion) for motion in motions if motion.removes != key)

    def _stands(self, motion: Motion, age: float) -> bool:
        is_open = Call(self._me, motion) in self.open
        return is_open and (age < LAPSES_AFTER or self.is_carried(motion.removes))

    def _ayes_of(self, key: bytes) -> Collection[bytes]:
        return self.ayes if key == self._me else self._bulletins.of(key).ayes

    def _noes_of(self, key: bytes) -> Collection[bytes]:
        return self.noes if key == self._me else self._bulletins.of(key).noes
