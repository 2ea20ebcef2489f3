"""The seat that a host who only watches holds for its first phone, since a host's key has to sit."""

from dataclasses import dataclass, field

from p2phearts.table.effects import Inherited, Outbox
from p2phearts.table.links.admissions import Admissions
from p2phearts.wire.saved import Admitted
from p2phearts.wire.sittings import Person

WAITS_FOR_A_PHONE = "The first seat waits for a phone. Deal once someone has taken it."


@dataclass
class Vacancy:
    me: bytes
    outbox: Outbox
    admissions: Admissions
    is_open: bool
    filled_by: bytes | None = None
    """The key that the phone knocked with, and has no more use for."""
    _heirs: set[bytes] = field(default_factory=set)

    def name_heir(self, key: bytes) -> None:
        if self.is_open:
            self._heirs.add(key)

    def awaits(self, key: bytes) -> bool:
        return self.is_open and key in self._heirs

    def fill(self, heir: Person) -> None:
        """This peer's notes, and so the lobby, follow its admission."""
        admission = self.admissions.grant(Person(self.me, heir.name))
        self.admissions.hold(admission)
        self.outbox.save_with_next(Admitted(admission, None))
        self.outbox.add(Inherited(heir.key))
        self.is_open, self.filled_by = False, heir.key
