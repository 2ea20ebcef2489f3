"""Each author's latest note of one kind: signing this peer's, keeping the others', and passing both on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from p2phearts.sitting.position import Position
from p2phearts.wire.additions import Bulletin
from p2phearts.wire.messages import Note, Status
from p2phearts.wire.sittings import Person

from .direct import Link, Links
from .notes import Notes, note_name

MOST_AUTHORS = 128
"""A player is heard even beyond this, since a dealer can make up any number of people to drown a vote."""

Content = TypeVar("Content", Status, Bulletin)


@dataclass(frozen=True, slots=True)
class Known(Generic[Content]):
    name: bytes
    note: Note
    content: Content

    @property
    def person(self) -> Person:
        return self.note.remark.author.person

    @property
    def serial(self) -> int:
        return self.note.remark.serial


@dataclass
class LatestNotes(Generic[Content]):
    me: bytes
    position: Position
    links: Links
    notes: Notes
    matters: Callable[[bytes], bool]
    """Whether an author's note is worth sending to a peer that lacks it, and keeping when room is short."""
    known: dict[bytes, Known[Content]] = field(default_factory=dict)

    @property
    def names(self) -> Iterator[bytes]:
        return (known.name for known in self.known.values())

    def to_offer(self) -> Iterator[tuple[bytes, Note]]:
        return ((known.name, known.note) for key, known in self.known.items() if self.matters(key))

    def publish(self, content: Content, now: float) -> Known[Content] | None:
        """None if this peer has said that already."""
        own = self.known.get(self.me)
        if own and own.content == content and not self.notes.is_stale(own.note):
            return None
        return self.keep(self.notes.sign(content), content, now, None)

    def lacks_room_for(self, author: bytes) -> bool:
        return author not in self.known and len(self.known) >= MOST_AUTHORS

    def make_room(self, author: bytes) -> bool:
        """Returns whether that author's note may be kept."""
        if self.lacks_room_for(author):
            self.known = {key: known for key, known in self.known.items() if self.matters(key)}
        return not self.lacks_room_for(author) or self.position.has_sat(author)

    def keep(self, note: Note, content: Content, now: float, source: Link | None) -> Known[Content]:
        known = self.known[note.remark.author.person.key] = Known(note_name(note), note, content)
        self.links.flood(known.name, note, now, source)
        return known
