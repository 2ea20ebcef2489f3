"""Judging entries that lie past a cut, by replaying their sitting as if it had never closed."""

from dataclasses import dataclass, field
from typing import Any

from p2phearts.log.chains import Log
from p2phearts.log.entries import is_authentic
from p2phearts.sitting.position import Position
from p2phearts.sitting.register import Register
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.effects import Outbox, Run
from p2phearts.wire.additions import Evidence
from p2phearts.wire.saved import Checked, Checkpoint

from .cheats import Cheats
from .follower import AuditOf, CheckOf, Follower


@dataclass(frozen=True, slots=True)
class Trial:
    """It has copies of all that it needs, so it can run as a job."""

    me: bytes
    seed: bytes = field(repr=False)
    sitting: Sitting
    log: Log
    """Every chain up to its cut."""
    known: tuple[Checked | Checkpoint, ...]
    evidence: Evidence

    def verdict(self) -> str | None:
        """What the accused did, or None. Any peer might have seen these entries, so the usual rules apply."""
        for entry in self.evidence.entries:
            if entry.sitting != self.sitting.id or not is_authentic(entry):
                return None
            self.log.chain(entry.sitting, entry.author).add(entry)
        outbox = Outbox()
        cheats = Cheats(outbox)
        follower = Follower(self.me, self.seed, outbox, self.log, self._position(), cheats)
        for record in self.known:
            follower.restore(record)
        while follower.step() or run_checks(outbox, follower):
            pass
        return cheats.why.get(self.evidence.accused)

    def _position(self) -> Position:
        register = Register(self.sitting.message.proposal.table)
        for sitting in self.sitting.lineage:
            register.take(sitting.message, None, trusted=True)
        position = Position(self.me, register, self.log)
        position.adopt(register.complete[self.sitting.id])
        return position


def run_checks(outbox: Outbox, follower: Follower, *, proofs: bool = True) -> bool:
    """Runs the follower's jobs here and now, or passes them unseen. Returns whether there were any."""
    jobs = [effect for effect in outbox.drain() if isinstance(effect, Run)]
    for run in jobs:
        found: Any = run.job() if proofs else None
        match run.name:
            case CheckOf():
                follower.on_checked(run.name, found)
            case AuditOf():
                follower.on_audited(run.name, found)
    return bool(jobs)
