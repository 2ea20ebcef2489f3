"""Checking a record with the same code that played it."""

from dataclasses import dataclass
from typing import cast

from p2phearts.api.listings import Failure
from p2phearts.crypto.group import Invalid
from p2phearts.engine import Points
from p2phearts.log.chains import Log
from p2phearts.log.entries import is_authentic, proves_fork
from p2phearts.sitting.position import Position
from p2phearts.sitting.register import Register
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.cheats import Cheats
from p2phearts.table.effects import Outbox, Run
from p2phearts.table.follower import CheckOf, Follower
from p2phearts.table.ledger import Ledger
from p2phearts.wire.records import Record


@dataclass(frozen=True, slots=True)
class Verified:
    hands: int
    totals: Points


def verify(record: Record) -> Verified:
    """Checks every signature, proof, play and score. Raises Failure, saying where the record is wrong."""
    register = Register(record.table)
    lineage = _sittings(record, register)
    log = _chains(record, lineage)
    position = Position(b"", register, log)
    position.adopt(lineage[-1])
    if not all(map(proves_fork, record.forks)):
        raise Failure("The record holds evidence of a fork that proves nothing.")
    forkers = {fork.first.author for fork in record.forks}

    outbox = Outbox()
    cheats = Cheats(outbox)
    follower = Follower(b"", outbox, log, position, cheats)
    follower.step()
    ledger = follower.ledger
    assert ledger is not None
    while True:
        sitting, fault = ledger.sitting, _first_unapplied(ledger, log, cheats)
        if not (follower.step() or _run_checks(outbox, follower)):
            break
        # Only the cut after a fork may hold entries that could not be applied.
        if fault and ledger.sitting is not sitting and not forkers & sitting.people.keys():
            raise Failure(fault)

    if fault := _first_unapplied(ledger, log, cheats):
        raise Failure(fault)
    if follower.current is None or not ledger.game.over:
        raise Failure(f"The record stops in hand {ledger.game.number}, before the end of the game.")
    return Verified(len(ledger.rows), ledger.game.totals)


def _run_checks(outbox: Outbox, follower: Follower) -> bool:
    """Returns whether there were any."""
    jobs = [effect for effect in outbox.drain() if isinstance(effect, Run)]
    for run in jobs:
        follower.on_checked(cast("CheckOf", run.name), cast("str | None", run.job()))
    return bool(jobs)


def _sittings(record: Record, register: Register) -> list[Sitting]:
    lineage: list[Sitting] = []
    for number, message in enumerate(record.sittings, start=1):
        try:
            sitting = register.take(message, lineage[-1] if lineage else None)
        except Invalid as error:
            raise Failure(f"Sitting {number} is {error}.") from error
        if (
            sitting is None
            or not sitting.complete
            or sitting.parent is not (lineage[-1] if lineage else None)
        ):
            raise Failure(f"Sitting {number} is not signed by all its people, or does not follow the last.")
        lineage.append(sitting)
    if not lineage:
        raise Failure("The record has no sitting.")
    return lineage


def _chains(record: Record, lineage: list[Sitting]) -> Log:
    log, sittings = Log(), {sitting.id: sitting for sitting in lineage}
    for index, entry in enumerate(record.entries, start=1):
        sitting = sittings.get(entry.sitting)
        if sitting is None or entry.author not in sitting.people or not is_authentic(entry):
            raise Failure(f"Entry {index} of the record is not signed by anyone who sat then.")
        if log.chain(sitting.id, entry.author).add(entry) != ([entry], None):
            raise Failure(f"Entry {entry.number} by {sitting.name_of(entry.author)} is out of its chain.")
    for sitting in lineage[1:]:
        assert sitting.parent is not None
        if any(log.chain(sitting.parent.id, key).head() != head for key, head in sitting.cut.items()):
            raise Failure(
                f"The entries of sitting {lineage.index(sitting)} do not end at the next one's cut."
            )
    return log


def _first_unapplied(ledger: Ledger, log: Log, cheats: Cheats) -> str | None:
    sitting = ledger.sitting
    stuck = [key for key, done in ledger.progress.items() if done.head != log.chain(sitting.id, key).head()]
    if not stuck:
        return None
    key = next((key for key in stuck if key in cheats), stuck[0])
    why = cheats.why.get(key, "answered something that is not in the record")
    number = ledger.progress[key].head.number + 1
    return f"In hand {ledger.game.number}, {sitting.name_of(key)} {why} (entry {number} of their chain)."
