"""Discovery on a computer whose networks come and go, or that refuses it."""

import asyncio
import errno
import socket
from contextlib import aclosing, asynccontextmanager
from types import SimpleNamespace

import ifaddr
import pytest

from p2phearts.api.listings import Failure, Hindrance
from p2phearts.live.finding import find, nearby
from p2phearts.net import broadcast, dialling, discovery, mdns, network, trouble
from p2phearts.net.discovery import Discovery
from p2phearts.net.interfaces import in_use
from p2phearts.net.nearby import Nearby, Sighting
from p2phearts.system import sockets
from p2phearts.tasks import beside, forever, stop
from p2phearts.wire.codec import encode
from p2phearts.wire.discovery import Advert, Beacon
from p2phearts.wire.fields import Address
from tests.net.rig import LOOPBACK, PATIENCE, pretend
from tests.wire.samples import BEACON

pytestmark = pytest.mark.system


@pytest.fixture
def air(monkeypatch):
    """Stands in for every socket of discovery and dialling. All that is sent fails with `error`, if set."""
    air = SimpleNamespace(error=None, adverts=asyncio.Queue(), responders=[], seekers=[])

    @asynccontextmanager
    async def responder(adapter, confined):
        async def register(info, **_):
            air.adverts.put_nowait((adapter.host, info.parsed_addresses()))
            return asyncio.sleep(0)

        air.responders.append(adapter.host)
        yield SimpleNamespace(async_register_service=register)

    async def seek(adapter, found, pause):
        air.seekers.append(adapter.host)
        while not air.error:
            await pause()
        raise air.error

    async def call(*_):
        raise air.error

    monkeypatch.setattr(mdns, "responder", responder)
    monkeypatch.setattr(mdns, "browse", lambda *_: forever())
    monkeypatch.setattr(broadcast, "seek", seek)
    monkeypatch.setattr(broadcast, "answer", lambda *_: forever())
    monkeypatch.setattr(dialling, "call", call)
    monkeypatch.setattr(discovery, "_BEAT", 0.01)
    monkeypatch.setattr(discovery, "_LOOK_SECONDS", 0.01)
    pretend(monkeypatch, lo=LOOPBACK, wlan0="192.168.1.20")
    return air


async def hindrance(news):
    async with asyncio.timeout(PATIENCE):
        return await anext(item.why async for item in news if isinstance(item, Hindrance))


async def test_each_interface_advertises_its_own_addresses_and_peers_share_the_sockets(air, monkeypatch):
    pretend(monkeypatch, wlan0="192.168.1.20", docker0="172.17.0.1", **{"wlan0:1": "192.168.7.1"})
    peers = [Discovery(None, print) for _ in range(9)]
    for port, peer in enumerate(peers, 1):
        peer.beacon = Beacon(3, BEACON.table, BEACON.key, port)

    async def heard():
        return [await air.adverts.get() for _ in range(2 * len(peers))]

    adverts = await asyncio.wait_for(beside(heard(), *(peer.run() for peer in peers)), PATIENCE)
    assert {host: sorted(told) for host, told in adverts} == {
        "192.168.1.20": ["192.168.1.20", "192.168.7.1"],
        "172.17.0.1": ["172.17.0.1"],
    }
    assert (len(air.responders), len(air.seekers)) == (2, 3)


async def test_a_change_of_address_is_told_though_nobody_is_looked_for(air, monkeypatch):
    moves = asyncio.Queue()
    peer = Discovery(None, print, lambda adapters: moves.put_nowait([one.host for one in adapters]))
    peer.urgent = False
    running = asyncio.create_task(peer.run())
    async with asyncio.timeout(PATIENCE):
        assert await moves.get() == ["192.168.1.20"]
        pretend(monkeypatch, wlan0="10.0.0.7")
        assert await moves.get() == ["10.0.0.7"]
    await stop(running)


@pytest.mark.parametrize("bridges", [{}, {"docker0": "172.17.0.1"}])
async def test_the_search_says_that_there_is_no_network_until_there_is(air, monkeypatch, bridges):
    pretend(monkeypatch, lo=LOOPBACK, eth0="192.168.0.9", unplugged=["eth0"], **bridges)
    async with aclosing(nearby(None)) as news:
        assert await hindrance(news) == trouble.NO_NETWORK
        pretend(monkeypatch, lo=LOOPBACK, eth0="192.168.0.9")
        assert await hindrance(news) == ""


async def test_a_failure_to_list_the_adapters_is_not_shown_for_ever(air, monkeypatch):
    def refuse():
        raise OSError(errno.EMFILE, "No")

    pretend(monkeypatch, lo=LOOPBACK)
    async with aclosing(nearby(None)) as news:
        assert await hindrance(news) == trouble.NO_NETWORK
        monkeypatch.setattr(ifaddr, "get_adapters", refuse)
        assert await hindrance(news) == sockets.OUT_OF_HANDLES
        pretend(monkeypatch, lo=LOOPBACK)
        assert await hindrance(news) == trouble.NO_NETWORK


DENIALS = [(errno.EHOSTUNREACH, "Local Network"), (errno.EPERM, "firewall"), (errno.EMFILE, "Too many files")]


@pytest.mark.parametrize(("number", "words"), DENIALS)
async def test_the_search_names_a_denial_until_it_is_lifted(air, monkeypatch, number, words):
    monkeypatch.setattr(sockets, "HAS_LOCAL_NETWORK_PERMISSION", True)
    air.error = OSError(number, "No")
    async with aclosing(nearby(None)) as news:
        assert words in await hindrance(news)
        air.error = None
        assert await hindrance(news) == ""


@pytest.mark.parametrize("target", [None, "the kitchen", "192.168.1.7"])
@pytest.mark.parametrize(("number", "words"), [*DENIALS, (errno.ENETUNREACH, "has no network")])
async def test_join_names_it_whether_it_waits_or_gives_up(air, monkeypatch, target, number, words):
    monkeypatch.setattr(sockets, "HAS_LOCAL_NETWORK_PERMISSION", True)
    if number == errno.ENETUNREACH:
        pretend(monkeypatch, lo=LOOPBACK)
    air.error, told = OSError(number, "No"), asyncio.Queue()
    waiting = asyncio.create_task(find(target, None, None, told.put_nowait))
    assert words in await asyncio.wait_for(told.get(), PATIENCE)
    with pytest.raises(Failure, match=words):
        await find(target, None, 0.05)
    await stop(waiting)


async def test_elsewhere_no_route_to_a_host_is_only_that(air, monkeypatch):
    monkeypatch.setattr(sockets, "HAS_LOCAL_NETWORK_PERMISSION", False)
    air.error = OSError(errno.EHOSTUNREACH, "No")
    with pytest.raises(Failure, match="cannot be reached"):
        await find("192.168.1.7", None, 0.05)


async def test_a_table_says_each_hindrance_once(station, monkeypatch):
    monkeypatch.setattr(network, "blocks_this_program", lambda computer: True)
    ann = station(awaits_friends=True)
    await ann.until("hindered")
    for why in ("", trouble.LOCAL_NETWORK, "", trouble.LOCAL_NETWORK, ""):
        ann.network._hindered(why)
    assert ann.of("hindered") == [[trouble.SHUT_OUT], [trouble.LOCAL_NETWORK], [trouble.ALLOWED]]


def test_a_table_on_two_interfaces_is_listed_once_at_the_likelier(monkeypatch):
    pretend(monkeypatch, docker0="172.17.0.1", wlan0="192.168.1.20")
    advert = Advert("Kitchen", BEACON.key, "Ann", 3, "standard", 100, playing=False, locked=False)
    for hosts in (["172.17.0.2", "192.168.1.7"], ["192.168.1.7", "172.17.0.2"]):
        around = Nearby(None)
        around._moved(in_use(None))
        for address in (Address(host, 47474) for host in hosts):
            around._sightings[address] = Sighting(BEACON.table, BEACON.key, address, advert)
        assert [table.address.host for table in around.tables] == ["192.168.1.7"]


async def test_reading_datagrams_outlives_a_closed_port_a_huge_one_and_any_error(monkeypatch):
    monkeypatch.setattr(broadcast, "_REST_SECONDS", 0.01)
    receive = socket.socket.recvfrom
    errors = [OSError(number, "No") for number in (errno.ECONNRESET, errno.EMSGSIZE, errno.ENETRESET)]

    def faulty(sock, size):
        if errors:
            raise errors.pop()
        return receive(sock, size)

    monkeypatch.setattr(socket.socket, "recvfrom", faulty)
    with broadcast._bound(LOOPBACK, 0) as reader, broadcast._bound(LOOPBACK, 0) as sender:
        with broadcast._bound(LOOPBACK, 0) as gone:
            closed = gone.getsockname()
        reader.sendto(b"anyone?", closed)
        for raw in (bytes(8000), b"", encode(BEACON)):
            sender.sendto(raw, reader.getsockname())
        heard = await asyncio.wait_for(broadcast._next_datagram(reader), PATIENCE)
        assert heard == (BEACON, sender.getsockname())
    assert not errors
