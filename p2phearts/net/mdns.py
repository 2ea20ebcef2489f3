"""Advertising and browsing `_p2phearts._tcp.local.` with zeroconf."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager

from zeroconf import DNSQuestionType, Error, IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2phearts.system import sockets
from p2phearts.wire.codec import Malformed, encode
from p2phearts.wire.discovery import Beacon, decode_datagram
from p2phearts.wire.fields import MOST_ADDRESSES

from .interfaces import Adapter

SERVICE = "_p2phearts._tcp.local."
MDNS_PORT = 5353
UNAVAILABLE = (OSError, RuntimeError, Error)
"""What zeroconf raises when the system will not let it work."""

_RESOLVE_MS = 3000
_MOST_RESOLVING = 64


def by_device(adapters: Sequence[Adapter]) -> list[list[Adapter]]:
    """Each device needs a responder of its own, since zeroconf says the same on all that it is given.

    RFC 6762 §6.2 wants an interface's answers to hold all of its addresses, and no other's.
    """
    devices: dict[str, list[Adapter]] = {}
    for adapter in adapters:
        devices.setdefault(adapter.name.partition(":")[0], []).append(adapter)
    return list(devices.values())


@asynccontextmanager
async def responder(adapter: Adapter, *, confined: bool) -> AsyncIterator[AsyncZeroconf]:
    zeroconf = AsyncZeroconf([adapter.host], ip_version=IPVersion.V4Only)
    try:
        await zeroconf.zeroconf.async_wait_for_start()
        engine = zeroconf.zeroconf.engine
        if not engine.senders:  # It only logs that, as for an address that Windows is still trying out.
            raise OSError(f"{adapter.name} takes no multicast")
        for reader in engine.readers:
            sockets.keep_to_own_groups(reader.sock)
            if confined:
                sockets.keep_to_device(reader.sock, adapter.name)
        yield zeroconf
    finally:
        await zeroconf.async_close()


def to_txt(beacon: Beacon) -> dict[str, str]:
    return {"v": str(beacon.version), "id": beacon.table.hex(), "key": beacon.key.hex()}


def from_txt(txt: Mapping[bytes, bytes | None], port: int | None) -> Beacon | None:
    try:
        version, table, key = ((txt.get(name) or b"").decode("ascii") for name in (b"v", b"id", b"key"))
        beacon = Beacon(int(version), bytes.fromhex(table), bytes.fromhex(key), port or 0)
        decode_datagram(encode(beacon))  # It is held to the bounds of one that comes by broadcast.
    except (ValueError, OverflowError, Malformed):
        return None
    return beacon


class Adverts:
    """What one responder advertises."""

    def __init__(self, zeroconf: AsyncZeroconf, device: Sequence[Adapter]) -> None:
        self._zeroconf = zeroconf
        self._addresses = [adapter.interface.ip.packed for adapter in device]
        self._shown: dict[Beacon, tuple[AsyncServiceInfo, asyncio.Future[None]]] = {}

    async def show(self, beacons: frozenset[Beacon]) -> None:
        """These, and no others."""
        for beacon in self._shown.keys() - beacons:
            info, announcing = self._shown.pop(beacon)
            announcing.cancel()
            await self._zeroconf.async_unregister_service(info)
        for beacon in beacons - self._shown.keys():
            # A random name cannot clash, which spares the second that probing for a clash would take.
            label = secrets.token_hex(8)
            info = AsyncServiceInfo(
                SERVICE,
                f"{label}.{SERVICE}",
                port=beacon.port,
                properties=to_txt(beacon),
                server=f"{label}.local.",
                addresses=self._addresses,
            )
            announced = await self._zeroconf.async_register_service(info, cooperating_responders=True)
            self._shown[beacon] = info, asyncio.ensure_future(announced)


async def browse(zeroconf: AsyncZeroconf, found: Callable[[Beacon, str], None], seconds: float) -> None:
    """Browses for so long. A browser soon goes quiet, so the caller starts another."""
    resolving: set[asyncio.Task[None]] = set()

    async def resolve(name: str) -> None:
        info = AsyncServiceInfo(SERVICE, name)
        resolved = await info.async_request(zeroconf.zeroconf, _RESOLVE_MS, DNSQuestionType.QM)
        if resolved and (beacon := from_txt(info.properties, info.port)):
            for host in info.parsed_addresses(IPVersion.V4Only)[:MOST_ADDRESSES]:
                found(beacon, host)

    def changed(zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        if state_change is not ServiceStateChange.Removed and len(resolving) < _MOST_RESOLVING:
            task = asyncio.create_task(resolve(name))
            resolving.add(task)
            task.add_done_callback(finished)

    def finished(task: asyncio.Task[None]) -> None:
        resolving.discard(task)
        if not task.cancelled():
            task.exception()  # Anyone can advertise a name that zeroconf will not resolve.

    # Asking for multicast answers finds tables on this same computer at once.
    browser = AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, [changed], question_type=DNSQuestionType.QM)
    try:
        await asyncio.sleep(seconds)
    finally:
        for task in resolving:
            task.cancel()
        await browser.async_cancel()
