"""One peer's parts with nothing to drive them: a test says what it has heard, and asks one part."""

from msgspec.structs import replace

from p2phearts import bots
from p2phearts.table import effects
from p2phearts.table.company.lineup import lineup
from p2phearts.table.links.admissions import Admissions
from p2phearts.table.links.notes import Notes
from p2phearts.table.peer import Peer
from p2phearts.table.phase import Trigger
from p2phearts.table.setup import Setup
from p2phearts.wire.entries import Head, Leave
from p2phearts.wire.messages import Status
from p2phearts.wire.saved import Contact, Identity, Options
from tests.sitting.people import ANN, TABLE, TERMS, proposal

SILENT = Status((), (), None, (), (), (), None, 0, 0, None)


def admission(of, by=ANN):
    return Admissions(TABLE, by.signer, None, None, None).grant(of.person)


def keys(*people):
    return tuple(one.key for one in people)


class Viewpoint:
    def __init__(self, me, terms=TERMS, rematch=None, **options):
        hosting = me == ANN
        identity = Identity(me.seed, TABLE, terms if hosting else None)
        contact = None if hosting else Contact(ANN.key, ())
        setup = Setup(
            identity, me.name, Options(**options), bots.choose, "", contact=contact, rematch=rematch
        )
        self.me, self.peer = me, Peer(setup, 0)
        self.parts = self.peer.parts
        self._statuses = 0

    @classmethod
    def in_game(cls, me, *seats, **options):
        """Playing or watching the first sitting, with all of its people linked."""
        view = cls(me, **options)
        parts = view.parts
        parts.admissions.hold(admission(me))
        parts.register.take(proposal(None, *seats), None)
        parts.position.follow((), parts.follower.fit_unsigned, parts.follower.keeps_score)
        parts.follower.step()
        for trigger in (Trigger.ADMITTED, Trigger.ENTERED_SITTING, Trigger.CAUGHT_UP):
            parts.lifecycle.on(trigger)
        for other in seats:
            if other not in (None, me):
                view.hear(other)
        view.drain()
        return view

    @property
    def ledger(self):
        return self.parts.follower.current

    @property
    def table(self):
        return lineup(self.parts.position, self.parts.draft)

    def link(self, other, now=0, *, vouched=False):
        return self.parts.links.on_up(other.key, now, vouched=vouched)

    def hear(self, other, now=0, **fields):
        """The other is linked and admitted, and this is their status."""
        link, status = self.link(other, now), replace(SILENT, **fields)
        link.admit()
        admissions = Admissions(TABLE, other.signer, None, None, None)
        admissions.hold(admission(other))
        self._statuses += 1
        note = Notes(TABLE, other.signer, admissions, self._statuses).sign(status)
        self.parts.presence.on_status(link, note, status, now)
        self.parts.presence.refresh(now)

    def lose(self, other, now=0):
        self.parts.links.on_down(other.key)
        self.parts.presence.refresh(now)

    def see_leave(self, other):
        self.ledger.apply(other.key, Head(1, bytes(32)), Leave(self.ledger.deal.id, ()))

    def publish(self, now=0):
        self.parts.presence.publish(self.parts.status_report.status(), now)

    def drain(self):
        return self.parts.outbox.drain()

    def sent_to(self, other):
        sends = (effect for effect in self.drain() if isinstance(effect, effects.Send))
        return [send.message for send in sends if send.key == other.key]
