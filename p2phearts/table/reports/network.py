"""Telling the network whom to dial, whom to trust, and what to advertise."""

from dataclasses import dataclass

from p2phearts.table.company.lineup import Lineup
from p2phearts.table.effects import Connect, Outbox
from p2phearts.table.links.addresses import AddressBook
from p2phearts.table.links.admissions import Admissions
from p2phearts.table.links.direct import Links
from p2phearts.table.links.presence import Presence
from p2phearts.wire.discovery import Advert
from p2phearts.wire.saved import Contact


@dataclass
class NetworkReport:
    me: bytes
    outbox: Outbox
    links: Links
    addresses: AddressBook
    admissions: Admissions
    presence: Presence
    locked: bool
    _last: Connect | None = None

    def update(self, table: Lineup | None) -> None:
        people = table.people if table else {}
        for key in people:
            self._note_addresses(key)
        wanted = (people.keys() if table else self.addresses.keys) - {self.me}
        connect = Connect(
            contacts={key: self.addresses.of(key) for key in sorted(wanted)},
            trusted=frozenset({*people, *(link.key for link in self.links.admitted)}),
            admitted=self.admissions.own is not None,
            advert=self._advert(table) if table else None,
        )
        if connect != self._last:
            self._last = connect
            self.outbox.add(connect)

    def _note_addresses(self, key: bytes) -> None:
        status = self.presence.status(key)
        if key != self.me and status and status.addresses and self.addresses.of(key) != status.addresses:
            self.addresses.note(key, status.addresses)
            self.outbox.save_with_next(Contact(key, status.addresses))

    def _advert(self, table: Lineup) -> Advert | None:
        """The host advertises a lobby, and every seated peer a game."""
        dealing = table.dealer == self.me
        if self.me not in table.people or not (table.playing or dealing):
            return None
        dealer, rules = table.company[table.people[table.dealer]], table.terms.rules
        assert dealer is not None
        return Advert(
            table.terms.name,
            dealer.key,
            dealer.name,
            len(table.free),
            rules.name,
            rules.to,
            table.playing,
            self.locked and dealing,
        )
