"""Whether hints are allowed, once the dealer has switched them between hands."""

from dataclasses import dataclass

from p2phearts.table.effects import Outbox
from p2phearts.table.links.bulletins import Bulletins
from p2phearts.wire.saved import Hints
from p2phearts.wire.sittings import Terms

from .lineup import Lineup


@dataclass
class HintSwitch:
    me: bytes
    outbox: Outbox
    bulletins: Bulletins
    switched: bool | None = None
    """Every peer shows it, so that it outlasts a change of dealer."""

    def allows(self, terms: Terms) -> bool:
        return terms.hints if self.switched is None else self.switched

    def restore(self, record: Hints) -> None:
        self.switched = record.allowed

    def switch(self, *, allowed: bool) -> None:
        if allowed != self.switched:
            self.switched = allowed
            self.outbox.save(Hints(allowed))

    def update(self, table: Lineup) -> None:
        said = self.bulletins.of(table.dealer).hints
        if table.playing and table.dealer != self.me and said is not None:
            self.switch(allowed=said)
