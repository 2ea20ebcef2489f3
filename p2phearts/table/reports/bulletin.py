"""This peer's bulletin, which tells the others what its status has no place for."""

from dataclasses import dataclass

from p2phearts.table.company.hints import HintSwitch
from p2phearts.table.company.line import SeatLine
from p2phearts.table.company.votes.motions import Motions
from p2phearts.table.links.carriers import Carriers
from p2phearts.table.links.removals import Removals
from p2phearts.table.phase import Lifecycle
from p2phearts.wire.additions import Bulletin


@dataclass(frozen=True)
class BulletinReport:
    lifecycle: Lifecycle
    motions: Motions
    line: SeatLine
    removals: Removals
    hints: HintSwitch
    carriers: Carriers

    def bulletin(self) -> Bulletin:
        return Bulletin(
            motions=tuple(self.motions.own),
            ayes=tuple(sorted(self.motions.ayes)),
            noes=tuple(sorted(self.motions.noes)),
            ticket=self.line.ticket,
            leaving=self.lifecycle.phase.leaving,
            removed=self.removals.to_pass_on,
            hints=self.hints.switched,
            carrier=self.carriers.own,
            asleep=self.carriers.asleep,
        )
