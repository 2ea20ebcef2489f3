"""Showing someone the door: at the dealer's word, or once a vote has taken their seat."""

from dataclasses import dataclass, field

from p2phearts.api.events import Removed
from p2phearts.sitting.position import Position
from p2phearts.table.effects import Outbox
from p2phearts.table.links.bulletins import Bulletins
from p2phearts.table.links.direct import Link, Links
from p2phearts.table.links.names import Names
from p2phearts.table.links.presence import Presence
from p2phearts.table.links.removals import Removals, packed
from p2phearts.wire.additions import MOST_HOSTS, Barred
from p2phearts.wire.messages import Refuse
from p2phearts.wire.sittings import Person

from .lineup import Lineup
from .votes.called import CalledVote

REMOVED = "You have been removed from this table."
_VERDICT_SECONDS = 60.0
"""How long a carried vote waits for the sitting that unseats its subject."""


@dataclass
class Remover:
    me: bytes
    outbox: Outbox
    position: Position
    links: Links
    presence: Presence
    bulletins: Bulletins
    names: Names
    removals: Removals
    vote: CalledVote
    _verdicts: dict[bytes, float] = field(default_factory=dict)
    _told: set[bytes] = field(default_factory=set)

    def remove(self, key: bytes) -> None:
        link, known = self.links.all.get(key), self.presence.known.get(key)
        claimed = [address.host for address in known.content.addresses] if known else []
        hosts = dict.fromkeys(filter(None, map(packed, [link.host if link else "", *claimed])))
        self.removals.add(Barred(Person(key, self.names.of(key)), tuple(hosts)[:MOST_HOSTS]))

    def is_settled(self, table: Lineup, subject: bytes | None) -> bool:
        """A caller keeps a motion up until the dealer has its outcome, since the others go by the dealer.

        There is nothing to vote on about someone who never sat, and they may have no name to answer with.
        """
        if subject and not self.position.has_sat(subject):
            return True
        if subject is None or not self.removals.bars(subject):
            return False
        listed = self.bulletins.of(table.dealer).removed
        return table.dealer == self.me or any(barred.person.key == subject for barred in listed)

    def update(self, table: Lineup, now: float) -> None:
        for barred in self.bulletins.of(table.dealer).removed:
            if barred.person.key != self.me:
                self.removals.add(barred)
        verdicts = self._verdicts | dict.fromkeys(self.vote.consents() - {self.me}, now)
        self._verdicts = {key: at for key, at in verdicts.items() if now - at < _VERDICT_SECONDS}
        for key in self._verdicts.keys() - table.people.keys() - self.removals.listed.keys():
            self.remove(key)
        for key in filter(self.removals.bars, self.removals.listed):
            if link := self.links.all.get(key):
                self.turn_away(link)
            # Someone who went before this peer came is no news.
            if key not in self._told and key in self.presence.known:
                self._told.add(key)
                self.outbox.emit(Removed(self.removals.listed[key].person.name))

    def turn_away(self, link: Link) -> None:
        self.links.send(link, Refuse(REMOVED))
        self.links.drop(link)
