"""Turning what a person typed after `join` into a peer that answers."""

import asyncio
import ssl
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from ipaddress import IPv4Address

from p2phearts.api.listings import Failure, Hindrance, NearbyTable, SearchNews
from p2phearts.library.saved import is_named
from p2phearts.net import broadcast, trouble
from p2phearts.net.dialling import Race
from p2phearts.net.errors import NetworkError
from p2phearts.net.handshake import OtherVersion
from p2phearts.net.interfaces import in_use, is_offline, looks_numeric, parse_address, require_interface
from p2phearts.net.names import look_up
from p2phearts.net.nearby import Nearby, Sighting
from p2phearts.system.sockets import is_forbidden, may_lack_local_network
from p2phearts.tasks import forever, race, stop
from p2phearts.wire.fields import MOST_ADDRESSES, Address

_SETTLE = 0.6
"""Seconds for other tables to answer, once one has."""
_NAMES_FIRST = 2.0
"""Seconds of looking for a table by that name before it is tried as a computer's name."""
_ADVICE = "Check that both computers are on one network, or run `p2phearts doctor`."


async def nearby(interface: str | None) -> AsyncGenerator[SearchNews, None]:
    changed = asyncio.Event()
    try:
        async with _looking(interface, changed.set) as around:
            told = ""
            while True:
                changed.clear()
                if around.trouble != told:
                    yield Hindrance(told := around.trouble)
                yield tuple(map(_listed, around.tables))
                await changed.wait()
    except NetworkError as error:
        raise Failure(str(error)) from error


async def find(
    target: str | None,
    interface: str | None,
    wait: float | None,
    tell: Callable[[str], None] = lambda _: None,
) -> Sighting:
    """Waits for the table for `wait` seconds, or for ever. Raises Failure or NetworkError.

    A wait that has no end has no error either, so `tell` hears what on this computer is in its way.
    """
    require_interface(interface)
    told = {""}

    def hindered(why: str) -> None:
        if wait is None and why not in told:
            told.add(why)
            tell(why)

    if target is not None and looks_numeric(target):
        return await _at(Address(*parse_address(target)), interface, wait, hindered)
    calls, changed = Race(interface, lambda answered: True), asyncio.Event()

    def stir() -> None:
        changed.set()
        hindered(around.trouble)

    async with _looking(interface, stir) as around:
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                return await race(_by_name(around, changed, target), _by_host_name(calls, target, interface))
        if matches := _matches(around, target):
            return _only(matches)
        names = ", ".join(_described(table) for table in around.tables)
    if around.other_version:
        raise around.other_version
    advice = around.trouble or _ADVICE
    if target is None:
        raise Failure(f"No table was found nearby. {advice}")
    where = f"Nearby: {names}." if names else advice
    raise Failure(f"No table called {target[:60]!r} was found{_cause(calls)}. {where}")


async def _at(
    address: Address, interface: str | None, wait: float | None, hindered: Callable[[str], None]
) -> Sighting:
    def own_fault(error: Exception | None) -> str:
        if why := trouble.of_call(error):
            return why
        if IPv4Address(address.host).is_loopback or isinstance(error, ConnectionError):
            return ""
        if isinstance(error, TimeoutError) and is_forbidden(broadcast.refusal(address.host, interface)):
            return trouble.FIREWALL
        try:
            return trouble.NO_NETWORK if is_offline(in_use(interface), interface) else ""
        except NetworkError as unlisted:
            return str(unlisted)

    def failed(error: Exception) -> None:
        hindered(own_fault(error) or trouble.PERHAPS_LOCAL_NETWORK * may_lack_local_network(error))

    calls = Race(interface, lambda answered: True, failed=failed)
    with suppress(TimeoutError):
        async with asyncio.timeout(wait):
            return await _call(calls, [address])
    unanswered = f"No table answered at {address.host}:{address.port}"
    if why := own_fault(calls.last_error):
        raise Failure(f"{unanswered}. {why}")
    if may_lack_local_network(calls.last_error):
        raise Failure(f"{unanswered}. {trouble.PERHAPS_LOCAL_NETWORK}")
    raise Failure(f"{unanswered}{_cause(calls)}. {_ADVICE}")


@asynccontextmanager
async def _looking(interface: str | None, changed: Callable[[], None]) -> AsyncIterator[Nearby]:
    require_interface(interface)
    around = Nearby(interface, changed)
    running = asyncio.create_task(around.run())
    try:
        yield around
    finally:
        await stop(running)


async def _by_name(around: Nearby, changed: asyncio.Event, target: str | None) -> Sighting:
    while True:
        changed.clear()
        if matches := _matches(around, target):
            if target != matches[0].table.hex():
                await asyncio.sleep(_SETTLE)
            if matches := _matches(around, target):
                return _only(matches)
        await changed.wait()


async def _by_host_name(calls: Race, target: str | None, interface: str | None) -> Sighting:
    """It never returns if the target is no computer's name."""
    with suppress(NetworkError):
        host, port = parse_address(target or "")
        await asyncio.sleep(0 if ":" in (target or "") else _NAMES_FIRST)
        if hosts := await look_up(host, interface):
            return await _call(calls, [Address(found, port) for found in hosts[:MOST_ADDRESSES]])
    return await forever()


async def _call(calls: Race, addresses: list[Address]) -> Sighting:
    def again() -> list[Address]:
        if isinstance(calls.last_error, OtherVersion):
            raise Failure(str(calls.last_error))
        return addresses

    return Sighting.of(await calls.run(again))


def _matches(around: Nearby, target: str | None) -> list[Sighting]:
    tables = around.tables
    if target is None:
        return tables
    # A whole id names the host's key, so a table that merely took it for a name must not win.
    if by_id := [table for table in tables if table.table.hex() == target.lower()]:
        return by_id
    by_name = [table for table in tables if is_named(target, table_id="", name=_listed(table).name)]
    return by_name or [table for table in tables if is_named(target, table.table.hex(), name="")]


def _only(matches: list[Sighting]) -> Sighting:
    if len(matches) > 1:
        raise Failure(
            f"Several tables match: {', '.join(map(_described, matches))}. Join one by its id or address."
        )
    return matches[0]


def _described(table: Sighting) -> str:
    return f"{_listed(table).name} ({table.table.hex()[:6]}, at {table.address.host}:{table.address.port})"


def _cause(calls: Race) -> str:
    error = calls.last_error
    if error is None:
        return ""
    if isinstance(error, ConnectionRefusedError):
        return " (nothing listens on that port)"
    if isinstance(error, OSError) and not isinstance(error, ssl.SSLError | ConnectionError):
        return " (that computer cannot be reached)"
    return " (what listens there is not p2phearts)"


def _listed(sighting: Sighting) -> NearbyTable:
    advert, address = sighting.advert, sighting.address
    assert advert is not None
    return NearbyTable(
        id=sighting.table.hex(),
        name=advert.name,
        address=address.host,
        port=address.port,
        free=advert.free,
        dealer=advert.dealer_name,
        rules=advert.rules,
        to=advert.to,
        playing=advert.playing,
        locked=advert.locked,
    )
