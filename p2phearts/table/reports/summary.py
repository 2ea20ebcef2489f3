"""The summary by which a saved game is listed without being replayed."""

from dataclasses import dataclass

from p2phearts.engine.seats import NO_POINTS
from p2phearts.sitting.position import Position
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.effects import Outbox
from p2phearts.table.ending.expulsion import Expulsion
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.links.admissions import Admissions
from p2phearts.table.phase import Lifecycle, Phase
from p2phearts.table.player.occupants import seated
from p2phearts.wire.saved import Summary


@dataclass
class SummaryReport:
    table_id: bytes
    outbox: Outbox
    lifecycle: Lifecycle
    position: Position
    admissions: Admissions
    expulsion: Expulsion
    _last: Summary | None = None

    def update(self, table: Lineup, ledger: Ledger | None, *, abandoned: bool = False) -> None:
        own, phase = self.admissions.own, self.lifecycle.phase
        if own is None or not (table.playing or self.position.has_signed):
            return
        # The names alone are wanted, so it does not matter who runs the bots.
        seats = seated(own.person.key, table.company, table.dealer, (table.dealer,) * 4).seats
        summary = Summary(
            table=self.table_id,
            name=table.terms.name,
            you=own.person.name,
            players=tuple(occupant.name for occupant in seats if occupant),
            totals=ledger.game.totals if ledger else NO_POINTS,
            hands=len(ledger.rows) if ledger else 0,
            state="over"
            if phase is Phase.OVER
            else "left"
            if phase.leaving or self.expulsion.happened or abandoned
            else "unfinished",
        )
        if summary != self._last:
            self._last = summary
            self.outbox.save(summary)
