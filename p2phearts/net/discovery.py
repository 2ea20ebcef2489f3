"""Advertising and seeking by mDNS and broadcast together, on whatever interfaces there are now."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Interface
from itertools import count

from p2phearts.tasks import Tasks
from p2phearts.wire.discovery import Beacon
from p2phearts.wire.fields import Address

from . import broadcast, mdns
from .interfaces import interfaces

_BEAT = 0.5
_BROWSER_SECONDS = 5.0
_IDLE_BEATS = 20
"""Beats between broadcasts, and between looks at the interfaces, when nobody is being looked for."""


class Discovery:
    def __init__(
        self,
        only: str | None,
        found: Callable[[Beacon, Address], None],
        moved: Callable[[tuple[str, ...]], None] = lambda hosts: None,
    ) -> None:
        """`found` hears of each peer, again and again. `moved` gets this computer's addresses."""
        self._only = only
        self._found = found
        self._moved = moved
        self.beacon: Beacon | None = None
        """What to advertise."""
        self._sought = asyncio.Event()
        self._sought.set()

    @property
    def urgent(self) -> bool:
        """Whether someone is being looked for."""
        return self._sought.is_set()

    @urgent.setter
    def urgent(self, urgent: bool) -> None:
        if urgent:
            self._sought.set()
        else:
            self._sought.clear()

    async def run(self) -> None:
        """Starts afresh whenever the interfaces or the beacon change."""
        loop = asyncio.get_running_loop()
        failed: asyncio.Future[None] = loop.create_future()
        while True:
            current, beacon = interfaces(self._only), self.beacon
            self._moved(tuple(str(interface.ip) for interface in current))
            tasks = Tasks(lambda error: None if failed.done() else failed.set_exception(error))
            try:
                tasks.start(self._multicast(current, beacon))
                for interface in broadcast.can_broadcast(current):
                    tasks.start(self._seek(interface))
                if beacon and current:
                    tasks.start(self._answer(beacon, current[0] if self._only else None))
                for beat in count(1):
                    await asyncio.wait([failed], timeout=_BEAT)
                    if failed.done():
                        failed.result()
                    # Listing the interfaces is slow, and a change matters little while every link works.
                    looking = self.urgent or beat % _IDLE_BEATS == 0
                    if self.beacon != beacon or (looking and interfaces(self._only) != current):
                        break
            finally:
                await tasks.close()

    def _hear(self, beacon: Beacon, host: str) -> None:
        self._found(beacon, Address(host, beacon.port))

    async def _multicast(self, current: tuple[IPv4Interface, ...], beacon: Beacon | None) -> None:
        # Either way of finding may be shut by the system. The other, or a typed address, still works.
        with suppress(*mdns.UNAVAILABLE):
            async with mdns.responder(current, self._only) as responder:
                if beacon:
                    await mdns.advertise(responder, beacon, current)
                while True:
                    await mdns.browse(responder, self._hear, _BROWSER_SECONDS * (1 if self.urgent else 4))

    async def _answer(self, beacon: Beacon, confined: IPv4Interface | None) -> None:
        with suppress(OSError):
            await broadcast.answer(beacon, confined)

    async def _seek(self, interface: IPv4Interface) -> None:
        while True:
            try:
                await broadcast.seek(interface, self._hear, _BEAT)
            except OSError:
                await asyncio.sleep(_BEAT)
            with suppress(TimeoutError):
                async with asyncio.timeout(_IDLE_BEATS * _BEAT):
                    await self._sought.wait()
