"""Who should sit next: the company that this peer would propose, and those that it would agree to."""

from dataclasses import dataclass, field

from p2phearts.engine import Seat
from p2phearts.sitting.position import Position
from p2phearts.sitting.sittings import Sitting, seats_of, without
from p2phearts.table.game.cheats import Cheats
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.links.presence import Presence
from p2phearts.table.links.removals import Removals
from p2phearts.table.phase import Lifecycle
from p2phearts.wire.messages import Lobby
from p2phearts.wire.sittings import Company, Person

from .line import SeatLine
from .votes.vote import Votes
from .wish import SeatWish

PATIENCE = 30.0
"""Seconds for which the table waits for someone who asked for a seat to take it."""
SECOND_PATIENCE = 3.0
"""The same, for someone who has already let it wait in vain."""
SPLIT_SECONDS = 3.0
"""A sitting can look like another game only because the entries that explain it are still on their way."""
MOST_ARRIVALS = 4
"""How often one person may sit down in one hand. Each time starts an unfinished shuffle again."""
PROVING_SECONDS = 20.0
"""How long a peer refuses to play with a cheat whose proof the others may be unable to read."""


@dataclass
class Seating:
    me: bytes
    lifecycle: Lifecycle
    position: Position
    presence: Presence
    cheats: Cheats
    removals: Removals
    wish: SeatWish
    line: SeatLine
    votes: Votes
    _elsewhere: dict[bytes, float] = field(default_factory=dict)
    _asking: dict[bytes, float] = field(default_factory=dict)
    """Since when each person has been asking for a seat in hand `_hand`."""
    _hand: int = 0
    _let_down: set[bytes] = field(default_factory=set)
    _condemned: set[bytes] = field(default_factory=set)
    """Those present whom this peer's person had agreed to unseat, at the latest update."""
    _benched: set[bytes] = field(default_factory=set)
    """Those who were voted out to their face in this hand. They sit again no sooner than the next."""
    _shunned: dict[bytes, float] = field(default_factory=dict)
    """Since when each has sat here whose cheating only an earlier sitting shows."""

    def out(self, ledger: Ledger) -> set[bytes]:
        """Cheats, and those who have left or stood and do not already ask to come back.

        It takes someone who stayed to see a leaver off. Two who stood at once could otherwise each sit
        down again without the other.
        """
        stayed = self._stayed(ledger) & self.presence.present
        voted_out = self._benched | self._condemned | self._restless(ledger)
        leavers = (key for key in ledger.left if key in voted_out or not self.line.wants(key))
        return self.cheats.why.keys() | set(leavers if stayed else ())

    def update(self, ledger: Ledger, now: float) -> None:
        self._elsewhere = {key: self._elsewhere.get(key, now) for key in self.position.elsewhere()}
        people = ledger.sitting.people
        same_hand, self._hand = self._hand == ledger.game.number, ledger.game.number
        self._let_down |= {
            key for key in self._asking if key not in people and not self._is_awaited(key, now)
        }
        self._let_down &= self.presence.known.keys()
        unseated = {key for key in self._condemned if key in ledger.left or key not in people}
        self._benched = (self._benched if same_hand else set()) | unseated
        self._condemned = self.votes.consents() & self.presence.present
        self._asking = {key: since for key, since in self._asking.items() if same_hand and key not in people}
        self._tolerate_if_unproven(ledger, now)
        if self.me not in people:
            return
        others = people.keys() - self.out(ledger) - {self.me}
        if self.votes.unseats_me(others, now):
            self.wish.lose_seat(ledger.game.number)
        elif self.wish.wants or not (self._stayed(ledger) - {self.me} or self.lifecycle.phase.leaving):
            self.wish.keep(people[self.me])  # The last person cannot stand.
        self._time_askers(ledger, now)

    def forget_wish_if_full(self, ledger: Ledger) -> None:
        """A seat that comes free later is offered, and not taken, unless the watcher has joined the line.

        Only for a peer that has caught up, since a sitting on the way may be full when the latest is not.
        """
        if self.me not in ledger.sitting.people and all(ledger.sitting.company) and not self.line.ticket:
            self.wish.give_up()

    def company(self, ledger: Ledger, now: float) -> Company:
        """The company that this peer would propose."""
        if self._is_settled(ledger):
            return ledger.sitting.company
        company, _ = self._with_askers(ledger, self._staying(ledger, now), now)
        return company

    def calls_for_sitting(self, ledger: Ledger, company: Company) -> bool:
        """Whether the game needs another sitting, given the `company` that this peer would propose."""
        changed = company != ledger.sitting.company or bool(ledger.left) or ledger.broken
        return (changed and not ledger.game.over) or bool(self.cheats.forkers_in(ledger.sitting))

    def has_askers(self, ledger: Ledger, now: float) -> bool:
        return not seats_of(self.company(ledger, now)).keys() <= ledger.sitting.people.keys()

    def accepts_first(self, lobby: Lobby, proposal: Sitting) -> bool:
        """A guest takes whichever seat it is given, under the terms that it was shown."""
        return proposal.terms == lobby.terms and bool(self.wish.wants)

    def accepts(self, ledger: Ledger, proposal: Sitting, now: float) -> bool:
        """Whether this peer may sign for the proposal's company, which has it in a seat."""
        if any(key in self.cheats for key in proposal.people) or self.lifecycle.phase.leaving:
            return False
        people = ledger.sitting.people
        if self.me not in people:
            gone = ledger.left | self.cheats.why.keys()
            return proposal.people[self.me] in self.wish.wants and self.position.has_quorum(proposal, gone)
        leavers = ledger.left if self._stayed(ledger) & proposal.people.keys() else set()
        if self.me in leavers and not self.wish.wants:
            return False
        if proposal.people.keys() & (self.votes.carried(now) | (leavers & self._restless(ledger))):
            return False  # Otherwise they could stay for ever, by proposing above everyone else.
        removed = people.keys() - proposal.people
        removable = leavers | self.cheats.known | self._split_off(now) | self.votes.consents()
        newcomers = {key: seat for key, seat in proposal.people.items() if key not in people}
        return removed <= removable and all(
            self._may_sit(ledger, key, seat) and self._person(key) == proposal.company[seat]
            for key, seat in newcomers.items()
        )

    def _restless(self, ledger: Ledger) -> set[bytes]:
        return {key for key, count in ledger.arrivals.items() if count >= MOST_ARRIVALS}

    def _tolerate_if_unproven(self, ledger: Ledger, now: float) -> None:
        """To hold out alone would stop the game, and the others would be asked to replace this person."""
        sitting = ledger.sitting
        # Someone who is away has not refused anything.
        all_here = self._stayed(ledger) <= self.presence.present
        seated = (key for key in sitting.people if key in self.cheats and all_here)
        self._shunned = {
            key: self._shunned.get(key, now) for key in seated if not self.cheats.is_plain_in(key, sitting)
        }
        for key, since in self._shunned.items():
            if now - since >= PROVING_SECONDS:
                self.cheats.tolerate(key)

    def _is_settled(self, ledger: Ledger) -> bool:
        return ledger.game.over and not self.cheats.forkers_in(ledger.sitting)

    def _staying(self, ledger: Ledger, now: float) -> Company:
        going = self.out(ledger) | self._split_off(now) | self.votes.carried(now)
        return without(ledger.sitting.company, going)

    def _stayed(self, ledger: Ledger) -> set[bytes]:
        return ledger.sitting.people.keys() - ledger.left - self.cheats.why.keys()

    def _split_off(self, now: float) -> set[bytes]:
        return {key for key, since in self._elsewhere.items() if now - since >= SPLIT_SECONDS}

    def _time_askers(self, ledger: Ledger, now: float) -> None:
        """The clock runs only while the table could really be waiting for this person."""
        if self.presence.present <= ledger.sitting.people.keys() or self._is_settled(ledger):
            return
        staying = self._staying(ledger, now)
        if seats_of(staying).keys() <= self.presence.present:
            for key in self._with_askers(ledger, staying, now)[1]:
                self._asking.setdefault(key, now)

    def _with_askers(self, ledger: Ledger, company: Company, now: float) -> tuple[Company, list[bytes]]:
        """Seats those who ask. Also returns all who had a seat open to them, in time or not."""
        askers = self.presence.present - ledger.sitting.people.keys() - self.cheats.why.keys()
        if not askers or self.cheats.forkers_in(ledger.sitting):
            return company, []
        seats, offered = list(company), []
        for key in self.line.in_order(askers):
            wants = self.line.wants(key)
            free = [seat for seat in wants if seats[seat] is None and self._may_sit(ledger, key, seat)]
            if not free:
                continue
            offered.append(key)
            if self._is_awaited(key, now):
                seats[free[0]] = self._person(key)
        return tuple(seats), offered

    def _is_awaited(self, key: bytes, now: float) -> bool:
        return now - self._asking.get(key, now) < (SECOND_PATIENCE if key in self._let_down else PATIENCE)

    def _may_sit(self, ledger: Ledger, key: bytes, seat: Seat) -> bool:
        if key in self._benched or key in self._restless(ledger) or self.removals.bars(key):
            return False
        return not ledger.deal.begun or ledger.custody.sat.get(key) == seat

    def _person(self, key: bytes) -> Person | None:
        return self.presence.known[key].person if key in self.presence.known else None
