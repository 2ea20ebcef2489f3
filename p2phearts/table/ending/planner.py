"""Planning this peer's way into a rematch, from the statuses at the end of a game."""

from collections.abc import Collection
from dataclasses import dataclass, field

from msgspec.structs import replace

from p2phearts.engine import Points
from p2phearts.sitting.sittings import Sitting, table_id
from p2phearts.table.company.hints import HintSwitch
from p2phearts.table.company.line import SeatLine
from p2phearts.table.links.addresses import AddressBook
from p2phearts.table.links.presence import Presence
from p2phearts.table.links.removals import Removals
from p2phearts.table.rematch import Rematch
from p2phearts.wire.fields import Address
from p2phearts.wire.saved import Contact, Identity, Options


@dataclass(frozen=True, slots=True)
class RematchPlanner:
    me: bytes
    seed: bytes | None = field(repr=False)
    options: Options
    presence: Presence
    addresses: AddressBook
    removals: Removals
    line: SeatLine
    hints: HintSwitch
    contact: Contact | None
    """Where this peer found the table. A typed address may be one that its owner does not know of."""

    def plan(self, sitting: Sitting, gone: Collection[bytes], totals: Points) -> Rematch | None:
        """None if the one who would host it has not been heard from."""
        people = {key: seat for key, seat in sitting.people.items() if key not in gone}
        host = sitting.dealer if sitting.dealer in people else next(iter(people), sitting.dealer)
        known = self.presence.known
        keys = {
            key: one.content.rematch
            for key, one in known.items()
            if one.content.rematch and not self.removals.bars(key)
        }
        if self.seed is None or host not in keys:
            return None
        hosting = host == self.me
        # A bot that answers for the host cannot see who has come, so it waits for the whole company.
        players = len(people) if hosting and self.options.autoplay else None
        # The seated come last, so that a watcher who copies one's new key does not cost them the seat.
        welcome = sorted(keys.keys() - set(gone), key=lambda key: (key in people, key == host, key))
        terms = replace(sitting.terms, hints=self.hints.allows(sitting.terms))
        loser = max(people, key=lambda key: totals[people[key]], default=host)
        return Rematch(
            identity=Identity(self.seed, table_id(keys[host]), terms if hosting else None),
            name=known[self.me].person.name,
            options=replace(
                self.options, watch=self.me not in people and not self.line.ticket, players=players
            ),
            host_name=known[host].person.name,
            host=None if hosting else Contact(keys[host], self._addresses_of(host)),
            invited={keys[key]: people.get(key) for key in welcome} if hosting else {},
            loser=keys.get(loser) if hosting else None,
            ticket=self.line.ticket,
            removed=self.removals.to_pass_on,
        )

    def _addresses_of(self, key: bytes) -> tuple[Address, ...]:
        found_at = self.contact.addresses if self.contact and self.contact.key == key else ()
        return tuple(dict.fromkeys((*found_at, *self.addresses.of(key))))
