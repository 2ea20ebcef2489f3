"""Everyone's latest bulletin: their word on votes, the line, removals, hints and phones."""

from collections.abc import Iterator

from p2phearts.sitting.position import Position
from p2phearts.wire.additions import Bulletin
from p2phearts.wire.messages import Note

from .direct import Link, Links
from .notes import Notes, note_name
from .presence import MOST_STATUSES, Presence

BLANK = Bulletin((), (), (), 0, False, (), None, None, False)


class Bulletins:
    def __init__(self, me: bytes, position: Position, links: Links, notes: Notes, presence: Presence) -> None:
        self._me = me
        self._position = position
        self._links = links
        self._notes = notes
        self._presence = presence
        self._known: dict[bytes, tuple[bytes, Note, Bulletin]] = {}

    def of(self, key: bytes) -> Bulletin:
        """Blank for someone who is not present."""
        return self.last_of(key) if key in self._presence.present else BLANK

    def last_of(self, key: bytes) -> Bulletin:
        return self._known[key][2] if key in self._known else BLANK

    @property
    def names(self) -> Iterator[bytes]:
        return (name for name, _, _ in self._known.values())

    def name_of(self, key: bytes) -> bytes | None:
        return self._known[key][0] if key in self._known else None

    def to_offer(self) -> Iterator[tuple[bytes, Note]]:
        return ((name, note) for key, (name, note, _) in self._known.items() if self._matters(key))

    def publish(self, bulletin: Bulletin, now: float) -> None:
        """Even a blank one, which takes the place of what this peer said before it last started."""
        own = self._known.get(self._me)
        if own is None or own[2] != bulletin or self._notes.is_stale(own[1]):
            self._keep(self._notes.sign(bulletin), bulletin, now, None)

    def on_bulletin(self, link: Link, note: Note, bulletin: Bulletin, now: float) -> None:
        author = note.remark.author.person.key
        known = self._known.get(author)
        if author == self._me or (known and known[1].remark.serial >= note.remark.serial):
            return
        if len(self._known) >= MOST_STATUSES:
            self._known = {key: kept for key, kept in self._known.items() if self._matters(key)}
        has_room = author in self._known or len(self._known) < MOST_STATUSES or self._position.has_sat(author)
        if self._notes.accepts(note) and has_room:
            self._keep(note, bulletin, now, link)

    def _matters(self, key: bytes) -> bool:
        """That of a player who is away still says whose computer has gone."""
        sitting = self._position.current
        return key in self._presence.present or (sitting is not None and key in sitting.people)

    def _keep(self, note: Note, bulletin: Bulletin, now: float, source: Link | None) -> None:
        name = note_name(note)
        self._known[note.remark.author.person.key] = name, note, bulletin
        self._links.flood(name, note, now, source)
