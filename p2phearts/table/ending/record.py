"""The finished game as a `.hearts` record."""

from collections.abc import Iterable

from p2phearts.log.chains import Log
from p2phearts.table.game.ledger import Ledger
from p2phearts.wire.entries import Fork
from p2phearts.wire.records import Record


def record_of(ledger: Ledger, log: Log, forks: Iterable[Fork]) -> Record:
    lineage = ledger.sitting.lineage
    ends = [
        *(sitting.cut for sitting in lineage[1:]),
        {key: done.head for key, done in ledger.progress.items()},
    ]
    entries = tuple(
        log.chain(sitting.id, key).entry(number)
        for sitting, end in zip(lineage, ends, strict=True)
        for key in sitting.people
        for number in range(1, end[key].number + 1)
    )
    return Record(ledger.deal.table, tuple(sitting.message for sitting in lineage), entries, tuple(forks))
