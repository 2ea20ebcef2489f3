"""Chat lines: their limits, and passing each on once."""

from collections import deque
from dataclasses import dataclass

from p2phearts.api.events import Said
from p2phearts.table.effects import Outbox
from p2phearts.text import CHAT_LINES_A_SECOND, LONGEST_CHAT, clean
from p2phearts.wire.messages import Chat, Note

from .direct import Link, Links
from .names import Names
from .notes import Notes, note_name

_REMEMBERED = 256
_OFFERED_FOR = 10.0
"""Seconds in which a line is still sent to a peer that missed it."""


@dataclass(frozen=True, slots=True)
class Line:
    name: bytes
    note: Note
    heard: float


class ChatRelay:
    def __init__(self, me: bytes, outbox: Outbox, links: Links, notes: Notes, names: Names) -> None:
        self._me = me
        self._outbox = outbox
        self._links = links
        self._notes = notes
        self._names = names
        self.muted: set[bytes] = set()
        self.lines: deque[Line] = deque(maxlen=_REMEMBERED)
        self._untold: deque[tuple[bytes, str]] = deque(maxlen=_REMEMBERED)

    def say(self, typed: str, now: float) -> str | None:
        """Returns why it cannot be said, or None."""
        text = clean(typed)
        if not text:
            return "There is nothing to say in that."
        if len(text) > LONGEST_CHAT:
            return f"A chat line can have {LONGEST_CHAT} characters, and that one has {len(text)}."
        if self._too_fast(self._me, now):
            return f"You can say {CHAT_LINES_A_SECOND} lines a second. Wait a moment."
        self._keep(self._notes.sign(Chat(text)), text, now, None)
        return None

    def on_chat(self, link: Link, note: Note, chat: Chat, now: float) -> None:
        author, name = note.remark.author.person.key, note_name(note)
        if author == self._me or any(line.name == name for line in self.lines):
            return
        if not self._too_fast(author, now) and self._notes.accepts(note):
            self._keep(note, chat.text, now, link)

    def tell_lines(self) -> None:
        """Lines are held back while the player is told nothing."""
        while self._untold:
            author, text = self._untold.popleft()
            if author not in self.muted:
                self._outbox.emit(Said(self._names.of(author), text))

    def mute(self, key: bytes, *, muted: bool) -> None:
        """Their lines are still passed on."""
        (self.muted.add if muted else self.muted.discard)(key)

    def fresh(self, now: float) -> list[Line]:
        return [line for line in self.lines if now - line.heard < _OFFERED_FOR]

    def _keep(self, note: Note, text: str, now: float, source: Link | None) -> None:
        self.lines.append(Line(note_name(note), note, now))
        self._names.meet(note.remark.author.person)
        self._untold.append((note.remark.author.person.key, text))
        self._links.flood(note_name(note), note, now, source)

    def _too_fast(self, author: bytes, now: float) -> bool:
        lately = (line.note.remark.author.person.key for line in self.lines if now - line.heard < 1)
        return sum(key == author for key in lately) >= CHAT_LINES_A_SECOND
