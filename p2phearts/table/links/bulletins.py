"""Everyone's latest bulletin: their word on votes, the line, removals, hints and phones."""

from p2phearts.sitting.position import Position
from p2phearts.wire.additions import Bulletin
from p2phearts.wire.messages import Note

from .direct import Link, Links
from .latest import LatestNotes
from .notes import Notes
from .presence import Presence

BLANK = Bulletin((), (), (), 0, False, (), None, None, False)


class Bulletins:
    def __init__(self, me: bytes, position: Position, links: Links, notes: Notes, presence: Presence) -> None:
        self._me = me
        self._position = position
        self._notes = notes
        self._presence = presence
        self.latest: LatestNotes[Bulletin] = LatestNotes(me, position, links, notes, self._matters)

    def of(self, key: bytes) -> Bulletin:
        """Blank for someone who is not present."""
        return self.last_of(key) if key in self._presence.present else BLANK

    def last_of(self, key: bytes) -> Bulletin:
        known = self.latest.known.get(key)
        return known.content if known else BLANK

    def name_of(self, key: bytes) -> bytes | None:
        known = self.latest.known.get(key)
        return known.name if known else None

    def publish(self, bulletin: Bulletin, now: float) -> None:
        """Even a blank one, which takes the place of what this peer said before it last started."""
        self.latest.publish(bulletin, now)

    def on_bulletin(self, link: Link, note: Note, bulletin: Bulletin, now: float) -> None:
        author = note.remark.author.person.key
        known = self.latest.known.get(author)
        if author == self._me or (known and known.serial >= note.remark.serial):
            return
        if self._notes.accepts(note) and self.latest.make_room(author):
            self.latest.keep(note, bulletin, now, link)

    def _matters(self, key: bytes) -> bool:
        """That of a player who is away still says whose computer has gone."""
        return key in self._presence.present or self._position.seats(key)
