"""Filling a peer's parts from its setup, and from its saved game if it has one."""

from typing import assert_never

from p2phearts.sitting.sittings import seats_of
from p2phearts.wire import saved
from p2phearts.wire.additions import Barred
from p2phearts.wire.entries import Entry, Fork
from p2phearts.wire.sittings import Admission, Person, Propose, Terms

from .parts import Parts
from .phase import Trigger
from .setup import Setup


def start(parts: Parts, setup: Setup) -> None:
    for record in setup.saved:
        _restore(parts, record)
    if parts.position.has_sat(parts.me):
        parts.wish.keep()  # Even if they first came to watch.
    if setup.contact:
        parts.addresses.note(setup.contact.key, setup.contact.addresses)
    _save_start(parts, setup)
    if setup.rematch:
        for barred in setup.rematch.removed:
            parts.removals.add(barred)
        if setup.rematch.ticket:
            parts.line.join(setup.rematch.ticket)
    if setup.identity.terms:
        _host(parts, setup.name, setup.identity.terms)
    if parts.admissions.own:
        parts.names.meet(parts.admissions.own.person)
        parts.lifecycle.on(Trigger.ADMITTED)
    if parts.position.current:
        parts.lifecycle.on(Trigger.ENTERED_SITTING)


def _restore(parts: Parts, record: saved.Saved) -> None:
    match record:
        case Entry():
            parts.log.chain(record.sitting, record.author).restore(record)
        case saved.Checked() | saved.Checkpoint():
            parts.follower.restore(record)
        case Propose(proposal, signatures):
            parts.register.take(record, None, trusted=True)
            seat = seats_of(proposal.company).get(parts.me)
            if seat is not None and signatures[seat]:
                parts.position.promise((proposal.round, proposal.proposer))
        case saved.Entered():
            parts.position.restore(record)
        case saved.Admitted(admission, sitting):
            parts.admissions.hold(admission)
            parts.position.start_from(sitting)
        case Fork():
            parts.cheats.restore(record)
        case saved.Cheat(key):
            parts.cheats.restore(record)
            parts.narrator.count_as_named(key)
        case saved.Contact(key, addresses):
            parts.addresses.note(key, addresses)
        case Barred():
            parts.removals.restore(record)
        case saved.Hints():
            parts.hints.restore(record)
        case saved.Identity() | saved.Started() | saved.Summary() | saved.Options():
            pass
        case _:
            assert_never(record)


def _save_start(parts: Parts, setup: Setup) -> None:
    outbox = parts.outbox
    if not setup.saved:
        outbox.save_with_next(setup.identity)
    outbox.save_with_next(setup.options)
    for _ in range(setup.false_starts):
        outbox.save_with_next(saved.Started())
    (outbox.save if setup.saved else outbox.save_with_next)(saved.Started())


def _host(parts: Parts, name: str, terms: Terms) -> None:
    own = parts.admissions.own or _admit_oneself(parts, name)
    proposed = parts.register.open.get(parts.me)
    parts.draft.open(proposed.terms if proposed else terms, own.person)


def _admit_oneself(parts: Parts, name: str) -> Admission:
    admission = parts.admissions.grant(Person(parts.me, name))
    parts.admissions.hold(admission)
    parts.outbox.save_with_next(saved.Admitted(admission, None))
    return admission
