"""What a peer takes from a finished game to its rematch, which is a new table with fresh keys."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from p2phearts.engine import Seat
from p2phearts.sitting.sittings import Sitting, table_id
from p2phearts.wire.fields import Address
from p2phearts.wire.saved import Contact, Identity, Options

from .links.presence import Presence


@dataclass(frozen=True, slots=True)
class Rematch:
    identity: Identity
    name: str
    options: Options
    host_name: str
    host: Contact | None
    """None if this peer is the host."""
    invited: Mapping[bytes, Seat | None]
    """For the host: the new keys that need not knock, each with the seat that its holder had."""


@dataclass(frozen=True, slots=True)
class Planner:
    me: bytes
    seed: bytes | None = field(repr=False)
    options: Options
    presence: Presence
    addresses: Mapping[bytes, tuple[Address, ...]]
    contact: Contact | None
    """Where this peer found the table. A typed address may be one that its owner does not know of."""

    def plan(self, sitting: Sitting, gone: Collection[bytes]) -> Rematch | None:
        """None if the one who would host it has not been heard from."""
        people = {key: seat for key, seat in sitting.people.items() if key not in gone}
        host = sitting.dealer if sitting.dealer in people else next(iter(people), sitting.dealer)
        known = self.presence.known
        keys = {key: one.status.rematch for key, one in known.items() if one.status.rematch}
        if self.seed is None or host not in keys:
            return None
        hosting = host == self.me
        # A bot that answers for the host cannot see who has come, so it waits for the whole company.
        players = len(people) if hosting and self.options.autoplay else None
        # The seated come last, so that a watcher who copies one's new key does not cost them the seat.
        welcome = sorted(keys.keys() - set(gone), key=lambda key: (key in people, key == host, key))
        return Rematch(
            identity=Identity(self.seed, table_id(keys[host]), sitting.terms if hosting else None),
            name=known[self.me].person.name,
            options=replace(self.options, watch=self.me not in people, players=players),
            host_name=known[host].person.name,
            host=None if hosting else Contact(keys[host], self._addresses_of(host)),
            invited={keys[key]: people.get(key) for key in welcome} if hosting else {},
        )

    def _addresses_of(self, key: bytes) -> tuple[Address, ...]:
        found_at = self.contact.addresses if self.contact and self.contact.key == key else ()
        return tuple(dict.fromkeys((*found_at, *self.addresses.get(key, ()))))
