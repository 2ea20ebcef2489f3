"""Checking a record with the same code that played it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from p2phearts.api.listings import Failure
from p2phearts.crypto.group import Invalid
from p2phearts.engine import Points
from p2phearts.log.chains import Log
from p2phearts.log.entries import is_authentic, proves_fork
from p2phearts.sitting.position import Position
from p2phearts.sitting.register import Register
from p2phearts.sitting.sittings import Sitting
from p2phearts.storage.errors import StorageError
from p2phearts.storage.records import WrongChecksum, read_record, span_of
from p2phearts.table.effects import Outbox
from p2phearts.table.game.cheats import Cheats
from p2phearts.table.game.follower import Follower
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.game.trial import run_checks
from p2phearts.wire.codec import Malformed
from p2phearts.wire.entries import Entry, Go, Move, Open, decode_body
from p2phearts.wire.records import Record


@dataclass(frozen=True, slots=True)
class Verified:
    hands: int
    totals: Points


def open_record(path: Path) -> Record:
    """Raises Failure, saying where, if the file is not as it was written."""
    try:
        return read_record(path)
    except WrongChecksum as wrong:
        try:
            _signed(wrong.record)
        except Failure as failure:
            raise Failure(f"{wrong} {failure}") from wrong
        raise Failure(
            f"{wrong} Every signature holds, so the damage is in the checksum itself, from byte {wrong.at}."
        ) from wrong
    except StorageError as error:
        raise Failure(str(error)) from error


def verify(record: Record, progress: Callable[[float], None] = lambda _: None) -> Verified:
    """Checks every signature, proof, play and score. Raises Failure, saying where the record is wrong."""
    applied: dict[bytes, int] = {}
    for ledger in follow(record, proofs=True):
        applied[ledger.sitting.id] = sum(done.head.number for done in ledger.progress.values())
        progress(sum(applied.values()) / max(1, len(record.entries)))
    return Verified(len(ledger.rows), ledger.game.totals)


def follow(record: Record, *, proofs: bool) -> Iterator[Ledger]:
    """The ledger at the start, and again after each entry, audit and change of sitting. Raises Failure."""
    register, lineage, log = _signed(record)
    position = Position(b"", register, log)
    position.adopt(lineage[-1])
    forkers = {fork.first.author for fork in record.forks}

    outbox = Outbox()
    cheats = Cheats(outbox)
    follower = Follower(b"", b"", outbox, log, position, cheats)
    follower.step()
    ledger = follower.ledger
    assert ledger is not None
    yield ledger
    while True:
        sitting, fault = ledger.sitting, _first_unapplied(follower, ledger, log, cheats)
        if not follower.step():
            if run_checks(outbox, follower, proofs=proofs):
                continue
            break
        # Only the cut after a fork may hold entries that could not be applied.
        if fault and ledger.sitting is not sitting and not forkers & sitting.people.keys():
            raise Failure(fault)
        yield ledger

    if fault := _first_unapplied(follower, ledger, log, cheats) or _spoiled(follower, ledger):
        raise Failure(fault)
    if follower.current is None or not ledger.game.over:
        raise Failure(f"The record stops in hand {ledger.game.number}, before the end of the game.")


def _signed(record: Record) -> tuple[Register, list[Sitting], Log]:
    """Checks every signature, and that what is signed hangs together."""
    register = Register(record.table)
    lineage = _sittings(record, register)
    log = _chains(record, lineage)
    for number, fork in enumerate(record.forks, start=1):
        if not proves_fork(fork):
            raise Failure(f"The evidence of fork {number} proves nothing ({span_of(fork, record)}).")
    return register, lineage, log


def _sittings(record: Record, register: Register) -> list[Sitting]:
    lineage: list[Sitting] = []
    for number, message in enumerate(record.sittings, start=1):
        parent = lineage[-1] if lineage else None
        if message.proposal.table != record.table:
            spans = f"{span_of(record.table, record)} and {span_of(message, record)}"
            raise Failure(f"The record and its sitting {number} name different tables ({spans}).")
        try:
            sitting = register.take(message, parent)
        except Invalid as error:
            raise Failure(f"Sitting {number} is {error} ({span_of(message, record)}).") from error
        if sitting is None or not sitting.complete or sitting.parent is not parent:
            raise Failure(
                f"Sitting {number} is not signed by all its people, or does not follow the last "
                f"({span_of(message, record)})."
            )
        lineage.append(sitting)
    if not lineage:
        raise Failure("The record has no sitting.")
    return lineage


def _chains(record: Record, lineage: list[Sitting]) -> Log:
    log, sittings = Log(), {sitting.id: sitting for sitting in lineage}
    for index, entry in enumerate(record.entries):
        sitting = sittings.get(entry.sitting)
        if sitting is None or entry.author not in sitting.people or not is_authentic(entry):
            raise Failure(
                f"Entry {index + 1} of the record is not signed by anyone who sat then "
                f"({_place(record, index)})."
            )
        if log.chain(sitting.id, entry.author).add(entry) != ([entry], None):
            raise Failure(
                f"Entry {entry.number} by {sitting.name_of(entry.author)} is out of its chain "
                f"({_place(record, index)})."
            )
    for sitting in lineage[1:]:
        assert sitting.parent is not None
        if any(log.chain(sitting.parent.id, key).head() != head for key, head in sitting.cut.items()):
            raise Failure(
                f"The entries of sitting {lineage.index(sitting)} do not end at the next one's cut."
            )
    return log


def _place(record: Record, index: int) -> str:
    entry = record.entries[index]
    hand = _hand_of(entry)
    # The entry's own word may be what was changed. It is believed where those before it in its chain agree.
    if entry.number > 1:
        before = next(filter(None, map(_hand_of, reversed(record.entries[:index]))), None)
        if before and (hand is None or abs(hand - before) > 1):
            hand = before
    return f"{f'in hand {hand}, ' if hand else ''}{span_of(entry, record)}"


def _hand_of(entry: Entry) -> int | None:
    with suppress(Malformed):
        if isinstance(body := decode_body(entry.body), Move | Go | Open):
            return body.hand
    return None


def _first_unapplied(follower: Follower, ledger: Ledger, log: Log, cheats: Cheats) -> str | None:
    sitting = ledger.sitting
    stuck = [key for key, done in ledger.progress.items() if done.head != log.chain(sitting.id, key).head()]
    if not stuck:
        return None
    if spoiled := _spoiled(follower, ledger):
        return spoiled
    key = next((key for key in stuck if key in cheats), stuck[0])
    why = cheats.why.get(key, "answered something that is not in the record")
    number = ledger.progress[key].head.number + 1
    return f"In hand {ledger.game.number}, {sitting.name_of(key)} {why} (entry {number} of their chain)."


def _spoiled(follower: Follower, ledger: Ledger) -> str | None:
    """Who has stopped the deal with a false shuffle, a bad escrow part or a false complaint."""
    blamed = ledger.blamed()
    if blame := follower.false_shuffle(ledger):
        blamed = [(ledger.custody.makers[blame.seat], blame.why)]
    if not blamed:
        return None
    key, why = blamed[0]
    # A key's maker may have sat in an earlier sitting only.
    name = next(sitting.name_of(key) for sitting in ledger.sitting.lineage if key in sitting.people)
    return f"In hand {ledger.game.number}, {name} {why}."
