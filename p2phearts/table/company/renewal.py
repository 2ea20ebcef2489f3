"""New admissions for the guests of a dealer who was removed or proven a cheat.

Those at the table still honour the old ones, but a peer that restarts or comes later cannot.
"""

from dataclasses import dataclass

from p2phearts.table.effects import Outbox
from p2phearts.table.links.admissions import Admissions
from p2phearts.table.links.direct import Link, Links
from p2phearts.table.links.presence import Presence
from p2phearts.wire.messages import Welcome
from p2phearts.wire.saved import Admitted

from .lineup import Lineup


@dataclass(frozen=True)
class Renewal:
    me: bytes
    outbox: Outbox
    links: Links
    admissions: Admissions
    presence: Presence

    def offer(self, table: Lineup | None) -> None:
        """Said again on each tick, until the guest's status bears the new one."""
        if table is None or not table.playing or table.dealer != self.me:
            return
        for link in self.links.admitted:
            known = self.presence.known.get(link.key)
            if known and link.knows_additions and self.admissions.has_lapsed(known.note.remark.author):
                self.links.send(link, Welcome(self.admissions.grant(known.person), table.sitting))

    def on_welcome(self, link: Link, welcome: Welcome, table: Lineup | None) -> None:
        own, new = self.admissions.own, welcome.admission
        if own is None or table is None or not table.playing or not self.admissions.has_lapsed(own):
            return
        if (
            link.key == new.dealer == table.dealer
            and new.person == own.person
            and self.admissions.honours(new)
        ):
            self.admissions.hold(new)
            self.outbox.save(Admitted(new, None))
