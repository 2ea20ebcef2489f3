"""What a peer shows of itself outside the log: its status, its advert, and the summary of its saved game."""

from dataclasses import dataclass

from p2phearts.engine.seats import NO_POINTS
from p2phearts.table.company.lineup import Standing
from p2phearts.table.effects import Connect
from p2phearts.table.parts import Parts
from p2phearts.table.player.occupants import seated
from p2phearts.wire.discovery import Advert
from p2phearts.wire.messages import Status
from p2phearts.wire.saved import Contact, Summary


@dataclass
class Outlook:
    parts: Parts
    _connect: Connect | None = None
    _summary: Summary | None = None

    def publish_status(self, now: float) -> None:
        parts = self.parts
        if parts.admissions.own is None:
            return
        current = parts.position.current
        status = Status(
            addresses=parts.addresses.get(parts.me, ()),
            links=tuple(sorted(link.key for link in parts.links.admitted))[:32],
            sitting=current.id if current else parts.position.awaited,
            wants=parts.seating.wants,
            votes=tuple(sorted(parts.votes.cast)),
            waits=tuple(sorted(parts.votes.waits)),
            done=parts.ending.done,
            sits=parts.seating.sits,
            ready=parts.desk.ready,
            rematch=parts.next_key,
        )
        parts.presence.publish(status, now)

    def connect(self, table: Standing | None) -> None:
        parts = self.parts
        for key in table.people if table else ():
            status = parts.presence.status(key)
            if (
                key != parts.me
                and status
                and status.addresses
                and parts.addresses.get(key) != status.addresses
            ):
                parts.addresses[key] = status.addresses
                parts.outbox.save_with_next(Contact(key, status.addresses))
        wanted = (table.people if table else parts.addresses).keys() - {parts.me}
        connect = Connect(
            contacts={key: parts.addresses.get(key, ()) for key in sorted(wanted)},
            trusted=frozenset(
                {*(table.people if table else ()), *(link.key for link in parts.links.admitted)}
            ),
            admitted=parts.admissions.own is not None,
            advert=self._advert(table) if table else None,
        )
        if connect != self._connect:
            self._connect = connect
            parts.outbox.add(connect)

    def summarize(self, table: Standing) -> None:
        parts = self.parts
        ledger, own = parts.follower.ledger, parts.admissions.own
        if own is None or not (table.playing or parts.position.promised[0] >= 0):
            return
        # The names alone are wanted, so it does not matter who runs the bots.
        seats = seated(parts.me, table.company, table.dealer, (table.dealer,) * 4).seats
        over = parts.ending.announced is not None
        summary = Summary(
            table=parts.table,
            name=table.terms.name,
            you=own.person.name,
            players=tuple(occupant.name for occupant in seats if occupant),
            totals=ledger.game.totals if ledger else NO_POINTS,
            hands=len(ledger.rows) if ledger else 0,
            state="over" if over else "left" if parts.seating.leaving else "unfinished",
        )
        if summary != self._summary:
            self._summary = summary
            parts.outbox.save(summary)

    def _advert(self, table: Standing) -> Advert | None:
        """The host advertises a lobby, and every seated peer a game."""
        parts = self.parts
        if parts.me not in table.people or not (table.playing or parts.draft.hosting):
            return None
        dealer, rules = table.company[table.people[table.dealer]], table.terms.rules
        assert dealer is not None
        locked = parts.locked and table.dealer == parts.me
        free = len(table.free)
        return Advert(
            table.terms.name,
            dealer.key,
            dealer.name,
            free,
            rules.name,
            rules.to,
            table.playing,
            locked,
        )
