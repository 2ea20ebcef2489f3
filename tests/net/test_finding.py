"""Finding tables by mDNS and by broadcast."""

import asyncio
import socket
import sys
from contextlib import aclosing, closing

import pytest

from p2phearts.live.finding import nearby
from p2phearts.net import broadcast, mdns
from p2phearts.net.interfaces import in_use
from p2phearts.net.ports import bind
from p2phearts.wire.codec import encode
from p2phearts.wire.discovery import Beacon, Seek
from tests.net.rig import LOOPBACK, PATIENCE
from tests.wire.samples import BEACON

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux broadcasts on loopback")


async def shut(*_):
    raise PermissionError


async def listed(lists, station, wanted=True):
    async with asyncio.timeout(PATIENCE):
        async for tables in lists:
            found = [table for table in tables if table.id == station.table.hex()]
            if bool(found) == wanted:
                return found
    raise AssertionError("the list ended")


@pytest.mark.parametrize("without", [(mdns, "browse"), (broadcast, "seek")], ids=["broadcast", "mDNS"])
async def test_either_way_alone_finds_a_table(station, monkeypatch, without):
    monkeypatch.setattr(*without, shut)
    ann = station().host()
    async with aclosing(nearby(LOOPBACK)) as lists:
        (table,) = await listed(lists, ann)
    assert (table.name, table.address, table.port, table.free) == ("Kitchen", LOOPBACK, ann.address.port, 3)


async def test_a_dead_table_leaves_the_list_though_it_is_still_advertised(station, monkeypatch):
    monkeypatch.setattr("p2phearts.net.nearby._PING_EVERY", 0.1)
    monkeypatch.setattr("p2phearts.net.nearby._GONE_AFTER", 0.3)
    ann = station().host()
    beacon, loopback = Beacon(1, ann.table, ann.key, ann.address.port), in_use(LOOPBACK)
    async with mdns.responder(*loopback, confined=True) as responder, aclosing(nearby(LOOPBACK)) as lists:
        await mdns.Adverts(responder, loopback).show(frozenset([beacon]))
        await listed(lists, ann)
        await ann.network.close()
        await listed(lists, ann, wanted=False)


async def test_a_peer_is_found_again_at_an_address_that_nobody_was_told(station):
    ann, bob = station().host(), station()
    bob.network.connect({ann.key: ()}, frozenset([ann.key]), True, None)
    assert await bob.until("up") == [ann.key, False]


async def test_only_a_question_longer_than_the_answer_is_answered(monkeypatch):
    loop, port = asyncio.get_running_loop(), _free_udp_port()
    monkeypatch.setattr(broadcast, "SEEK_PORT", port)
    (loopback,) = in_use(LOOPBACK)
    answering = asyncio.create_task(broadcast.answer(lambda: [BEACON], loopback))
    with closing(_asker()) as short, closing(_asker()) as full:
        to, question = (str(loopback.interface.network.broadcast_address), port), encode(Seek(bytes(128)))
        answer = asyncio.create_task(loop.sock_recv(full, 2000))
        async with asyncio.timeout(PATIENCE):
            while not answer.done():
                for raw in (b"", b"\xc1", bytes(5000), encode(Seek(b"")), encode(BEACON)):
                    short.sendto(raw, to)
                full.sendto(question, to)
                await asyncio.wait([answer], timeout=0.1)
        assert answer.result() == encode(BEACON)
        assert len(answer.result()) < len(question)
        with pytest.raises(BlockingIOError):
            short.recv(2000)
    answering.cancel()
    await asyncio.wait([answering])


def _asker():
    sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
    sock.setblocking(False)
    sock.bind((LOOPBACK, 0))
    return sock


def _free_udp_port():
    with closing(_asker()) as sock:
        return sock.getsockname()[1]


async def test_a_confined_peer_has_every_listening_socket_on_its_device():
    async with mdns.responder(*in_use(LOOPBACK), confined=True) as responder:
        with closing(bind(LOOPBACK, 0, or_any=False)) as listening:
            sockets = [listening, *(reader.sock for reader in responder.zeroconf.engine.readers)]
            assert {sock.getsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, 16) for sock in sockets} == {
                b"lo\0"
            }
