"""Getting in: knocking, admitting, and showing one's admission on each new link."""

from dataclasses import dataclass, field

from p2phearts.api.events import Notice
from p2phearts.crypto.signing import is_key
from p2phearts.sitting.position import Position
from p2phearts.table.effects import Exit, Outbox
from p2phearts.table.links.admissions import Admissions
from p2phearts.table.links.direct import Link, Links
from p2phearts.table.links.gossip import Gossip
from p2phearts.table.links.presence import Presence
from p2phearts.text import unique
from p2phearts.wire.fields import MOST_SPECTATORS, Address
from p2phearts.wire.messages import Greet, Knock, Redirect, Refuse, Welcome
from p2phearts.wire.saved import Admitted
from p2phearts.wire.sittings import Admission, Person

from .lineup import Standing, standing
from .lobby import Draft

STRANGER_SECONDS = 10.0
"""How long a link may stay open with neither a knock nor a good admission."""
_KNOCK_NOTICE_AFTER = 1.0


@dataclass
class Door:
    me: bytes
    outbox: Outbox
    links: Links
    admissions: Admissions
    position: Position
    draft: Draft
    presence: Presence
    gossip: Gossip
    addresses: dict[bytes, tuple[Address, ...]]
    knock: Knock
    """What this peer says when it knocks."""
    locked: bool
    invited: frozenset[bytes]
    """In a rematch, the new keys of those who were at the last table."""
    knocks: dict[bytes, str] = field(default_factory=dict)
    """By key, the name under which each waiting newcomer would be admitted."""
    granted: dict[bytes, Admission] = field(default_factory=dict)
    told_of_wait: bool = False

    def introduce(self, link: Link) -> None:
        """Said again on each tick, until the other's Have shows that it was taken."""
        if self._knocked_at(link):
            self.links.send(link, self.knock)
        elif self.admissions.own and link.have is None and link.key not in self.knocks:
            self.links.send(link, Greet(self.admissions.own))

    def tick(self, now: float) -> None:
        for link in list(self.links.all.values()):
            waited = now - link.since
            if self.admissions.own is None:
                if waited >= _KNOCK_NOTICE_AFTER and not self.told_of_wait:
                    self.told_of_wait = True
                    self.outbox.emit(Notice("You have knocked. Waiting for the dealer to let you in."))
            elif not link.admitted and link.key not in self.knocks and waited > STRANGER_SECONDS:
                self.links.drop(link)
                continue
            elif link.admitted and link.have is None:
                # It may not know yet of the dealer who admitted this peer.
                self.gossip.offer_sittings(link, now)
            self.introduce(link)

    def settle(self) -> None:
        table = standing(self.position, self.draft)
        dealing = table is not None and table.dealer == self.me
        self.knocks = {key: name for key, name in self.knocks.items() if dealing and key in self.links.all}
        self.granted = {key: granted for key, granted in self.granted.items() if key in self.links.all}

    def on_knock(self, link: Link, knock: Knock) -> None:
        table = standing(self.position, self.draft)
        if table is None or link.key in self.knocks:
            return
        vouched = link.vouched or link.key in self.invited
        if link.key in self.granted:
            self._welcome(link)
        elif table.dealer != self.me:
            self.links.send(link, Redirect(table.dealer, self.addresses.get(table.dealer, ())))
        elif not is_key(link.key):
            self.links.drop(link)
        elif self.locked and not vouched:
            self._refuse(link, "This table needs its passphrase.")
        elif self._watchers(table) >= MOST_SPECTATORS and (knock.watch or not table.free):
            self._refuse(link, f"The table is full: it already has {MOST_SPECTATORS} spectators.")
        else:
            self.knocks[link.key] = unique(knock.name, self._names(table))
            if table.terms.open or vouched:
                self.decide(self.knocks[link.key], admit=True)

    def decide(self, name: str, *, admit: bool) -> None:
        key = next(key for key, waiting in self.knocks.items() if waiting.casefold() == name.casefold())
        person, link = Person(key, self.knocks.pop(key)), self.links.all[key]
        if admit:
            self.granted[key] = self.admissions.grant(person)
            self._welcome(link)
        else:
            self._refuse(link, "The dealer did not let you in.")

    def on_welcome(self, link: Link, welcome: Welcome) -> None:
        admission = welcome.admission
        meant_for_me = (admission.person.key, admission.dealer) == (self.me, link.key)
        if self._knocked_at(link) and meant_for_me and self.admissions.is_genuine(admission):
            self.admissions.own, self.position.awaited = admission, welcome.sitting
            self.outbox.save_with_next(Admitted(admission, welcome.sitting))
            # A later dealer's own admission cannot be checked until it has sent the sittings.
            self._trust(link)
            for other in self.links.all.values():
                self.introduce(other)

    def on_redirect(self, link: Link, redirect: Redirect) -> None:
        if self._knocked_at(link) and len(self.addresses) < 4 and redirect.dealer != link.key:
            self.addresses[redirect.dealer] = redirect.addresses

    def on_refuse(self, link: Link, refuse: Refuse) -> None:
        if self._knocked_at(link):
            self.outbox.add(Exit(refuse.why))

    def on_greet(self, link: Link, greet: Greet, now: float) -> None:
        if link.admitted or self.admissions.own is None or greet.admission.person.key != link.key:
            return
        table = standing(self.position, self.draft)
        watching = table and link.key not in table.people
        if not self.admissions.honours(greet.admission):
            return
        if table and watching and self._watchers(table) >= MOST_SPECTATORS + len(table.free):
            self.links.drop(link)
            return
        self.introduce(link)
        self._trust(link)
        self.gossip.answer(link, now)

    def _knocked_at(self, link: Link) -> bool:
        """A newcomer listens only to the peer that it chose, and to the dealer that this one names."""
        return self.admissions.own is None and link.key in self.addresses

    def _welcome(self, link: Link) -> None:
        current = self.position.current
        self.links.send(link, Welcome(self.granted[link.key], current.id if current else None))
        self._trust(link)

    def _trust(self, link: Link) -> None:
        link.admitted = True
        self.links.send(link, self.gossip.have())

    def _refuse(self, link: Link, why: str) -> None:
        self.links.send(link, Refuse(why))
        self.links.drop(link)

    def _watchers(self, table: Standing) -> int:
        return sum(link.key not in table.people for link in self.links.admitted)

    def _names(self, table: Standing) -> list[str]:
        present = (known for key, known in self.presence.known.items() if key in self.presence.present)
        return [
            *(person.name for person in table.company if person),
            *(known.person.name for known in present),
            *(admission.person.name for admission in self.granted.values()),
            *self.knocks.values(),
        ]
