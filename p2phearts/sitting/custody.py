"""Who runs each seat in one deal, and who has been given which seat's key."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from p2phearts.engine import SEATS, Seat
from p2phearts.wire.entries import Handover
from p2phearts.wire.sittings import Company

from .sittings import Sitting, next_dealer, seats_of, without

Holdings: TypeAlias = frozenset[tuple[bytes, Seat]]
"""Pairs of a peer's key and a seat whose hand key it holds."""


@dataclass(frozen=True, slots=True)
class Parcel:
    """A seat's key, or the part of it that `holder` kept in escrow, sealed to one peer."""

    of: Seat
    holder: Seat | None
    to: bytes
    box: bytes
    sender: bytes


class Void(Exception):
    """The hand cannot go on with this company. The message says why."""


@dataclass(frozen=True, slots=True)
class Custody:
    sat: Mapping[bytes, Seat]
    """The people at the start of the deal. Only they may sit down before it ends."""
    makers: tuple[bytes, ...]
    """By seat, the peer that made its key."""
    runners: tuple[bytes, ...]
    told: Holdings
    """Every key that a peer has, or is to be given."""
    proven: Holdings
    """Those that the peer made, or has since used."""
    parcels: tuple[Parcel, ...] = ()
    lost: Seat | None = None
    """The seat whose new runner has said that it cannot make the key."""

    @staticmethod
    def fresh(sitting: Sitting) -> Custody:
        runners = _assign(sitting.company, sitting.dealer, frozenset(), ())
        return Custody(sitting.people, runners, runners, _holdings(runners), _holdings(runners))

    def seats_run_by(self, key: bytes) -> list[Seat]:
        return [seat for seat in SEATS if self.runners[seat] == key]

    @property
    def owed(self) -> list[Seat]:
        """Seats whose new runner has not yet shown that it has the key."""
        return [seat for seat in SEATS if (self.runners[seat], seat) not in self.proven]

    def parcels_for(self, key: bytes, seat: Seat) -> dict[Seat | None, bytes]:
        return {parcel.holder: parcel.box for parcel in self.parcels if (parcel.to, parcel.of) == (key, seat)}

    def lacks(self, seat: Seat) -> bool:
        """Whether the log has yet to give the seat's runner its key."""
        parcels = self.parcels_for(self.runners[seat], seat)
        return seat in self.owed and None not in parcels and len(parcels) < 3

    def after_move(self, seat: Seat) -> Custody:
        return replace(self, proven=self.proven | {(self.runners[seat], seat)}) if seat in self.owed else self

    def after_release(self, author: bytes, holder: Seat, of: Seat, box: bytes) -> Custody:
        heir = self.runners[of]
        if self.runners[holder] != author or holder == of or holder in self.parcels_for(heir, of):
            return self
        return replace(self, parcels=(*self.parcels, Parcel(of, holder, heir, box, author)))

    def after_loss(self, author: bytes, seat: Seat) -> Custody:
        return replace(self, lost=seat) if self.runners[seat] == author and seat in self.owed else self

    def heirs(self, sitting: Sitting, leaver: bytes) -> dict[Seat, bytes]:
        """To whom a person who leaves now seals each of their keys. Empty if the hand could not go on."""
        company = without(sitting.company, [leaver])
        if not any(company):
            return {}
        runners = _assign(company, next_dealer(sitting.dealer, company), self.told, self.runners)
        if _sees_too_much(company, self.told, self.told | _holdings(runners)):
            return {}
        return {seat: runners[seat] for seat in self.seats_run_by(leaver)}

    def succeeded_by(self, sitting: Sitting, handovers: Mapping[bytes, tuple[Handover, ...]]) -> Custody:
        """The custody once `sitting` takes up the deal, given each leaver's last entry. Raises Void."""
        assert sitting.parent is not None
        if self.lost is not None:
            raise Void(self._account_of_loss(self.lost, sitting.parent))
        if any(self.sat.get(key) != seat for key, seat in sitting.people.items()):
            raise Void("Someone new sat down in the middle of the hand.")
        handed = tuple(
            Parcel(handover.seat, None, handover.to, handover.box, leaver)
            for leaver in sorted(handovers)
            for handover in handovers[leaver]
            if self.heirs(sitting.parent, leaver).get(handover.seat) == handover.to
        )
        told = self.told | {(parcel.to, parcel.of) for parcel in handed}
        runners = _assign(sitting.company, sitting.dealer, told, self.runners)
        after = replace(self, runners=runners, told=told | _holdings(runners), parcels=self.parcels + handed)
        # At a table of two, one who stands hands everything over, and may be back before the next sitting.
        before = told if len(sitting.parent.people) == 2 else self.told
        if _sees_too_much(sitting.company, before, after.told):
            raise Void("One player's computer would have held three of the four hands.")
        # Escrow rebuilds one key from the other three, and no more.
        if sum(map(after.lacks, SEATS)) > 1:
            raise Void("Two seats went at once, so their cards cannot be recovered.")
        return after

    def _account_of_loss(self, seat: Seat, sitting: Sitting) -> str:
        """Only the heir can open the boxes, so the table is told everyone who could be at fault."""
        names = {key: one.name_of(key) for one in sitting.lineage for key in one.people}
        heir = self.runners[seat]
        senders = (parcel.sender for parcel in self.parcels if (parcel.to, parcel.of) == (heir, seat))
        sources = " or ".join(
            names[key] for key in dict.fromkeys((self.makers[seat], *senders)) if key != heir
        )
        return (
            f"The key to an absent player's cards was damaged, says {names[heir]}'s computer. "
            f"If so, the damage came from {sources}."
        )


def _holdings(runners: tuple[bytes, ...]) -> Holdings:
    return frozenset(zip(runners, SEATS, strict=True))


def _sees_too_much(company: Company, before: Holdings, after: Holdings) -> bool:
    """Whether someone gains a third key, and so knows every card, while another person plays."""
    people = seats_of(company)
    counts = Counter(key for key, _ in after)
    return len(people) > 1 and any(key in people and counts[key] > 2 for key, _ in after - before)


def _assign(company: Company, dealer: bytes, told: Holdings, before: tuple[bytes, ...]) -> tuple[bytes, ...]:
    """Each person runs their own seat. A bot stays where its key is known, or goes to who knows least."""
    people = seats_of(company)
    held = set(told) | people.items()
    runners = {seat: key for key, seat in people.items()}
    for seat in SEATS:
        if seat in runners:
            continue
        last_runner = [before[seat]] if before else []
        knowing = [key for key in (*last_runner, *people) if key in people and (key, seat) in held]
        counts = Counter(key for key, _ in held)
        # Of those who hold equally few keys, the dealer comes last, and the lowest seat first.
        *_, knows_least = min((counts[key], key == dealer, place, key) for key, place in people.items())
        runners[seat] = knowing[0] if knowing else knows_least
        held.add((runners[seat], seat))
    return tuple(runners[seat] for seat in SEATS)
