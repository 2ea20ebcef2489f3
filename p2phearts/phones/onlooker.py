"""The shared screen's session. It is built from what anyone at the table may know, and has no peer."""

import asyncio
from collections.abc import AsyncGenerator, Iterator

from p2phearts.api import events as ev
from p2phearts.api.commands import Command
from p2phearts.api.scene import Scene

_PLAY = ev.Played | ev.Trick | ev.Scored | ev.Voided | ev.Cheated | ev.Waiting
_RETELLING = ev.CaughtUp | ev.Unchecked | ev.Checking
_COMPANY = ev.Away | ev.Back | ev.Asleep | ev.Offline | ev.Online | ev.Removed | ev.Line | ev.Adjourned


def in_public(event: ev.Event) -> ev.Event | None:
    """Only the kinds and fields named here pass, so one that is added later is private until it is named."""
    match event:
        case ev.Seated(_, dealer, seats):
            return ev.Seated(None, dealer, seats)
        case ev.Dealt(hand, direction, totals, _, shooter):
            return ev.Dealt(hand, direction, totals, None, shooter)
        case ev.Gathering(watchers, ready):
            return ev.Gathering(watchers, ready)
        case ev.Over(totals, winners):
            return ev.Over(totals, winners, record="")
        case _:
            is_public = isinstance(event, ev.Table | ev.Said | ev.Phones | _PLAY | _RETELLING | _COMPANY)
            return event if is_public else None


def retold(scene: Scene) -> Iterator[ev.Event]:
    """Events that lead to the scene, as far as it is public."""
    yield from filter(None, (scene.table, scene.seated, scene.gathering, scene.phones))
    if game := scene.game:
        yield ev.Dealt(game.number, game.direction, game.totals, None, game.shooter)
        yield from (ev.Played(game.number, *play) for play in (scene.hand.plays if scene.hand else ()))
    yield from filter(None, (scene.scored, scene.waiting, scene.over))
    yield from map(ev.Away, sorted(scene.away))
    yield ev.Asleep(tuple(sorted(scene.asleep)))
    if scene.line:
        yield ev.Line(scene.line)
    if scene.offline:
        yield ev.Offline()
    if not scene.in_lobby:
        yield (ev.CaughtUp if scene.checking is None else ev.Unchecked)(scene.sheet, scene.moons)
    if scene.checking is not None:
        yield ev.Checking(scene.checking)


class Onlooker:
    """It never ends, so a game's result stays up until there is another table to show."""

    bot = None

    def __init__(self, scene: Scene) -> None:
        self._told: asyncio.Queue[ev.Event] = asyncio.Queue()
        for event in retold(scene):
            self.hear(event)

    def hear(self, event: ev.Event) -> None:
        if public := in_public(event):
            self._told.put_nowait(public)

    async def events(self) -> AsyncGenerator[ev.Event, None]:
        while True:
            yield await self._told.get()

    def send(self, command: Command) -> None:
        """Nothing that a shared screen does reaches the table."""

    def stop(self) -> None:
        """There is no seat to keep."""
