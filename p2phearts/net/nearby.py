"""The tables nearby. Discovery only suggests addresses: a table is listed while a peer there answers."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address

from p2phearts.tasks import Tasks, forever, race
from p2phearts.wire.discovery import Advert, Beacon
from p2phearts.wire.fields import Address

from .dialling import CALL_SECONDS, Race
from .discovery import Discovery
from .handshake import Answered, OtherVersion
from .interfaces import Adapter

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
        self.trouble = ""
        """What on this computer keeps it from seeing the tables of others."""
        self._adapters: tuple[Adapter, ...] = ()

    @property
    def tables(self) -> list[Sighting]:
        """One peer for each table: its dealer if that answers, at its address on the likeliest network."""
        seen = sorted((one for one in self._sightings.values() if one and one.advert), key=self._rank)
        return sorted({one.table: one for one in reversed(seen)}.values(), key=lambda one: one.table)

    def _rank(self, sighting: Sighting) -> tuple[bool, int, IPv4Address, int]:
        ip, adapters = IPv4Address(sighting.address.host), self._adapters
        place = next((at for at, one in enumerate(adapters) if ip in one.interface.network), len(adapters))
        deals = sighting.advert is not None and sighting.advert.dealer == sighting.key
        return not deals, place, ip, sighting.address.port

    async def run(self) -> None:
        failed: asyncio.Future[None] = forever()
        tasks = Tasks(lambda error: None if failed.done() else failed.set_exception(error))

        def found(_: Beacon, address: Address) -> None:
            if address not in self._sightings and len(self._sightings) < _MOST_WATCHED:
                self._sightings[address] = None
                tasks.start(self._watch(address))

        try:
            await race(Discovery(self._interface, found, self._moved, self._hindered).run(), failed)
        finally:
            await tasks.close()

    def _moved(self, adapters: tuple[Adapter, ...]) -> None:
        self._adapters = adapters

    def _hindered(self, why: str) -> None:
        self.trouble = why
        self._changed()

    async def _watch(self, address: Address) -> None:
        """Pings one peer until it stops answering. mDNS would list a killed one for many minutes."""
        calls = Race(self._interface, lambda answered: True)
        try:
            while True:
                async with asyncio.timeout(CALL_SECONDS if self._sightings[address] is None else _GONE_AFTER):
                    sighting = Sighting.of(await calls.run(lambda: [address]))
                if sighting != self._sightings[address]:
                    self._sightings[address] = sighting
                    self._changed()
                await asyncio.sleep(_PING_EVERY)
        except TimeoutError:
            pass
        finally:
            if isinstance(calls.last_error, OtherVersion):
                self.other_version = calls.last_error
            del self._sightings[address]
            self._changed()
