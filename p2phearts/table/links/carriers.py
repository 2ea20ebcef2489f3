"""Whose computer carries each person who plays from a phone. Each says so only of themselves."""

from dataclasses import dataclass

from p2phearts.wire.sittings import Company, Person

from .bulletins import Bulletins
from .names import Names


@dataclass
class Carriers:
    bulletins: Bulletins
    names: Names
    own: Person | None = None
    """Who carries this peer."""
    asleep: bool = False

    def carry(self, carrier: Person, *, asleep: bool) -> None:
        self.own, self.asleep = carrier, asleep

    def of(self, key: bytes) -> Person | None:
        """Their last word on it stands while they are away."""
        carrier = self.bulletins.last_of(key).carrier
        return carrier if carrier and carrier.key != key else None

    def computer_of(self, key: bytes) -> bytes:
        """A computer is known by the key of its own person."""
        carrier = self.of(key)
        return carrier.key if carrier else key

    def called(self, company: Company) -> dict[bytes, str]:
        """For each of them who is carried, what the carrier is called here."""
        carried = ((person.key, self.of(person.key)) for person in company if person)
        return {key: self.names.of(carrier.key, carrier.name) for key, carrier in carried if carrier}

    def is_asleep(self, key: bytes) -> bool:
        return self.bulletins.of(key).asleep and self.of(key) is not None
