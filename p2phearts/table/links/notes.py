"""Signing and checking notes: the statuses and chat that travel outside the log."""

from collections import deque

from p2phearts.crypto.group import Invalid
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer
from p2phearts.table.findings import Findings
from p2phearts.wire.additions import Bulletin
from p2phearts.wire.codec import encode
from p2phearts.wire.messages import Chat, Note, Remark, Status

from .admissions import Admissions
from .direct import fingerprint

SERIALS_A_SECOND = 10**6
_SERIALS_A_START = 2**32
_HIGHEST_BASE = 2**61


def note_name(note: Note) -> bytes:
    return fingerprint("note", note.remark.author.person.key, note.remark.serial)


class Notes:
    """A serial is the time, since a saved game that is put back from a backup has lost count of starts."""

    def __init__(
        self,
        table: bytes,
        signer: Signer,
        admissions: Admissions,
        starts: int,
        wall: float = 0.0,
        now: float = 0.0,
        findings: Findings | None = None,
    ) -> None:
        self._table = table
        self._signer = signer
        self._admissions = admissions
        self._findings = findings or Findings()
        self._serial = min(max(starts * _SERIALS_A_START, int(wall * SERIALS_A_SECOND)), _HIGHEST_BASE)
        self._now = now
        self._first = self._serial
        self._shown = 0
        """The highest serial of this key that another peer has shown."""
        self._signed: deque[Note] = deque(maxlen=64)

    def keep_time(self, now: float) -> None:
        self._serial += int(now * SERIALS_A_SECOND) - int(self._now * SERIALS_A_SECOND)
        self._now = now

    def on_own(self, note: Note) -> bool:
        """Takes this key's note from another peer. Returns whether it is news, and may outrank this run's."""
        serial = note.remark.serial
        # One of this run's own comes back by way of a third peer. If a status that did so outdid the
        # bulletin, and the new bulletin the status, both would be signed and sent again without end.
        if note in self._signed:
            return False
        if not (max(self._shown, self._first) < serial <= _HIGHEST_BASE and self.accepts(note)):
            return False
        self._shown = serial
        if serial > self._serial:
            # That run may have signed more, after the note that was shown.
            self._serial = serial + _SERIALS_A_START
        return True

    def is_outdone(self, serial: int) -> bool:
        """Whether what bears this serial has to be said again to be heard."""
        return serial < self._shown

    def is_stale(self, own: Note) -> bool:
        return self.is_outdone(own.remark.serial) or own.remark.author != self._admissions.own

    def next_serial(self) -> int:
        self._serial += 1
        return self._serial

    def sign(self, content: Status | Chat | Bulletin) -> Note:
        assert self._admissions.own is not None
        remark = Remark(self._admissions.own, self.next_serial(), content)
        note = Note(remark, self._signer.sign(self._signed_for(remark)))
        self._signed.appendleft(note)
        return note

    def accepts(self, note: Note) -> bool:
        """False if its author is not known to be admitted. Raises Invalid if it is forged."""
        author = note.remark.author
        if not self._admissions.honours(author):
            return False
        if not self._findings.is_signed(author.person.key, self._signed_for(note.remark), note.signature):
            raise Invalid("a note with a false signature")
        return True

    def _signed_for(self, remark: Remark) -> bytes:
        return digest("note", self._table, encode(remark))
