"""Telling the player what has changed, in the order that the interface promises."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from p2phearts.api import events as ev
from p2phearts.api.telling import moons_in
from p2phearts.deal.reading import gifts
from p2phearts.deal.state import Deal
from p2phearts.engine import LEVELS, Seat
from p2phearts.sitting.custody import Custody
from p2phearts.table.company.hints import HintSwitch
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.effects import Outbox
from p2phearts.table.game.cheats import Cheats
from p2phearts.table.game.keyring import Keyring
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.game.sight import Sight
from p2phearts.table.links.addresses import AddressBook
from p2phearts.table.links.carriers import Carriers
from p2phearts.table.links.names import Names
from p2phearts.wire.sittings import Company, Terms

from .occupants import seated, with_carriers
from .story import Story


@dataclass
class Narrator:
    me: bytes
    table_id: bytes
    port: int | None
    outbox: Outbox
    keyring: Keyring
    cheats: Cheats
    addresses: AddressBook
    names: Names
    carriers: Carriers
    hints: HintSwitch
    solo: bool
    """Nobody else can come, so the bots are seated from the start."""
    _named: set[bytes] = field(default_factory=set)
    """The cheats that the player has been told of."""
    _table: ev.Table | None = None
    _seating: ev.Seated | None = None
    _ledger: Ledger | None = None
    _story: Story | None = None
    _away: set[Seat] = field(default_factory=set)
    _carried: dict[bytes, str] = field(default_factory=dict)
    _asleep: tuple[Seat, ...] | None = ()
    """None when it has to be told again."""
    _waiting: ev.Waiting | None = None
    _gathering: ev.Gathering = field(default_factory=ev.Gathering)
    _passes: ev.Passes | None = None
    _opened: tuple[bytes, int] | None = None
    """The deal whose passes were last read, and with how many keys."""

    @property
    def has_begun(self) -> bool:
        """Whether the player has been told of the table."""
        return self._table is not None

    def count_as_named(self, cheat: bytes) -> None:
        self._named.add(cheat)

    def forget_hand(self) -> None:
        """The player has left it for another game, so it is not to be told as voided."""
        self._story = None

    def tell_lobby(self, lobby: Lineup) -> None:
        self._tell_table(lobby.terms)
        self._tell_seated(self.seating(lobby.company, lobby.dealer, (self.me,) * 4 if self.solo else None))

    def follow(self, ledger: Ledger) -> bool:
        """Called after every change to the ledger, so that no hand goes by untold.

        False if the game cannot be told on from what the player has heard. It then takes a `catch_up`.
        """
        if self._ledger is None:
            self._ledger = ledger
            self._tell_table(ledger.sitting.terms)  # The rules may have changed just before the deal.
        elif self._ledger is not ledger:
            return False
        self._tell_cheats(ledger)
        self._tell_void(ledger)
        story, seat = self._story, ledger.sitting.people.get(self.me)
        if story and story.deal == ledger.deal.id:
            if seat is None:
                story.hide_cards()
            elif story.reader is None:
                return False  # Back in a hand that was told without its cards.
        if ledger.previous and story and story.deal == ledger.previous[0].id:
            self._tell_hand(ledger, *ledger.previous)
        self._tell_passes(ledger)
        self._tell_seated(self._seated(ledger))
        self._tell_hand(ledger, ledger.deal, ledger.custody)
        return True

    def catch_up(self, ledger: Ledger) -> None:
        """Tells the table afresh, and the latest hand from its start."""
        self._tell_void(ledger)
        self._table, self._seating = self.describe(ledger.sitting.terms), self._seated(ledger)
        self.outbox.emit(self._table)
        self.outbox.emit(self._seating)
        self._ledger, self._story, self._away, self._waiting = ledger, None, set(), None
        self._passes = self._opened = None
        self._asleep = () if self._asleep == () else None
        if ledger.previous and not ledger.deal.dealt:
            self._tell_hand(ledger, *ledger.previous)
        self._tell_passes(ledger)
        self._tell_hand(ledger, ledger.deal, ledger.custody)
        sheet = Sight.of(ledger).sheet
        self.outbox.emit(ev.CaughtUp(tuple(score.points for score in sheet), moons_in(sheet)))
        self._tell_cheats(ledger)

    def tell_absences(self, ledger: Ledger, absent: Collection[bytes]) -> None:
        people = ledger.sitting.people
        away = {people[key] for key in absent if key in people}
        for seat in sorted(away - self._away):
            self.outbox.emit(ev.Away(seat))
        for key, seat in people.items():
            if seat in self._away - away and key not in ledger.left and key not in self.cheats:
                self.outbox.emit(ev.Back(seat))
        self._away = away

    def tell_asleep(self, table: Lineup) -> None:
        asleep = tuple(sorted(seat for key, seat in table.people.items() if self.carriers.is_asleep(key)))
        if asleep != self._asleep:
            self._asleep = asleep
            self.outbox.emit(ev.Asleep(asleep))

    def tell_amendments(self, terms: Terms) -> None:
        """What may change in a game: the hints, and the addresses for someone who comes late."""
        if told := self._table:
            now = self.describe(terms)
            self._table = replace(told, hints=now.hints, addresses=now.addresses, labels=now.labels)
            if self._table != told:
                self.outbox.emit(replace(self._table, amended=True))

    def tell_waiting(self, waiting: ev.Waiting) -> None:
        if waiting != self._waiting:
            self._waiting = waiting
            self.outbox.emit(waiting)

    def tell_gathering(self, gathering: ev.Gathering) -> None:
        if gathering != self._gathering:
            self._gathering = gathering
            self.outbox.emit(gathering)

    def describe(self, terms: Terms) -> ev.Table:
        hosts = tuple(address.host for address in self.addresses.of(self.me))
        strongest = max(terms.levels, key=LEVELS.index)
        hints = self.hints.allows(terms) or self.solo
        return ev.Table(
            self.table_id.hex(),
            terms.name,
            self.port,
            terms.rules,
            strongest,
            hosts,
            terms.levels,
            hints,
            self.solo,
            labels=self.addresses.own_labels,
        )

    def seating(
        self, company: Company, dealer: bytes, runners: tuple[bytes, ...] | None, *, over: bool = False
    ) -> ev.Seated:
        """Once the game is `over`, a change of carrier is no news."""
        named = self.names.seat(company)
        if not over or self._seating is None:
            self._carried = self.carriers.called(named)
        return with_carriers(seated(self.me, named, dealer, runners), named, self._carried)

    def _seated(self, ledger: Ledger) -> ev.Seated:
        sitting = ledger.sitting
        return self.seating(sitting.company, sitting.dealer, ledger.custody.runners, over=ledger.game.over)

    def _tell_table(self, terms: Terms) -> None:
        table = self.describe(terms)
        if table != self._table:
            self._table = table
            self.outbox.emit(table)

    def _tell_seated(self, seating: ev.Seated) -> None:
        if seating != self._seating:
            self._seating = seating
            self.outbox.emit(seating)

    def _tell_hand(self, ledger: Ledger, deal: Deal, custody: Custody) -> None:
        if not deal.dealt:
            return
        if self._story is None or self._story.deal != deal.id:
            # Someone who has since changed seat is told the hand as a spectator.
            seat = ledger.sitting.people.get(self.me)
            reader = None
            if seat is not None and custody.sat.get(self.me) == seat:
                reader = self.keyring.reader(deal, custody, seat)
            self._story = Story(deal.id, deal.game.number, reader)
        for event in self._story.continued(deal):
            self.outbox.emit(event)

    def _tell_passes(self, ledger: Ledger) -> None:
        if ledger.previous is None:
            return
        deal, _ = ledger.previous
        # Decrypting is worth it only when another key has been opened.
        if self._opened == (deal.id, len(ledger.opened)):
            return
        self._opened = deal.id, len(ledger.opened)
        passes = ev.Passes(deal.game.number, gifts(deal, ledger.opened))
        if passes != self._passes and any(gift is not None for gift in passes.gave):
            self._passes = passes
            self.outbox.emit(passes)

    def _tell_void(self, ledger: Ledger) -> None:
        story = self._story
        if story and not story.scored and story.deal != ledger.deal.id and story.number == ledger.game.number:
            why = ledger.voided.get(story.deal, "The table went on from before this deal.")
            self._story = None
            self.outbox.emit(ev.Voided(story.number, why))

    def _tell_cheats(self, ledger: Ledger) -> None:
        if self._named >= self.cheats.why.keys():
            return
        for sitting in reversed(ledger.sitting.lineage):
            for key, seat in sitting.people.items():
                if key in self.cheats and key not in self._named:
                    self._named.add(key)
                    self.outbox.emit(ev.Cheated(seat, f"{self.names.of(key)} {self.cheats.why[key]}."))
