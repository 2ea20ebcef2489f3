"""Taking a port, and keeping it open whatever callers and the system do."""

import asyncio
import errno
import secrets
import socket
import ssl
from contextlib import aclosing, closing

import pytest

from p2phearts.net import ports, strangers
from p2phearts.net.connection import Connection
from p2phearts.net.errors import NetworkError
from p2phearts.net.handshake import call
from p2phearts.net.ports import bind
from p2phearts.net.tls import dialling_context
from p2phearts.system import accepting, sockets
from p2phearts.system.accepting import callers
from tests.net.rig import LOOPBACK, PATIENCE
from tests.system.callers import reset

pytestmark = pytest.mark.system


def failing(number):
    def fail(*_):
        raise OSError(number, "Broken")

    return fail


def test_a_taken_port_is_an_error_only_if_it_was_asked_for():
    with closing(bind(LOOPBACK, 0, or_any=False)) as first:
        port = first.getsockname()[1]
        with closing(bind(LOOPBACK, port, or_any=True)) as second:
            assert second.getsockname()[1] != port
        with pytest.raises(NetworkError, match=f"Port {port} is in use"):
            bind(LOOPBACK, port, or_any=False)


def test_a_port_that_is_held_at_every_address_is_not_taken_at_one():
    with socket.socket() as everywhere:
        everywhere.bind(("", 0))  # It does not listen, so nobody can reach it.
        with pytest.raises(NetworkError, match="is in use"):
            bind(LOOPBACK, everywhere.getsockname()[1], or_any=False)


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (errno.EACCES, "Cannot listen on port 50000: .*Choose another"),
        (errno.EMFILE, "Too many files"),
        (errno.ENETDOWN, "Cannot listen on port 50000: Broken"),
    ],
)
def test_a_port_that_cannot_be_had_is_one_line(monkeypatch, number, words):
    monkeypatch.setattr(sockets, "stream_socket", failing(number))
    with pytest.raises(NetworkError, match=words):
        bind(LOOPBACK, 50000, or_any=False)


def test_a_reserved_port_gives_way_to_any(monkeypatch):
    listen = ports._listen
    monkeypatch.setattr(ports, "_listen", lambda *at: (failing(errno.EACCES) if at[1] else listen)(*at))
    with closing(bind(LOOPBACK, 50000, or_any=True)) as listening:
        assert listening.getsockname()[1]


async def test_a_hundred_callers_that_reset_leave_the_port_open(station):
    ann = station().host()
    for number in range(100):
        caller = socket.create_connection((LOOPBACK, ann.address.port))
        for _ in range(number % 5):
            await asyncio.sleep(0)
        reset(caller)
    assert await station().dial(ann).until("up") == [ann.key, False]


@pytest.mark.parametrize("number", [errno.EMFILE, errno.ECONNRESET, errno.ENETDOWN, errno.EINVAL])
async def test_no_error_in_accepting_closes_the_port(station, monkeypatch, number):
    accept, failures = socket.socket.accept, [failing(number)] * 2
    monkeypatch.setattr(accepting, "_REST_SECONDS", 0.01)
    monkeypatch.setattr(socket.socket, "accept", lambda sock: (failures.pop() if failures else accept)(sock))
    ann = station().host()
    await station().dial(ann).until("up")
    assert not failures
    assert ann.of("hindered") == [[sockets.OUT_OF_HANDLES]] * (number == errno.EMFILE)


@pytest.mark.parametrize("number", [errno.ECONNABORTED, errno.ENOTCONN, errno.EPROTO])
async def test_nobody_waits_for_a_caller_that_has_gone(station, monkeypatch, number):
    accept, failures = socket.socket.accept, [failing(number)] * 100
    monkeypatch.setattr(accepting, "_REST_SECONDS", 1000)
    monkeypatch.setattr(socket.socket, "accept", lambda sock: (failures.pop() if failures else accept)(sock))
    await station().dial(station().host()).until("up")
    assert not failures


async def test_a_lasting_error_is_not_spun_on(station, monkeypatch):
    tries = []
    monkeypatch.setattr(accepting, "_REST_SECONDS", 1000)
    monkeypatch.setattr(socket.socket, "accept", lambda sock: failing(errno.EMFILE)(tries.append(sock)))
    ann = station().host()
    with socket.create_connection((LOOPBACK, ann.address.port)):
        await ann.until("hindered")
        for _ in range(100):
            await asyncio.sleep(0)
    assert len(tries) == 1


async def test_calls_that_were_given_up_in_the_queue_cost_no_handshake():
    with closing(bind(LOOPBACK, 0, or_any=False)) as listening:
        for _ in range(100):
            with socket.create_connection(listening.getsockname()) as stale:
                stale.sendall(b"given up")
        with socket.create_connection(listening.getsockname()) as waiting:
            async with aclosing(callers(listening, failing(0))) as coming, asyncio.timeout(PATIENCE):
                with (await anext(coming)).sock as first:
                    assert first.getpeername() == waiting.getsockname()


async def test_an_accepted_link_does_not_wait_to_fill_a_packet(station):
    ann = station().host()
    await station().dial(ann).until("up")
    await ann.until("up")
    (link,) = ann.network._links.values()
    sock = link.frames.connection._transport.get_extra_info("socket")
    assert sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


async def test_the_ports_of_one_program_share_a_bound_on_strangers(station, monkeypatch):
    monkeypatch.setattr(strangers.Strangers, "_of_every_port", set())
    monkeypatch.setattr(strangers, "MOST_IN_A_PROGRAM", 4)
    quiet, *flooded = (station(secrets.token_bytes(16)).host() for _ in range(3))
    calls = [await call(one.address, LOOPBACK) for one in (quiet, *flooded * 5)]
    assert len(quiet.network._listener.strangers) == 1
    assert sum(len(one.network._listener.strangers) for one in flooded) == 3
    for answered in calls:
        answered.frames.abort()


async def test_a_connection_that_closed_with_bytes_to_send_can_still_be_aborted():
    loop, (near, far) = asyncio.get_running_loop(), socket.socketpair()
    with far:
        far.setblocking(False)
        transport, connection = await loop.create_connection(
            lambda: Connection(dialling_context()), sock=near
        )
        while not connection.queued:
            transport.write(bytes(1 << 18))
        transport.close()
        async with asyncio.timeout(PATIENCE):
            while await loop.sock_recv(far, 1 << 20):
                pass
        connection.abort()
        with pytest.raises((EOFError, ssl.SSLError)):
            await connection.secure()
