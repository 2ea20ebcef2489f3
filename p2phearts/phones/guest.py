"""One phone: its own peer and saved game, and a client of its own in a window."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NoReturn

from p2phearts.api import events as ev
from p2phearts.api.commands import Command, Unreadable
from p2phearts.api.listings import AskPassphrase, Failure, SearchNews
from p2phearts.api.openings import Join, RealGame, Rematch, Resume
from p2phearts.api.owners import Player
from p2phearts.api.settings import CHOICES, Settings
from p2phearts.client.manner import Manner
from p2phearts.client.services import Services
from p2phearts.coach import Coach
from p2phearts.crypto.signing import Signer
from p2phearts.library import Library
from p2phearts.library.saved import state_of
from p2phearts.live.tables import Tables
from p2phearts.school import School
from p2phearts.storage.rosters import Listed
from p2phearts.system.files import is_missing
from p2phearts.table import inputs
from p2phearts.tasks import race
from p2phearts.ui.page.visit import visit
from p2phearts.ui.page.window import Message, Window

from .hosting import Carried, removes

if TYPE_CHECKING:
    from .party import Party

_CHOICES = {choice.field: choice for choice in CHOICES}


class PagePreferences:
    """The settings of someone who has no file of their own."""

    is_named = True
    path = problem = ""

    def __init__(self, name: str, chosen: dict[str, str | bool], changed: Callable[[], object]) -> None:
        self.name = name
        self.chosen = _known(chosen)
        self._changed = changed

    @property
    def settings(self) -> Settings:
        chosen: dict[str, Any] = self.chosen
        return replace(Settings(), **chosen)

    @property
    def player(self) -> Player:
        return Player(self.name, "given")

    def change(self, **changes: Any) -> None:
        self.chosen = self.chosen | _known(changes)
        self._changed()


def _known(chosen: dict[str, Any]) -> dict[str, str | bool]:
    return {key: value for key, value in chosen.items() if key in _CHOICES and value in _CHOICES[key].values}


class Guest:
    """To its client it is the ways to a table, and the session at the present one."""

    bot = None

    def __init__(self, party: Party, listed: Listed) -> None:
        self.token = listed.token
        self.preferences = PagePreferences(listed.name, listed.settings, party.note_change)
        self.window = Window("phone", asyncio.get_running_loop(), self.tell_peer)
        self.seat: Carried | None = None
        self.gone = False
        """They have no seat to come back to. Their page still says why."""
        self.asked_for: str | None = None
        """The id of the latest rematch that they chose."""
        self._turned_away: asyncio.Queue[str] = asyncio.Queue()
        self._party = party
        self._game = listed.game
        self._tables = Tables(party.home, lambda: self.preferences.player, {"interface": party.interface})
        self._start: Callable[[], Carried] | None = None

    @property
    def name(self) -> str:
        return self.preferences.name

    @property
    def was_let_in(self) -> bool:
        return bool(self._game)

    @property
    def finished(self) -> str | None:
        """The id of their table, once its game is over."""
        scene = self.seat.scene if self.seat else None
        return scene.table.id if scene and scene.table and scene.over else None

    @property
    def listed(self) -> Listed:
        return Listed(self.name, self.token, self._game, self.preferences.chosen)

    async def run(self) -> None:
        file = self._party.home.games / self._game
        way = Resume(str(file)) if self._game and not is_missing(file) else Join(None)
        services = Services(
            self,
            Library(self._party.home),
            self.preferences,
            Coach(),
            School(None, lambda: self.preferences.name, think=self._party.ration.think),
        )
        self.tell_peer()
        try:
            _, last = await race(visit(self.window, services, way, Manner()), self._being_turned_away())
            title, why = "Thank you for playing" if last.over else "You have left the table", ""
            if last.scene.adjourned:
                title = "The game is adjourned"
        except Failure as failure:
            title, why = "You are not at the table", str(failure)
        self.gone = state_of(self._party.home.games / self._game) != "unfinished"
        if why and not self.gone:
            self._party.notice(f"{self.name}'s phone has stopped. {why} Resuming the game brings it back.")
        kept = (
            "" if self.gone else "Your seat is kept. This page comes back when the computer resumes the game."
        )
        self.window.put(Message(title, f"{why} {kept}".strip(), again=self.gone))
        self._party.note_change()

    def turn_away(self, why: str) -> None:
        """Unless they have been let in. One who waits to give the passphrase has no knock to deny."""
        if not self.was_let_in:
            self._turned_away.put_nowait(why)

    def tell_peer(self) -> None:
        """Who carries it, and whether its phone is asleep."""
        self.window.carrier = self._party.person.name
        if self.seat:
            self.seat.session.table.take(inputs.Carried(self._party.person, self.window.asleep))

    def session(self, way: RealGame, ask_passphrase: AskPassphrase) -> Guest:
        def start() -> Carried:
            if isinstance(way, Join):
                return self._knock(ask_passphrase)
            return Carried(self._tables.session(way, ask_passphrase), self._party.stand_in)

        self._start = start
        if isinstance(way, Rematch) and self.seat and self.seat.scene.over:
            self.asked_for = self.seat.scene.over.rematch
            self._party.note_change()
        return self

    def nearby(self) -> AsyncGenerator[SearchNews, None]:
        return self._party.nearby()

    async def events(self) -> AsyncGenerator[ev.Event, None]:
        assert self._start is not None
        self._sit(self._start())
        followed = None
        try:
            # A knock may end in being given the host's peer in place of this one.
            while (seat := self.seat) and seat is not followed:
                followed = seat
                async with aclosing(seat.relay.events()) as events:
                    async for event in events:
                        if seat is self.seat:
                            yield event
        finally:
            if self.seat:
                await self.seat.relay.close()

    def send(self, command: Command) -> None:
        if removes(command, self._party.person.name):
            command = Unreadable("You play through their computer, so removing them would stop you too.")
        if self.seat:
            self.seat.send(command)

    def stop(self) -> None:
        if self.seat:
            self.seat.session.stop()

    async def _being_turned_away(self) -> NoReturn:
        raise Failure(await self._turned_away.get())

    def _knock(self, ask_passphrase: AskPassphrase) -> Carried:
        seed = secrets.token_bytes(32)
        self._party.expect(Signer(seed).key, self._inherit)
        return Carried(self._tables.enter(seed, *self._party.way_in, ask_passphrase), self._party.stand_in)

    def _inherit(self, tables: Tables, seat: Carried) -> None:
        knocking, self._tables = self.seat, tables
        self._sit(seat)
        seat.give_to_phone()
        if knocking:
            knocking.relay.tell(None)

    def _sit(self, seat: Carried) -> None:
        self.seat, seat.on_event = seat, self._hear
        self.tell_peer()

    def _hear(self, event: ev.Event) -> None:
        before = self.listed
        if isinstance(event, ev.Table) and self.seat and (opened := self.seat.session.table.opened):
            self._game = opened.file.path.name
        if isinstance(event, ev.Gathering) and event.you:
            self.preferences.name = event.you
        if self.listed != before or isinstance(event, ev.Dealt):
            self._party.note_change()
