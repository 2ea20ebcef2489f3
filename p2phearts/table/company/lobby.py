"""The lobby: the host's draft of the first sitting."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from p2phearts.engine import SEATS, BotLevel, Rules, Seat
from p2phearts.sitting.sittings import seats_of, table_id
from p2phearts.table.links.direct import Link, Links
from p2phearts.table.links.notes import Notes
from p2phearts.table.links.presence import Presence
from p2phearts.table.links.removals import Removals
from p2phearts.wire.messages import Lobby, Status
from p2phearts.wire.sittings import Company, Person, Terms

from .line import SeatLine
from .vacancy import Vacancy


class LobbyDraft:
    def __init__(
        self,
        table: bytes,
        me: bytes,
        links: Links,
        notes: Notes,
        presence: Presence,
        removals: Removals,
        line: SeatLine,
        vacancy: Vacancy,
        players: int | None,
        invited: Mapping[bytes, Seat | None],
    ) -> None:
        self._table = table
        self._me = me
        self._links = links
        self._notes = notes
        self._presence = presence
        self._removals = removals
        self._line = line
        self._vacancy = vacancy
        self._invited = frozenset(invited)
        self.players = players
        """How many people it takes for the first hand to deal itself."""
        self.lobby: Lobby | None = None
        self.host: bytes | None = None
        self.dealing = False
        self._kept = {key: seat for key, seat in invited.items() if seat is not None}
        """In a rematch, each person's seat in the last game. Others are given one only if they must be."""
        self._sits: dict[bytes, int] = {}
        """Which of each person's wishes was heard last. A wish moves someone once, so that a swap sticks."""

    @property
    def hosting(self) -> bool:
        return self.host == self._me

    def open(self, terms: Terms, host: Person) -> None:
        self.host = self._me
        own = self._kept.get(self._me, 0)
        company = tuple(host if seat == own else None for seat in SEATS)
        self.lobby = Lobby(self._notes.next_serial(), terms, company)

    def on_lobby(self, link: Link, lobby: Lobby) -> None:
        from_host = table_id(link.key) == self._table and link.key in seats_of(lobby.company)
        if from_host and (self.lobby is None or lobby.serial > self.lobby.serial):
            self.host, self.lobby = link.key, lobby

    def deal(self) -> None:
        self.dealing = True

    def set_rules(self, rules: Rules) -> None:
        assert self.lobby is not None
        self._revise(self.lobby.terms.with_rules(rules), self.lobby.company)

    def set_bots(self, level: BotLevel, seat: Seat | None) -> None:
        assert self.lobby is not None
        terms = self.lobby.terms
        levels = [level if seat in (None, other) else terms.levels[other] for other in SEATS]
        self._revise(_with_levels(terms, levels), self.lobby.company)

    def set_hints(self, *, allowed: bool) -> None:
        assert self.lobby is not None
        self._revise(replace(self.lobby.terms, hints=allowed), self.lobby.company)

    def swap(self, first: Seat, second: Seat) -> None:
        assert self.lobby is not None
        terms, company = self.lobby.terms, self.lobby.company
        order = [{first: second, second: first}.get(seat, seat) for seat in SEATS]
        self._kept = {key: order[seat] for key, seat in self._kept.items()}
        levels = [terms.levels[seat] for seat in order]
        self._revise(_with_levels(terms, levels), tuple(company[seat] for seat in order))

    def exchange(self, leaver: bytes, comer: bytes) -> None:
        """The one takes the other's seat."""
        assert self.lobby is not None
        seat, person = seats_of(self.lobby.company)[leaver], self._presence.known[comer].person
        self._kept = {key: kept for key, kept in self._kept.items() if key != leaver} | {comer: seat}
        company = self.lobby.company
        self._revise(self.lobby.terms, (*company[:seat], person, *company[seat + 1 :]))

    def reseat(self) -> None:
        """The host seats whoever is linked and wants to play.

        Hanging up frees a seat. A link that went silent keeps it for a while, but not past the deal.
        """
        if not self.hosting or self.lobby is None:
            return
        keys = [self._me, *(link.key for link in self._links.admitted)]
        wishes = {key: status for key in keys if (status := self._presence.status(key)) and status.wants}
        silent = () if self.dealing else self._links.silent.keys() - keys
        awaited = {key for key in silent if not self._removals.bars(key)}
        if self._me in wishes:
            self._revise(self.lobby.terms, self._company(self.lobby.company, wishes, awaited))
        self._sits = {key: sits for key, sits in self._sits.items() if key in awaited}
        self._sits |= {key: status.sits for key, status in wishes.items()}
        here = seats_of(self.lobby.company).keys() - awaited
        enough = self.players is not None and len(here) >= self.players
        if enough and not (self.dealing or self._vacancy.is_open):
            self.dealing = True
            self.reseat()

    def show(self) -> None:
        """Sends the draft to those whose wishes it has heard, so that the first they see has their seat."""
        if self.hosting and self.lobby:
            for link in self._links.admitted:
                if self._presence.status(link.key):
                    self._links.send(link, self.lobby)

    def _company(
        self, before: Company, wishes: Mapping[bytes, Status], awaited: Collection[bytes]
    ) -> Company:
        seats = {key: seat for key, seat in seats_of(before).items() if key in wishes or key in awaited}
        # Those who have one particular seat in mind choose before those who would take any.
        for key in sorted(
            self._line.in_order(wishes), key=lambda key: (len(wishes[key].wants), key not in self._kept)
        ):
            wish = wishes[key]
            if key in seats and (seats[key] in wish.wants or wish.sits == self._sits.get(key)):
                continue
            free = [seat for seat in SEATS if seat not in seats.values()]
            if key in self._invited - self._kept.keys() and not wish.sits and not self.dealing:
                # Someone who was in line at the last table leaves its players time to come.
                free = [seat for seat in free if seat not in self._kept.values()]
            choices = [seat for seat in wish.wants if seat in free] or ([] if key in seats else free)
            if choices:
                own = self._kept.get(key)
                seats[key] = min(choices, key=lambda seat: (seat != own, seat in self._kept.values()))
        self._kept = {key: seats.get(key, seat) for key, seat in self._kept.items()}
        people = {
            seat: before[seat] if key in awaited else self._presence.known[key].person
            for key, seat in seats.items()
        }
        return tuple(map(people.get, SEATS))

    def _revise(self, terms: Terms, company: Company) -> None:
        assert self.lobby is not None
        changed = (terms, company) != (self.lobby.terms, self.lobby.company)
        if changed or self._notes.is_outdone(self.lobby.serial):
            self.lobby = Lobby(self._notes.next_serial(), terms, company)
            self.show()


def _with_levels(terms: Terms, levels: Sequence[BotLevel]) -> Terms:
    return replace(terms, bots=levels[0] if len(set(levels)) == 1 else tuple(levels))
