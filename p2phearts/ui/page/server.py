"""The page's routes: whole views down as server-sent events, and taps up by POST.

GET  /, /watch, /static/…   the page
POST /api/enter             a key or a token, and perhaps a name, for a token
GET  /api/views?token=…     a view at each change, and a beat while there is none
POST /api/beat              the page is still there, or is about to be hidden
POST /api/tap               something that the person did
"""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Protocol, TypeVar

import msgspec
from aiohttp import web

from p2phearts.api.listings import Failure
from p2phearts.client.actions import Refusal
from p2phearts.client.clock import Clock

from . import guards
from .assets import Assets
from .connections import accepting
from .guards import Allowance, Denied
from .window import Json, Message, Stream, Tap, Window, told_of

T = TypeVar("T")

BEAT_SECONDS = 2.0
LONGEST_CODE = 12
_WRITE_SECONDS = 10.0
_IDLE_SECONDS = 20.0
"""A browser loads the page over six connections, and then needs two."""
_SHUT_OUT = "This browser's place was handed over or renewed, or was at another table. Scan the QR code."
_Short = Annotated[str, msgspec.Meta(max_length=200)]

# What a stranger sends must not put a traceback on the player's screen.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())
logging.getLogger("aiohttp").propagate = False


class Entering(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    key: _Short = ""
    """An invitation, or a short code."""
    token: _Short = ""
    name: _Short | None = None

    @property
    def is_guess(self) -> bool:
        """A long key is not one that people type, and cannot be guessed."""
        return 0 < sum(map(str.isalnum, self.key)) <= LONGEST_CODE


class _Beat(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    hidden: bool = False


class Door(Protocol):
    def enter(self, entering: Entering) -> Json | None:
        """A `token` and its window's `kind`, or else the `table` and `carrier` to ask for a name with.

        None if neither the key nor the token is good. Raises Refusal.
        """

    def window(self, token: str) -> Window | None: ...


@asynccontextmanager
async def serving(
    listening: socket.socket, door: Door, clock: Clock, hindered: Callable[[str], None] = lambda why: None
) -> AsyncIterator[None]:
    """`hindered` hears once if callers have to wait for a file handle."""
    routes = _Routes(door, clock)
    runner = web.AppRunner(
        routes.application(),
        access_log=None,
        shutdown_timeout=0.5,
        keepalive_timeout=_IDLE_SECONDS,
        # On macOS asking for it fails if the caller has reset, and aiohttp loses track of the connection.
        tcp_keepalive=False,
        # No page sends a packed body, and a small one may unpack to any size.
        auto_decompress=False,
    )
    await runner.setup()
    assert runner.server is not None
    async with accepting(listening, runner.server, hindered) as stop_accepting:
        try:
            yield
        finally:
            await stop_accepting()
            routes.end_streams()
            await runner.cleanup()


class _Routes:
    def __init__(self, door: Door, clock: Clock) -> None:
        self._door = door
        self._assets = Assets()
        self._streams: set[Stream] = set()
        slower = "That is too much at once. Wait a moment."
        self._callers = Allowance(clock, 40, 10, slower)
        self._people = Allowance(clock, 60, 30, slower)
        self._guesses = Allowance(
            clock, 5, 1 / 10, "Too many wrong codes. Wait ten seconds, or scan the QR code."
        )
        self._all_guesses = Allowance(
            clock, 30, 1 / 2, "Too many wrong codes have been tried. Scan the QR code."
        )

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._guard], client_max_size=guards.LARGEST_BODY)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/", self._assets.serve)
        app.router.add_get("/watch", self._assets.serve)
        app.router.add_get("/static/{name:.+}", self._assets.serve)
        app.router.add_get("/api/views", self._views, allow_head=False)
        app.router.add_post("/api/enter", self._enter)
        app.router.add_post("/api/beat", self._beat)
        app.router.add_post("/api/tap", self._tap)
        return app

    def end_streams(self) -> None:
        for stream in self._streams:
            stream.end()

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        try:
            guards.require_own_page(request)
            return await handler(request)
        except Denied as denied:
            return _reply({"why": str(denied)}, denied.status)
        except (Refusal, Failure) as refusal:
            return _reply({"why": str(refusal)}, 409)
        except web.HTTPException:
            raise
        except Exception as fault:  # No request may end the game for everyone else.
            return _reply({"why": told_of(fault)}, 500)

    async def _enter(self, request: web.Request) -> web.Response:
        self._callers.spend(request.remote)
        entering = await _body(request, Entering)
        limits = [(self._guesses, request.remote), (self._all_guesses, None)] if entering.is_guess else []
        for allowance, caller in limits:
            allowance.require(caller)
        if (reply := self._door.enter(entering)) is not None:
            return _reply(reply)
        for allowance, caller in limits:
            allowance.spend(caller)
        if entering.is_guess:
            raise Denied(401, "That is not the code. It is on the computer's screen, beside the QR code.")
        raise Denied(401, "That invitation is old, or for another table. Scan the QR code again.")

    async def _beat(self, request: web.Request) -> web.Response:
        beat = await _body(request, _Beat)
        self._window(request, _bearer(request)).heard(hidden=beat.hidden)
        return _reply({})

    async def _tap(self, request: web.Request) -> web.Response:
        # The token is judged once the body is here, since it may die while a slow one is on its way.
        tap = await _body(request, Tap)
        return _reply(await self._window(request, _bearer(request)).take(tap) or {})

    async def _views(self, request: web.Request) -> web.StreamResponse:
        window = self._window(request, request.query.get("token", ""))
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        with window.stream() as stream, suppress(ConnectionError, TimeoutError):
            self._streams.add(stream)
            try:
                await response.prepare(request)
                await _send_views(window, stream, response)
            finally:
                self._streams.discard(stream)
        return response

    def _window(self, request: web.Request, token: str) -> Window:
        if (window := self._door.window(token)) is None:
            self._callers.spend(request.remote)
            raise Denied(401, _SHUT_OUT)
        self._people.spend((window, request.remote))
        return window


async def _send_views(window: Window, stream: Stream, response: web.StreamResponse) -> None:
    sent = b""
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(BEAT_SECONDS):
                await stream.due.wait()
        if stream.cut:
            return
        is_last = stream.ended
        view = _view(window) if stream.due.is_set() else sent
        stream.due.clear()
        async with asyncio.timeout(_WRITE_SECONDS):
            await response.write(b"event: beat\ndata:\n\n" if view == sent else b"data: %b\n\n" % view)
        if is_last:
            return
        sent = view


def _view(window: Window) -> bytes:
    try:
        return msgspec.json.encode(window.view())
    except Exception as fault:  # A broken stream would look like a lost link, and be tried for ever.
        shown = Message("This cannot be shown", told_of(fault))
        return msgspec.json.encode({"kind": window.kind, "carrier": window.carrier, **shown.view()})


async def _body(request: web.Request, kind: type[T]) -> T:
    try:
        async with asyncio.timeout(guards.BODY_SECONDS):
            if (request.content_length or 0) > guards.LARGEST_BODY:
                raise web.HTTPRequestEntityTooLarge(guards.LARGEST_BODY, request.content_length or 0)
            return msgspec.json.decode(await request.read(), type=kind)
    except web.HTTPRequestEntityTooLarge:
        raise Denied(413, f"A request may have {guards.LARGEST_BODY // 1024} KiB at most.") from None
    except TimeoutError:
        raise Denied(408, "The request took too long to arrive.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, web.RequestPayloadError) as error:
        raise Denied(400, f"That request cannot be read: {str(error)[:120]}.") from None


def _bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _reply(content: Json, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(content), status=status, content_type="application/json")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(guards.HEADERS)
    response.headers["Cache-Control"] = "no-store" if request.path.startswith("/api/") else "no-cache"
