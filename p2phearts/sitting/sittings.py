"""A proposal for a sitting, checked, with what can be computed from it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer, is_key
from p2phearts.engine import Seat
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Head
from p2phearts.wire.sittings import Company, Proposal, Propose, Terms

Rank: TypeAlias = tuple[int, bytes]
"""A proposal's round, then its proposer's key to break ties."""


def table_id(host: bytes) -> bytes:
    """The id names the host's key, so the id alone is enough to check all that follows."""
    return digest("table", host)[:16]


def proposal_id(proposal: Proposal) -> bytes:
    return digest("proposal", encode(proposal))


def seats_of(company: Company) -> dict[bytes, Seat]:
    """Each person's key and seat, in seat order."""
    return {person.key: seat for seat, person in enumerate(company) if person}


def without(company: Company, keys: Iterable[bytes]) -> Company:
    gone = set(keys)
    return tuple(None if person and person.key in gone else person for person in company)


def next_dealer(dealer: bytes, company: Company) -> bytes:
    people = seats_of(company)
    return dealer if dealer in people else next(iter(people))


@dataclass(frozen=True, slots=True, eq=False)
class Sitting:
    """It is in effect only once it is `complete`. Until then it is an open proposal."""

    id: bytes
    message: Propose
    parent: Sitting | None
    people: dict[bytes, Seat]
    dealer: bytes
    terms: Terms

    @staticmethod
    def of(message: Propose, parent: Sitting | None) -> Sitting | None:
        """None unless the proposal is well formed after `parent`. Signatures are not checked here."""
        proposal = message.proposal
        terms = parent.terms if parent else proposal.terms
        if terms is None or not _is_well_formed(message, parent):
            return None
        dealer = next_dealer(parent.dealer, proposal.company) if parent else proposal.proposer
        return Sitting(proposal_id(proposal), message, parent, seats_of(proposal.company), dealer, terms)

    @property
    def company(self) -> Company:
        return self.message.proposal.company

    @property
    def proposer(self) -> bytes:
        return self.message.proposal.proposer

    @property
    def rank(self) -> Rank:
        return self.message.proposal.round, self.proposer

    @property
    def cut(self) -> dict[bytes, Head]:
        """Where each chain of the sitting before ends."""
        return dict(zip(self.parent.people if self.parent else (), self.message.proposal.cut, strict=True))

    @property
    def unsigned(self) -> list[bytes]:
        return [key for key, seat in self.people.items() if self.message.signatures[seat] is None]

    @property
    def complete(self) -> bool:
        return not self.unsigned

    @property
    def lineage(self) -> list[Sitting]:
        """From the first sitting to this one."""
        line = [self]
        while parent := line[-1].parent:
            line.append(parent)
        return line[::-1]

    def name_of(self, key: bytes) -> str:
        return next(person.name for person in self.company if person and person.key == key)


def signed(message: Propose, signer: Signer) -> Propose:
    signatures = list(message.signatures)
    seat = seats_of(message.proposal.company)[signer.key]
    signatures[seat] = signer.sign(proposal_id(message.proposal))
    return Propose(message.proposal, tuple(signatures))


def _is_well_formed(message: Propose, parent: Sitting | None) -> bool:
    proposal = message.proposal
    people = seats_of(proposal.company)
    if len(people) != sum(person is not None for person in proposal.company) or not all(map(is_key, people)):
        return False
    signers = {seat for seat, signature in enumerate(message.signatures) if signature}
    if people.get(proposal.proposer) not in signers or not signers <= set(people.values()):
        return False
    if parent is None:
        return table_id(proposal.proposer) == proposal.table and not proposal.cut
    stayers = {key: seat for key, seat in parent.people.items() if key in people}
    return (
        proposal.terms is None
        and proposal.proposer in stayers
        and proposal.round > parent.rank[0]
        and len(proposal.cut) == len(parent.people)
        and all(proposal.company[seat] == parent.company[seat] for seat in stayers.values())
    )
