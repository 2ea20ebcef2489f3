"""Believing that this peer has been removed, when those who could do that say so."""

from dataclasses import dataclass, field

from p2phearts.api.events import Removed
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.company.remover import REMOVED
from p2phearts.table.effects import Outbox
from p2phearts.table.game.follower import Follower
from p2phearts.table.links.admissions import Admissions
from p2phearts.table.links.direct import Link
from p2phearts.table.links.names import Names
from p2phearts.table.phase import Lifecycle


@dataclass
class Expulsion:
    me: bytes
    outbox: Outbox
    lifecycle: Lifecycle
    admissions: Admissions
    follower: Follower
    names: Names
    happened: bool = False
    _tellers: set[bytes] = field(default_factory=set)

    def on_refuse(self, link: Link, table: Lineup | None) -> None:
        own = self.admissions.own
        if own is None:
            return
        if table is None:
            believed = link.key == own.dealer
        else:
            standing = table.people.keys() - self.follower.gone()
            self._tellers = (self._tellers | {link.key}) & standing
            at_dealers_word = not table.playing or self.me not in table.people
            # Half of the table could go on without this peer in any case.
            by_half = table.playing and 2 * len(self._tellers) >= max(len(standing), 1)
            believed = by_half or (at_dealers_word and link.key == table.dealer)
        if believed:
            self.happened = True
            self.outbox.emit(Removed(self.names.of(self.me)))
            self.lifecycle.close(REMOVED)
