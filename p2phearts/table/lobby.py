"""The lobby: the host's draft of the first sitting."""

from dataclasses import dataclass

from msgspec.structs import replace

from p2phearts.engine import Rules
from p2phearts.sitting.sittings import seats_of, table_id
from p2phearts.wire.messages import Lobby
from p2phearts.wire.sittings import Company, Person, Terms

from .links import Link, Links
from .notes import Notes
from .presence import Presence


@dataclass
class Draft:
    table: bytes
    me: bytes
    links: Links
    notes: Notes
    presence: Presence
    players: int | None
    """How many people it takes for the first hand to deal itself."""
    lobby: Lobby | None = None
    host: bytes | None = None
    dealing: bool = False

    @property
    def hosting(self) -> bool:
        return self.host == self.me

    def open(self, terms: Terms, host: Person) -> None:
        self.host = self.me
        self.lobby = Lobby(self.notes.next_serial(), terms, (host, None, None, None))

    def on_lobby(self, link: Link, lobby: Lobby) -> None:
        from_host = table_id(link.key) == self.table and link.key in seats_of(lobby.company)
        if from_host and (self.lobby is None or lobby.serial > self.lobby.serial):
            self.host, self.lobby = link.key, lobby

    def set_rules(self, rules: Rules) -> None:
        assert self.lobby is not None
        self._revise(replace(self.lobby.terms, rules=rules), self.lobby.company)

    def reseat(self) -> None:
        """The host seats whoever is linked and wants to play. A dropped link frees the seat."""
        if not self.hosting or self.lobby is None:
            return
        keys = [self.me, *(link.key for link in self.links.admitted)]
        wishes = {key: status.wants for key in keys if (status := self.presence.status(key))}
        company = [
            person if person and seat in wishes.get(person.key, ()) else None
            for seat, person in enumerate(self.lobby.company)
        ]
        # Those who asked for one particular seat choose before those who would take any.
        for key, wants in sorted(wishes.items(), key=lambda wish: len(wish[1])):
            free = [seat for seat in wants if company[seat] is None]
            if free and key not in seats_of(tuple(company)):
                company[free[0]] = self.presence.known[key].person
        if self.me in seats_of(tuple(company)):
            self._revise(self.lobby.terms, tuple(company))
        if self.players is not None and len(seats_of(self.lobby.company)) >= self.players:
            self.dealing = True

    def show(self) -> None:
        """Sends the draft to those whose wishes it has heard, so that the first they see has their seat."""
        if self.hosting and self.lobby:
            for link in self.links.admitted:
                if self.presence.status(link.key):
                    self.links.send(link, self.lobby)

    def _revise(self, terms: Terms, company: Company) -> None:
        assert self.lobby is not None
        if (terms, company) != (self.lobby.terms, self.lobby.company):
            self.lobby = Lobby(self.notes.next_serial(), terms, company)
            self.show()
