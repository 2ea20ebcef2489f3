"""A gallery of the felt and the shared screen: scripted tables under a real client, window and server."""

import asyncio
import socket
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field, replace

from p2phearts.api import events as ev
from p2phearts.api.openings import Host
from p2phearts.client.actions import Local
from p2phearts.client.manner import Manner
from p2phearts.engine import PRESETS, Game
from p2phearts.ui.page.server import serving
from p2phearts.ui.page.visit import SHARED_SCREEN, Visit
from p2phearts.ui.page.window import Message, Window
from tests.client.clock import SteppedClock, idle
from tests.client.rig import visiting
from tests.client.script import HANDS, PHONES, TABLE, WITH_PHONES, Script, shuffled
from tests.engine.positions import cards
from tests.page.background import loop_in_a_thread

RULES = replace(TABLE.rules, to=100)
TOTALS = (34, 58, 12, 80)
AWKWARD = ("Ann", "W" * 24, "<script>alert(1)</script>"[:24], "عبد الرحمن بن محمد")
SHOOTING = (
    cards("AC KC QC AD KD QD AS KS QS AH KH QH JH"),
    cards("2C 3C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H 4H"),
    cards("6C 7C 8C 5D 6D 7D 8D 5S 6S 7S 5H 6H 7H"),
    cards("9C TC JC 9D TD JD 8S 9S TS JS 8H 9H TH"),
)


@dataclass(frozen=True)
class Picture:
    events: list
    """Shown at once."""
    then: list = field(default_factory=list)
    """Shown up to the first long pause, so that a finished trick is still on the table."""
    kind: str = "phone"
    settings: dict = field(default_factory=dict)


def company(you=0, names=None, rules=RULES):
    seats = WITH_PHONES.seats
    if names:
        seats = tuple(replace(sitter, name=name) for sitter, name in zip(seats, names, strict=True))
    return [replace(TABLE, hints=True, rules=rules), replace(WITH_PHONES, you=you, seats=seats)]


def passing(you=0):
    rules = PRESETS["there"]
    dealt = ev.Dealt(1, Game(rules).direction, TOTALS, None if you is None else HANDS[0])
    asked = [ev.Ask("pass", cards=HANDS[0])] * (you is not None)
    return [*company(you, rules=rules), dealt, ev.Waiting("pass", (0, 1, 2)), *asked]


def playing(count, you=0, names=None, hands=None):
    """The events of so many cards, and the script that goes on from there."""
    script = Script(hands or shuffled(5), Game(RULES, 3, TOTALS))
    held = None if you is None else script.held[you]
    events = [*company(you, names), replace(script.dealt, cards=held)]
    for _ in range(count):
        events += script.play(script.legal[-1])
    return [*events, *[ev.Waiting("play", (script.hand.turn,))] * (not script.hand.done)], script


def _on_turn(**options):
    events, script = playing(24, **options)
    return [*events, *script.others()]


def _queen(**options):
    _, whole = playing(52)
    number = next(at for at, trick in enumerate(whole.hand.tricks) if cards("QS")[0] in trick.cards)
    events, script = playing(4 * number + 3, **options)
    return events, script.play(script.legal[-1])


def _scored(hands=None, last=TOTALS, **options):
    events, script = playing(52, you=None, hands=hands, **options)
    earlier = ev.CaughtUp(((8, 5, 0, 13), (26, 0, 26, 26), *((0, 13, 4, 9),) * 5), ((2, 1),))
    scored = script.scored()
    totals = tuple(map(sum, zip(last, scored.points, strict=True)))
    return [*events, earlier, PHONES, replace(scored, totals=totals), ev.Waiting("deal", (0,))]


def pictures():
    received = [
        *passing()[:3],
        ev.Received(1, cards("QS KH AH"), cards("AS 2H KD")),
        ev.Waiting("play", (1,)),
    ]
    troubled = [ev.Asleep((2,)), ev.Away(1), ev.Gathering(watchers=("Dot",)), ev.Checking(40)]
    said = ev.Said("Carla", "Who has the queen? It is certainly not me.")
    lobby = [TABLE, ev.Seated(None, 0, (*WITH_PHONES.seats[:2], None, None)), PHONES]
    first, script = playing(0, hands=HANDS)
    watched = [*playing(27, you=None)[0], PHONES, said]
    return {
        "pass": Picture(passing()),
        "received": Picture(received),
        "first turn": Picture([*first, *script.others()]),
        "turn": Picture(_on_turn(), settings={"tracker": True, "colours": "four"}),
        "queen": Picture(*_queen()),
        "awkward": Picture([*playing(42, names=AWKWARD)[0], *troubled]),
        "watching": Picture(playing(30, you=None)[0], settings={"scores": False}),
        "moon": Picture([*playing(52, hands=SHOOTING)[0], ev.Ask("moon")]),
        "screen lobby": Picture(lobby, kind="screen"),
        "screen pass": Picture(passing(None), kind="screen"),
        "screen hand": Picture(watched, kind="screen"),
        "screen awkward": Picture(*_queen(you=None, names=AWKWARD), kind="screen"),
        "screen sheet": Picture([*_scored(last=(34, 58, 12, 60)), said], kind="screen"),
        "screen result": Picture(_scored(SHOOTING), kind="screen"),
    }


async def hang(stack, window, picture):
    """Puts the picture in the window until the stack closes, and returns its visitor."""
    manner = SHARED_SCREEN if picture.kind == "screen" else Manner()
    visitor = await stack.enter_async_context(visiting(manner=manner, **picture.settings))
    visit = Visit(window, visitor.client, visitor.services, Host(RULES), manner)
    await visitor.tell(*picture.events)
    visitor.act(Local.SKIP)
    await visitor.tell(*picture.then)
    visitor.clock.advance(0.6)
    await idle()
    window.kind = picture.kind
    window.put(visit)
    return visitor


class Gallery:
    """Its server runs on another thread, since Playwright has this one's event loop."""

    def __init__(self, loop, url):
        self.url = url
        self.pane = Window("phone", SteppedClock())
        self.visitor = None
        self.visits = AsyncExitStack()
        self._loop = loop

    def enter(self, entering):
        return {"token": "gallery", "kind": self.pane.kind}

    def window(self, token):
        return self.pane

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    def show(self, picture):
        """Returns the view that the page is sent."""

        async def show():
            await self.visits.aclose()
            self.visitor = await hang(self.visits, self.pane, picture)
            return self.pane.view()

        return self.run(show())

    def blank(self):
        self._loop.call_soon_threadsafe(self.pane.put, Message("Between pictures"))

    def tell(self, *events):
        async def tell():
            await self.visitor.tell(*events)
            self.visitor.act(Local.SKIP)

        self.run(tell())


@contextmanager
def gallery(address):
    stack, listening = AsyncExitStack(), socket.create_server((address, 0))
    with loop_in_a_thread() as loop:
        room = Gallery(loop, f"http://{address}:{listening.getsockname()[1]}/#gallery")
        try:
            room.run(stack.enter_async_context(serving(listening, room, loop)))
            yield room
        finally:
            room.run(room.visits.aclose())
            room.run(stack.aclose())
