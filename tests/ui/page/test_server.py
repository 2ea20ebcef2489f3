"""The page's routes, against a door with one window, on loopback."""

import asyncio
import json
import socket
from types import SimpleNamespace

import aiohttp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.ui.page import guards
from p2phearts.ui.page.assets import STATIC
from p2phearts.ui.page.guards import Allowance, Denied, to_drop
from p2phearts.ui.page.server import serving
from p2phearts.ui.page.window import DOZES_AFTER, MOST_STREAMS, Message, Window
from tests.client.clock import SteppedClock

TOKEN, KEY, CODE = "t" * 22, "k" * 22, "ABC234"
SEATED = {"Authorization": f"Bearer {TOKEN}"}


class Counting:
    def __init__(self):
        self.taps, self.wakes = [], 0

    def view(self):
        return {"stage": "counting", "taps": len(self.taps)}

    async def take(self, tap):
        self.taps.append(tap)

    def wake(self):
        self.wakes += 1


class OneWindow:
    def __init__(self, window):
        self._window = window

    def enter(self, entering):
        return {"token": TOKEN} if entering.key in (KEY, CODE) else None

    def window(self, token):
        return self._window if token == TOKEN else None


@pytest.fixture
async def site():
    clock, show = SteppedClock(now=100), Counting()
    window = Window("phone", clock)
    window.put(show)
    listening = socket.create_server(("127.0.0.1", 0))
    port = listening.getsockname()[1]
    async with (
        serving(listening, OneWindow(window), clock),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http,
    ):

        async def post(route, body, headers=SEATED):
            data = json.dumps(body) if isinstance(body, dict) else body
            async with http.post(f"/api/{route}", data=data, headers=headers) as response:
                return response.status, (await response.json()).get("why")

        yield SimpleNamespace(http=http, post=post, port=port, clock=clock, show=show, window=window)


async def next_view(response):
    async for line in response.content:
        if line.startswith(b"data: {"):
            return json.loads(line.removeprefix(b"data: "))
    return None


async def test_the_page_comes_with_a_policy_that_allows_only_itself(site):
    for path in ("/", "/watch"):
        response = await site.http.get(path)
        assert await response.read() == (STATIC / "index.html").read_bytes()
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert "Access-Control-Allow-Origin" not in response.headers
    assert (await site.http.get("/static/main.js")).content_type == "text/javascript"


@pytest.mark.parametrize("name", ["..%2Fserver.py", "%2Fetc%2Fpasswd", "view.d.ts", "table", "nothing.js"])
async def test_only_the_pages_own_files_are_served(site, name):
    assert (await site.http.get(f"/static/{name}")).status == 404


@pytest.mark.parametrize(
    "host", ["rebound.example", "rebound.example:47475", "127.0.0.1.example", "10.9.9.9"]
)
async def test_a_name_that_another_site_points_here_gets_nothing(site, host):
    for path in ("/", f"/api/views?token={TOKEN}"):
        assert (await site.http.get(path, headers={"Host": host})).status == 421
    assert (await site.post("tap", {"do": "x"}, SEATED | {"Host": host}))[0] == 421
    assert site.show.taps == []


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1", "http://127.0.0.1:1"])
async def test_another_origin_cannot_act_or_look_even_with_the_token(site, origin):
    assert (await site.post("tap", {"do": "x"}, SEATED | {"Origin": origin}))[0] == 403
    assert (await site.http.get(f"/api/views?token={TOKEN}", headers={"Origin": origin})).status == 403
    assert site.show.taps == []
    own = SEATED | {"Origin": f"http://127.0.0.1:{site.port}"}
    assert await site.post("tap", {"do": "x"}, own) == (200, None)


@pytest.mark.parametrize("token", ["", "wrong", KEY, TOKEN + "x", "%C3%A9"])
async def test_a_wrong_token_neither_sees_nor_acts(site, token):
    assert (await site.http.get(f"/api/views?token={token}")).status == 401
    for route in ("tap", "beat"):
        status, why = await site.post(route, {"do": "x"} if route == "tap" else {}, {"Authorization": token})
        assert (status, "Scan the QR code" in why) == (401, True)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b'{"do": "\xff"}',
        b'{"do": "\\ud800"}',
        b"[" * 8000,
        b'{"do": 1}',
        b'{"do": "x", "seat": 2}',
        b'{"do": "x", "question": "1"}',
        b'{"do": "x", "cards": [1]}',
        b'{"do": "x", "fields": {"to": []}}',
    ],
)
async def test_a_malformed_body_is_refused_with_its_cause(site, body):
    status, why = await site.post("tap", body)
    assert (status, why.startswith("That request cannot be read: "), site.show.taps) == (400, True, [])


async def test_an_oversized_body_is_refused_whether_or_not_it_says_its_size(site):
    async def chunks():
        for _ in range(3):
            yield b" " * guards.LARGEST_BODY

    for body in ({"do": "say", "text": "x" * guards.LARGEST_BODY}, chunks()):
        assert await site.post("tap", body) == (413, "A request may have 8 KiB at most.")


async def test_a_body_that_is_only_promised_is_not_waited_for(site):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(b"POST /api/tap HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 999999999\r\n\r\n")
    assert b" 413 " in await reader.readline()
    writer.close()


async def test_what_is_not_http_leaves_no_mark_on_the_terminal(site, capfd):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(b"\x16\x03\x01 nonsense\r\n\r\n")
    assert b" 400 " in await reader.read()
    writer.close()
    assert capfd.readouterr() == ("", "")


async def test_a_tap_that_is_sent_twice_is_taken_once(site):
    assert await site.post("tap", {"do": "say", "id": "a"}) == (200, None)
    assert await site.post("tap", {"do": "say", "id": "a"}) == (409, "That tap has been taken already.")
    assert len(site.show.taps) == 1


async def test_too_fast_a_rate_is_refused_until_it_slows(site):
    statuses = [(await site.post("tap", {"do": "x"}))[0] for _ in range(70)]
    assert statuses == sorted(statuses)
    assert (statuses.count(200), statuses[-1]) == (len(site.show.taps), 429)
    site.clock.advance(1)
    assert await site.post("tap", {"do": "x"}) == (200, None)


async def test_guessing_codes_stops_the_codes_but_not_the_qr_code_or_a_seat(site):
    assert [(await site.post("enter", {"key": "ZZZ ZZZ"}))[0] for _ in range(6)] == [401] * 5 + [429]
    assert (await site.post("enter", {"key": CODE}))[0] == 429
    assert (await site.post("enter", {"key": "Z - - Z - - Z - - Z - - Z - - Z"}))[0] == 429
    assert await site.post("enter", {"key": KEY}) == (200, None)
    assert await site.post("tap", {"do": "x"}) == (200, None)
    site.clock.advance(10)
    assert await site.post("enter", {"key": CODE}) == (200, None)


async def test_a_stream_begins_with_the_present_and_follows_each_change(site):
    response = await site.http.get(f"/api/views?token={TOKEN}")
    assert (await next_view(response))["taps"] == 0
    assert site.show.wakes == 1
    site.window.put(Message("Done"))
    assert (await next_view(response))["title"] == "Done"


async def test_a_browser_that_is_shut_out_gets_no_further_view(site):
    response = await site.http.get(f"/api/views?token={TOKEN}")
    await next_view(response)
    site.window.shut_out()
    site.window.put(Message("For the new browser"))
    assert await next_view(response) is None


async def test_the_oldest_stream_gives_way(site):
    responses = [await site.http.get(f"/api/views?token={TOKEN}") for _ in range(MOST_STREAMS + 1)]
    assert (await responses[0].read()).startswith(b"data: ")
    site.window.put(Message("Later"))
    for response in responses[1:]:
        while (await next_view(response))["stage"] != "message":
            pass


async def test_a_phone_is_asleep_once_it_is_hidden_or_silent(site):
    await site.post("beat", {})
    site.clock.advance(DOZES_AFTER - 1)
    assert not site.window.asleep
    site.clock.advance(1)
    assert site.window.asleep
    await site.post("tap", {"do": "x"})
    assert not site.window.asleep
    await site.post("beat", {"hidden": True})
    assert site.window.asleep


async def test_idle_connections_cannot_keep_a_phone_out(site):
    idle = [await asyncio.open_connection("127.0.0.1", site.port) for _ in range(guards.MOST_CONNECTIONS + 9)]
    assert await site.post("tap", {"do": "x"}) == (200, None)
    with pytest.raises((ConnectionError, asyncio.IncompleteReadError)):
        await idle[0][0].readexactly(1)
    for _, writer in idle:
        writer.close()


def test_whoever_has_the_most_connections_loses_their_oldest():
    phone, pest = [("phone", "the phone's")], [("pest", number) for number in range(guards.MOST_CONNECTIONS)]
    assert to_drop(pest) is None
    assert to_drop(phone + pest) == 0


@given(st.lists(st.floats(0, 3), max_size=60))
def test_an_allowance_never_gives_more_than_its_burst_and_its_rate(pauses):
    clock, given_at = SteppedClock(now=50), []
    allowance = Allowance(clock, 5, 0.5, "No.")
    for pause in pauses:
        clock.advance(pause)
        try:
            allowance.spend("one")
            given_at.append(clock.now)
        except Denied:
            assert len(given_at) >= 5
    for first, start in enumerate(given_at):
        for last, end in enumerate(given_at[first:], first):
            assert last - first + 1 <= 5 + (end - start) * 0.5 + 1e-6


def test_the_whole_page_is_small_and_names_no_other_site():
    files = [path for path in STATIC.rglob("*") if path.suffix in (".html", ".js", ".css", ".svg")]
    assert sum(path.stat().st_size for path in files) < 250_000
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    assert "://" not in text.replace("http://www.w3.org/2000/svg", "")


async def test_a_fault_in_a_tap_or_a_view_is_named_on_that_page_and_ends_nothing(site, capfd):
    site.show.taps = None
    assert await site.post("tap", {"do": "deal"}) == (
        500,
        "That met a fault in p2phearts (AttributeError). The game goes on.",
    )
    async with site.http.get(f"/api/views?token={TOKEN}") as response:
        assert "(TypeError)" in (await next_view(response))["text"]
        site.show.taps = []
        site.window.redraw()
        assert (await next_view(response))["stage"] == "counting"
    assert capfd.readouterr().err == ""
