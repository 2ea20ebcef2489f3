"""The page's server, with callers that reset, crowd in or stop reading."""

import asyncio
import errno
import gzip
import socket
from contextlib import ExitStack

import pytest

from p2phearts.ui.page import assets, guards
from p2phearts.ui.page.connections import accepting
from tests.storage.obstacles import handles_left, with_limits
from tests.system.callers import reset
from tests.ui.page.test_server import SEATED, TOKEN, site

__all__ = ["site"]
pytestmark = pytest.mark.system

_HEAD = "HTTP/1.1\r\nHost: 127.0.0.1\r\n"
LAST_WORDS = [
    "",
    "GET /",
    f"GET / {_HEAD}\r\n",
    f"GET /api/views?token={TOKEN} {_HEAD}\r\n",
    f"POST /api/tap {_HEAD}Content-Length: 50\r\n\r\n{{",
    "\x16\x03\x01\r\n\r\n",
]


@pytest.fixture
async def faults():
    """What the loop would have printed."""
    found = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: found.append(context))
    return found


async def test_a_hundred_callers_that_reset_leave_no_mark(site, faults, capfd):
    for number in range(100):
        caller = socket.create_connection(("127.0.0.1", site.port))
        caller.sendall(LAST_WORDS[number % len(LAST_WORDS)].encode())
        # Some are gone before they are accepted, and some at each later step.
        for _ in range(number % 11):
            await asyncio.sleep(0)
        reset(caller)
    assert await site.post("tap", {"do": "x"}) == (200, None)
    assert (faults, capfd.readouterr()) == ([], ("", ""))


async def test_no_option_is_asked_of_a_connection_that_macos_may_refuse(site, faults, monkeypatch):
    def refuse(self, level, option, value):
        if option == socket.SO_KEEPALIVE:
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(socket.socket, "setsockopt", refuse)
    assert (await site.post("tap", {"do": "x"}), faults) == ((200, None), [])


class Counter(asyncio.Protocol):
    """It stands for the handler of every connection. `talk` is more than a caller's buffers will take."""

    def __init__(self, talk=b""):
        self.talk, self.made, self.open, self.most, self.changed = talk, 0, 0, 0, asyncio.Event()

    def connection_made(self, transport):
        self.made, self.open = self.made + 1, self.open + 1
        self.most = max(self.most, self.open)
        if self.talk:
            transport.write(self.talk)
            transport.close()
        self.changed.set()

    def connection_lost(self, exc):
        self.open -= 1
        self.changed.set()

    async def until(self, holds):
        async with asyncio.timeout(30):
            while not holds():
                self.changed.clear()
                await self.changed.wait()


async def test_a_crowd_that_comes_all_at_once_is_kept_to_the_limit(monkeypatch):
    monkeypatch.setattr(guards, "MOST_CONNECTIONS", 10)
    listening, counter = socket.create_server(("127.0.0.1", 0)), Counter()
    with ExitStack() as callers:
        async with accepting(listening, lambda: counter, pytest.fail):
            for _ in range(60):
                callers.enter_context(socket.create_connection(listening.getsockname()))
            await counter.until(lambda: (counter.made, counter.open) == (60, 10))
    assert counter.most <= 12


async def test_a_caller_that_has_stopped_reading_is_cut_off_at_the_end():
    listening, counter = socket.create_server(("127.0.0.1", 0)), Counter(bytes(2**24))
    with socket.create_connection(listening.getsockname()):
        async with accepting(listening, lambda: counter, pytest.fail):
            await counter.until(lambda: counter.made)
        await counter.until(lambda: not counter.open)


@with_limits
async def test_a_caller_waits_for_a_handle_and_the_player_is_told_once(faults, monkeypatch):
    monkeypatch.setattr("p2phearts.system.accepting._REST_SECONDS", 0)
    listening, counter, told = socket.create_server(("127.0.0.1", 0)), Counter(), asyncio.Queue()
    async with accepting(listening, lambda: counter, told.put_nowait), asyncio.timeout(30):
        with socket.create_connection(listening.getsockname()):
            with handles_left(0):
                assert "Too many files" in await told.get()
                for _ in range(20):
                    await asyncio.sleep(0)
            # Some systems drop the caller that could not be accepted.
            with socket.create_connection(listening.getsockname()):
                await counter.until(lambda: counter.made)
    assert (told.empty(), faults) == (True, [])


async def test_a_file_that_the_browser_has_is_not_sent_again(site):
    tag = (await site.http.get("/static/main.js")).headers["ETag"]
    assert (await site.http.get("/static/main.js", headers={"If-None-Match": tag})).status == 304
    assert (await site.http.get("/", headers={"If-None-Match": tag})).status == 200


@with_limits
async def test_the_page_needs_no_handle_once_it_has_been_read(site):
    await site.post("beat", {})
    await asyncio.to_thread(int)
    with handles_left(0):
        response = await site.http.get("/")
        assert (response.status, "Too many open files" in await response.text()) == (503, True)
    await (await site.http.get("/")).read()
    with handles_left(0):
        script = await (await site.http.get("/static/main.js")).read()
    assert script == (assets.STATIC / "main.js").read_bytes()


async def test_a_packed_body_is_not_unpacked(site):
    status, _ = await site.post("tap", gzip.compress(b'{"do": "x"}'), SEATED | {"Content-Encoding": "gzip"})
    assert (status, site.show.taps) == (400, [])
