"""Advertising and seeking by mDNS and broadcast together, on whatever interfaces there are now.

All the peers of a program share one set of sockets, however many phones it carries.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from p2phearts.tasks import beside, race, stop
from p2phearts.wire.discovery import Beacon
from p2phearts.wire.fields import Address

from . import broadcast, mdns, trouble
from .errors import NetworkError
from .interfaces import Adapter, in_use, is_offline

_BEAT = 0.5
_LOOK_SECONDS = 1.0
"""Between looks at the interfaces."""
_BROWSER_SECONDS = 5.0
_IDLE_SECONDS = 10.0
"""Between broadcasts, when nobody is being looked for."""
_RETRY_SECONDS = 3.0


class Discovery:
    """One peer's part in it."""

    def __init__(
        self,
        only: str | None,
        found: Callable[[Beacon, Address], None],
        moved: Callable[[tuple[Adapter, ...]], None] = lambda adapters: None,
        hindered: Callable[[str], None] = lambda why: None,
    ) -> None:
        """`found` hears of each peer, again and again. `hindered` gets nothing when a trouble has passed."""
        self.found = found
        self.moved = moved
        self.hindered = hindered
        self._only = only
        self._beacon: Beacon | None = None
        self._urgent = True
        self._post: _Post | None = None

    @property
    def beacon(self) -> Beacon | None:
        """What to advertise."""
        return self._beacon

    @beacon.setter
    def beacon(self, beacon: Beacon | None) -> None:
        before, self._beacon = self._beacon, beacon
        if self._post and beacon != before:
            self._post.stir()

    @property
    def urgent(self) -> bool:
        """Whether someone is being looked for."""
        return self._urgent

    @urgent.setter
    def urgent(self, urgent: bool) -> None:
        before, self._urgent = self._urgent, urgent
        if self._post and urgent and not before:
            self._post.stir()

    async def run(self) -> None:
        place = asyncio.get_running_loop(), self._only
        if place not in _POSTS:
            _POSTS[place] = _Post(self._only)
        self._post = post = _POSTS[place]
        try:
            post.add(self)
            await asyncio.wait([post.running])
            post.running.result()
        finally:
            self._post = None
            post.members.remove(self)
            post.stir()
            if not post.members:
                del _POSTS[place]
                await stop(post.running)


class _Post:
    """The sockets, and the peers that they serve."""

    def __init__(self, only: str | None) -> None:
        self.members: list[Discovery] = []
        self._only = only
        self._adapters: tuple[Adapter, ...] | None = None
        self._trouble = ""
        self._stirred = asyncio.Event()
        self.running = asyncio.create_task(self._run())

    def add(self, member: Discovery) -> None:
        self.members.append(member)
        if self._adapters is not None:
            member.moved(self._adapters)
        if self._trouble:
            member.hindered(self._trouble)
        self.stir()

    def stir(self) -> None:
        """The members have changed, or want something else."""
        stirred, self._stirred = self._stirred, asyncio.Event()
        stirred.set()

    def _beacons(self) -> frozenset[Beacon]:
        return frozenset(member.beacon for member in self.members if member.beacon)

    @property
    def _urgent(self) -> bool:
        return any(member.urgent for member in self.members)

    def _hear(self, beacon: Beacon, host: str) -> None:
        for member in tuple(self.members):
            member.found(beacon, Address(host, beacon.port))

    def _report(self, why: str) -> None:
        if why != self._trouble:
            self._trouble = why
            for member in tuple(self.members):
                member.hindered(why)

    async def _run(self) -> None:
        """Starts afresh whenever the interfaces change."""
        current = await self._change()
        while True:
            confined = current[0] if self._only and current else None
            current = await beside(
                self._change(),
                *(self._multicast(device) for device in mdns.by_device(current)),
                *(self._seek(adapter) for adapter in broadcast.can_broadcast(current)),
                *([self._answer(confined)] if current else ()),
            )

    async def _change(self) -> tuple[Adapter, ...]:
        """Waits for other interfaces than the last, and tells of them."""
        has_failed = False
        while True:
            try:
                # Listing them takes Windows tens of milliseconds.
                first = self._adapters is None
                current = in_use(self._only) if first else await asyncio.to_thread(in_use, self._only)
            except NetworkError as error:
                has_failed = True
                self._report(str(error))
            else:
                if has_failed or current != self._adapters:
                    self._adapters = current
                    self._report(trouble.NO_NETWORK if is_offline(current, self._only) else "")
                    for member in tuple(self.members):
                        member.moved(current)
                    return current
            await asyncio.sleep(_LOOK_SECONDS)

    async def _multicast(self, device: list[Adapter]) -> None:
        while True:
            # Either way of finding may be shut by the system. The other, or a typed address, still works.
            with suppress(*mdns.UNAVAILABLE):
                async with mdns.responder(device[0], confined=bool(self._only)) as responder:
                    adverts = mdns.Adverts(responder, device)
                    while True:
                        stirred = self._stirred
                        await adverts.show(self._beacons())
                        seconds = _BROWSER_SECONDS * (1 if self._urgent else 4)
                        await race(mdns.browse(responder, self._hear, seconds), stirred.wait())
            await asyncio.sleep(_RETRY_SECONDS)

    async def _answer(self, confined: Adapter | None) -> None:
        """The port is held only while there is something to say."""
        while True:
            await self._until(lambda: bool(self._beacons()))
            try:
                await race(
                    broadcast.answer(self._beacons, confined), self._until(lambda: not self._beacons())
                )
            except OSError:
                await asyncio.sleep(_RETRY_SECONDS)

    async def _until(self, is_so: Callable[[], bool]) -> None:
        while not is_so():
            await self._stirred.wait()

    async def _seek(self, adapter: Adapter) -> None:
        while True:
            try:
                await broadcast.seek(adapter, self._hear, partial(self._after_asking, adapter))
            except OSError as error:
                self._judge(adapter, error)
                await asyncio.sleep(_BEAT)

    async def _after_asking(self, adapter: Adapter) -> None:
        self._judge(adapter, None)
        await asyncio.sleep(_BEAT)
        with suppress(TimeoutError):
            async with asyncio.timeout(_IDLE_SECONDS):
                await self._until(lambda: self._urgent)

    def _judge(self, adapter: Adapter, error: OSError | None) -> None:
        """Only the likeliest interface counts: a VPN or a bridge may well refuse broadcasts."""
        adapters = self._adapters or ()
        if adapter in adapters[:1] and adapter.kind != "loopback" and not is_offline(adapters, self._only):
            self._report(trouble.of_broadcast(error))


_POSTS: dict[tuple[asyncio.AbstractEventLoop, str | None], _Post] = {}
