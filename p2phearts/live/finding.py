"""Turning what a person typed after `join` into a peer that answers."""

import asyncio
import ssl
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from p2phearts.api.listings import Failure, NearbyTable
from p2phearts.library.saved import is_named
from p2phearts.net.dialling import Race
from p2phearts.net.errors import NetworkError
from p2phearts.net.handshake import OtherVersion
from p2phearts.net.interfaces import looks_numeric, parse_address, require_interface
from p2phearts.net.names import look_up
from p2phearts.net.nearby import Nearby, Sighting
from p2phearts.tasks import forever, race, stop
from p2phearts.wire.fields import MOST_ADDRESSES, Address

_SETTLE = 0.6
"""Seconds for other tables to answer, once one has."""
_NAMES_FIRST = 2.0
"""Seconds of looking for a table by that name before it is tried as a computer's name."""
_ADVICE = "Check that both computers are on one network, or run `p2phearts doctor`."


async def nearby(interface: str | None) -> AsyncGenerator[tuple[NearbyTable, ...], None]:
    changed = asyncio.Event()
    try:
        async with _looking(interface, changed.set) as around:
            while True:
                changed.clear()
                yield tuple(map(_listed, around.tables))
                await changed.wait()
    except NetworkError as error:
        raise Failure(str(error)) from error


async def find(target: str | None, interface: str | None, wait: float | None) -> Sighting:
    """Waits for the table for `wait` seconds, or for ever. Raises Failure or NetworkError."""
    require_interface(interface)
    calls = Race(interface, lambda answered: True)
    if target is not None and looks_numeric(target):
        address = Address(*parse_address(target))
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                return await _call(calls, [address])
        raise Failure(f"No table answered at {address.host}:{address.port}{_cause(calls)}. {_ADVICE}")
    changed = asyncio.Event()
    async with _looking(interface, changed.set) as around:
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                return await race(_by_name(around, changed, target), _by_host_name(calls, target, interface))
        if matches := _matches(around, target):
            return _only(matches)
        names = ", ".join(_described(table) for table in around.tables)
    if around.other_version:
        raise around.other_version
    if target is None:
        raise Failure(f"No table was found nearby. {_ADVICE}")
    where = f"Nearby: {names}." if names else _ADVICE
    raise Failure(f"No table called {target[:60]!r} was found{_cause(calls)}. {where}")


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
        raise Failure(f"Several tables match: {', '.join(map(_described, matches))}. Join one by its id.")
    return matches[0]


def _described(table: Sighting) -> str:
    return f"{_listed(table).name} ({table.table.hex()[:6]})"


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
