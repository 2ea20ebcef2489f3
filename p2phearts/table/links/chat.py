"""Chat lines: their limits, telling each once, and keeping them for whoever is out of reach."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass

from p2phearts.api.events import Said
from p2phearts.table.effects import Outbox
from p2phearts.text import CHAT_LINES_A_SECOND, LONGEST_CHAT, clean
from p2phearts.wire.messages import Chat, Note

from .direct import Link, Links
from .latest import MOST_AUTHORS
from .names import Names
from .notes import SERIALS_A_SECOND, Notes, note_name
from .presence import Presence

KEPT_LINES = 256
KEPT_SECONDS = 30 * 60.0
"""How long a line is still sent to a peer that missed it."""
_OVERHEARD_SECONDS = 10.0
"""Someone who comes is sent what was said this long before, and nothing earlier."""
_SETTLING_SECONDS = 5.0
"""How long it may take to hear all that a new link has to say."""
_HEAD_START = 1.0
_BURST_SECONDS = 60.0
"""In this time, at most KEPT_LINES lines may come faster than they could be said."""
_MOST_FLOORS = 1024


@dataclass(frozen=True, slots=True)
class Line:
    name: bytes
    note: Note
    text: str
    heard: float

    @property
    def author(self) -> bytes:
        return self.note.remark.author.person.key


class ChatRelay:
    def __init__(
        self, me: bytes, outbox: Outbox, links: Links, notes: Notes, names: Names, presence: Presence
    ) -> None:
        self._me = me
        self._outbox = outbox
        self._links = links
        self._notes = notes
        self._names = names
        self._presence = presence
        self.muted: set[bytes] = set()
        self.lines: dict[bytes, Line] = {}
        """By name, in the order heard."""
        self._untold: set[bytes] = set()
        self._floors: dict[bytes, int] = {}
        """For each author, the serial up to which a line is old: forgotten, or from before this peer came."""
        self._declined: deque[bytes] = deque(maxlen=KEPT_LINES)
        self._burst: deque[float] = deque(maxlen=KEPT_LINES)
        self._arrived: float | None = None
        self._met: dict[bytes, float] = {}
        self._had: dict[bytes, set[bytes]] = {}
        """The lines that each peer has ever shown, so that one who forgets or restarts gets none twice."""

    @property
    def names(self) -> Iterator[bytes]:
        """Of the lines that this peer does not want to be sent."""
        yield from self.lines
        yield from self._declined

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
        if author == self._me or name in self.lines or name in self._declined:
            return
        self._date_arrival(now)
        # An earlier program's serials tell no time, and it passes on nothing old of its own.
        is_fresh = link.key == author and self._presence.is_too_old(author)
        if note.remark.serial <= self._floors.get(author, -1) and not is_fresh:
            self._declined.append(name)
            return
        too_fast = self._too_fast(author, now)
        if (not too_fast or self._may_catch_up(link, now)) and self._notes.accepts(note):
            if too_fast:
                self._burst.append(now)
            self._keep(note, chat.text, now, link)

    def owed(self, link: Link, now: float) -> list[Line]:
        """What that peer has missed, in order. It is not known until the peer has said what it has."""
        if link.have is None:
            return []
        self._date_arrival(now)
        met = self._meet(link.key, now)
        had = self._had[link.key] = (self._had.get(link.key, set()) | link.items) & self.lines.keys()
        since = max(met - _OVERHEARD_SECONDS, now - KEPT_SECONDS)
        missed = (line for line in self.lines.values() if line.name not in had and line.author != link.key)
        lines = [line for line in missed if line.heard > since]
        # Those who have known that peer for longer may owe it earlier lines.
        return [] if lines and lines[0].heard < met and now - met < _HEAD_START else lines

    def tell_lines(self) -> None:
        """Lines are held back while the player is told nothing."""
        if self._untold:
            for line in self.lines.values():
                if line.name in self._untold and line.author not in self.muted:
                    self._outbox.emit(Said(self._names.of(line.author), line.text))
            self._untold.clear()

    def mute(self, key: bytes, *, muted: bool) -> None:
        """Their lines are still passed on."""
        (self.muted.add if muted else self.muted.discard)(key)

    def _keep(self, note: Note, text: str, now: float, source: Link | None) -> None:
        name = note_name(note)
        self.lines[name] = Line(name, note, text, now)
        self._untold.add(name)
        self._names.meet(note.remark.author.person)
        if len(self.lines) > KEPT_LINES:
            self._forget_one()
        for link in self._links.admitted:
            if link is not source:
                for line in self.owed(link, now):
                    self._links.offer(link, line.name, line.note, now)

    def _forget_one(self) -> None:
        """The oldest of whoever has most, so that a flood pushes out only itself."""
        ((author, _),) = Counter(line.author for line in self.lines.values()).most_common(1)
        line = next(line for line in self.lines.values() if line.author == author)
        del self.lines[line.name]
        self._untold.discard(line.name)
        self._raise_floor(author, line.note.remark.serial)

    def _date_arrival(self, now: float) -> None:
        """A serial tells the time by its author's clock, so a status shows which lines are long past."""
        if self._arrived is None:
            self._arrived = now
        if now - self._arrived < _SETTLING_SECONDS:
            age = int((_OVERHEARD_SECONDS + _SETTLING_SECONDS) * SERIALS_A_SECOND)
            for key, known in self._presence.known.items():
                self._raise_floor(key, known.serial - age)

    def _raise_floor(self, author: bytes, serial: int) -> None:
        self._floors[author] = max(serial, self._floors.pop(author, -1))
        if len(self._floors) > _MOST_FLOORS:
            del self._floors[next(key for key in self._floors if key not in self._presence.known)]

    def _meet(self, key: bytes, now: float) -> float:
        """When that peer was first linked."""
        if key not in self._met and len(self._met) >= 2 * MOST_AUTHORS:
            self._met = {key: at for key, at in self._met.items() if key in self._presence.known}
            self._had = {key: had for key, had in self._had.items() if key in self._met}
        return self._met.setdefault(key, now)

    def _too_fast(self, author: bytes, now: float) -> bool:
        lately = (line.author for line in self.lines.values() if now - line.heard < 1)
        return sum(key == author for key in lately) >= CHAT_LINES_A_SECOND

    def _may_catch_up(self, link: Link, now: float) -> bool:
        """A link that has just mended brings at once what took minutes to say."""
        mended = self._met.get(link.key, now) < link.since and now - link.since < _SETTLING_SECONDS
        return mended and (len(self._burst) < KEPT_LINES or now - self._burst[0] >= _BURST_SECONDS)
