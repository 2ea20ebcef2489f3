"""The tables nearby. Discovery only suggests addresses: a table is listed while a peer there answers."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from p2phearts.tasks import Tasks
from p2phearts.wire.discovery import Advert, Beacon
from p2phearts.wire.fields import Address

from .dialling import CALL_SECONDS, Race
from .discovery import Discovery
from .handshake import Answered, OtherVersion

_MOST_WATCHED = 128
_PING_EVERY = 1.0
_GONE_AFTER = 3.0


@dataclass(frozen=True, slots=True)
class Sighting:
    table: bytes
    key: bytes
    address: Address
    advert: Advert | None

    @staticmethod
    def of(answered: Answered) -> "Sighting":
        """Hangs up."""
        answered.frames.abort()
        return Sighting(answered.hello.table, answered.key, answered.address, answered.hello.advert)


class Nearby:
    def __init__(self, interface: str | None, changed: Callable[[], None] = lambda: None) -> None:
        self._interface = interface
        self._changed = changed
        self._sightings: dict[Address, Sighting | None] = {}
        self.other_version: OtherVersion | None = None
        """Set once a table has been seen that this program cannot play at."""

    @property
    def tables(self) -> list[Sighting]:
        """One peer for each table: its dealer, if that answers."""
        seen = [sighting for sighting in self._sightings.values() if sighting and sighting.advert]
        seen.sort(key=lambda sighting: sighting.advert is not None and sighting.advert.dealer == sighting.key)
        return sorted({sighting.table: sighting for sighting in seen}.values(), key=lambda one: one.table)

    async def run(self) -> None:
        errors: list[BaseException] = []
        tasks = Tasks(errors.append)

        def found(_: Beacon, address: Address) -> None:
            if errors:
                raise errors[0]
            if address not in self._sightings and len(self._sightings) < _MOST_WATCHED:
                self._sightings[address] = None
                tasks.start(self._watch(address))

        try:
            await Discovery(self._interface, found).run()
        finally:
            await tasks.close()

    async def _watch(self, address: Address) -> None:
        """Pings one peer until it stops answering. mDNS would list a killed one for many minutes."""
        race = Race(self._interface, lambda answered: True)
        try:
            while True:
                async with asyncio.timeout(CALL_SECONDS if self._sightings[address] is None else _GONE_AFTER):
                    sighting = Sighting.of(await race.run(lambda: [address]))
                if sighting != self._sightings[address]:
                    self._sightings[address] = sighting
                    self._changed()
                await asyncio.sleep(_PING_EVERY)
        except TimeoutError:
            pass
        finally:
            if isinstance(race.last_error, OtherVersion):
                self.other_version = race.last_error
            del self._sightings[address]
            self._changed()
