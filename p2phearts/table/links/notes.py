"""Signing and checking notes: the statuses and chat that travel outside the log."""

from p2phearts.crypto.group import Invalid
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer, is_signed
from p2phearts.wire.additions import Bulletin
from p2phearts.wire.codec import encode
from p2phearts.wire.messages import Chat, Note, Remark, Status

from .admissions import Admissions
from .direct import fingerprint


def note_name(note: Note) -> bytes:
    return fingerprint("note", note.remark.author.person.key, note.remark.serial)


class Notes:
    def __init__(self, table: bytes, signer: Signer, admissions: Admissions, starts: int) -> None:
        self._table = table
        self._signer = signer
        self._admissions = admissions
        self._serial = starts << 32

    def next_serial(self) -> int:
        self._serial += 1
        return self._serial

    def sign(self, content: Status | Chat | Bulletin) -> Note:
        assert self._admissions.own is not None
        remark = Remark(self._admissions.own, self.next_serial(), content)
        return Note(remark, self._signer.sign(self._signed_for(remark)))

    def accepts(self, note: Note) -> bool:
        """False if its author is not known to be admitted. Raises Invalid if it is forged."""
        author = note.remark.author
        if not self._admissions.honours(author):
            return False
        if not is_signed(author.person.key, self._signed_for(note.remark), note.signature):
            raise Invalid("a note with a false signature")
        return True

    def _signed_for(self, remark: Remark) -> bytes:
        return digest("note", self._table, encode(remark))
