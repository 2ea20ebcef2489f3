"""The phones and shared screens of one table and its rematches, and the server that they come through."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.listings import Failure, NearbyTable
from p2phearts.library.saved import saved_games
from p2phearts.live.tables import Tables
from p2phearts.net.errors import NetworkError
from p2phearts.net.interfaces import PHONES_PORT, interfaces
from p2phearts.net.listener import bind
from p2phearts.storage import rosters
from p2phearts.storage.errors import Damaged, StorageError
from p2phearts.storage.rosters import Listed, Roster
from p2phearts.table import inputs
from p2phearts.tasks import Tasks
from p2phearts.ui.page.server import serving
from p2phearts.ui.page.window import Message
from p2phearts.wire.saved import Contact
from p2phearts.wire.sittings import Person

from .door import Door
from .guest import Guest
from .hosting import Carried
from .invitations import new_invitation, spaced
from .screen import SharedScreen

if TYPE_CHECKING:
    from .carrier import Carrier, OwnSession

_LOOK_SECONDS = 3.0
_FINISHING_SECONDS = 3.0
"""How long the guests' peers get to write their records, once the computer's own has its result."""
LINGERING_SECONDS = 30.0
"""How long a script's program stays after the game, once no phone is awake."""


class Party:
    def __init__(self, carrier: Carrier, own: OwnSession) -> None:
        """Starts serving. Raises Failure."""
        self.home = carrier.tables.home.phones
        self.interface = own.opened.setup.options.interface
        self._carrier = carrier
        self._own = own
        self._tasks = Tasks(carrier.fail)
        self._changed = asyncio.Event()
        self._closing = asyncio.Event()
        self._stopped = asyncio.Event()
        self._at = 0
        """Which of the computer's addresses the invitation names."""
        self._heirs: dict[bytes, Callable[[Tables, Carried], None]] = {}
        self._kept: tuple[Path, Roster] | None = None
        try:
            roster = self._remembered()
            wanted = carrier.port or (roster.port if roster else PHONES_PORT)
            listening = bind(self.interface, wanted, or_any=True)
        except (StorageError, NetworkError) as error:
            raise Failure(f"Phones cannot be served. {error}") from error
        self._port: int = listening.getsockname()[1]
        self._hosts = roster.hosts if roster else own.kept is not None
        self._screen = SharedScreen(self.home, self._tasks, lambda: self.door.guests)
        self.door = Door(roster, self._screen.window, self._admit, self._greeting, self.note_change)
        self._serving = asyncio.create_task(self._serve(listening))
        if self._port != wanted and (carrier.port or roster):
            own.tell(ev.Notice(f"Port {wanted} is in use, so the phones' page is on port {self._port}."))
        if own.kept:
            own.kept.seat.session.table.on_inherited = self._inherit
        for listed in roster.guests if roster else ():
            self._seat(listed)
        self._screen.show(own.scene)
        self.note_change()

    @property
    def person(self) -> Person:
        """Whom the guests name as their carrier."""
        return Person(self._own.opened.key, self._own.scene.gathering.you or self._own.opened.setup.name)

    @property
    def way_in(self) -> tuple[bytes, Contact]:
        return self._own.opened.way_in

    @property
    def stood_in_for(self) -> list[Carried]:
        seats = [self._own.kept.seat if self._own.kept else None, *(guest.seat for guest in self.door.guests)]
        return [seat for seat in dict.fromkeys(seats) if seat and seat.relay.running] if self._hosts else []

    def nearby(self) -> AsyncGenerator[tuple[NearbyTable, ...], None]:
        return self._carrier.nearby()

    def follow(self, own: OwnSession) -> None:
        """The computer has gone on to the rematch."""
        self._own = own
        self._tell_guests()
        self.note_change()

    def hear(self, event: ev.Event) -> None:
        """Each event that the computer's own player is told."""
        self._screen.hear(event, self._own.scene)
        if isinstance(event, ev.Gathering):
            self._tell_guests()

    def stand_in(self, event: ev.Event) -> None:
        if self._hosts:
            self._own.stand_in(event)

    def take(self, command: cmd.Invite | cmd.HandOver) -> None:
        """Raises Failure."""
        if isinstance(command, cmd.HandOver):
            guest, way = self.door.hand_over(command.name)
            self._own.tell(ev.Handover(guest.name, f"http://{self._address}/#{way.key}", spaced(way.code)))
            self.note_change()
            return
        if command.how == "renew":
            self.door.renew()
        self._at += command.how == "next"
        self.announce()

    def announce(self) -> None:
        self._own.tell(self._invitation)
        self.note_change()

    def expect(self, key: bytes, inherit: Callable[[Tables, Carried], None]) -> None:
        """A phone is about to knock with this key. If it is the first to be let in, it gets the kept seat."""
        if (kept := self._own.kept) and kept.seat.kept:
            self._heirs[key] = inherit
            kept.seat.session.table.take(inputs.Carried(self.person, asleep=False))
            kept.seat.session.table.take(inputs.Heir(key))

    def note_change(self) -> None:
        self._changed.set()
        if self._closing.is_set():
            return
        guests, handing = self.door.guests, self.door.handing
        names = tuple(guest.name for guest in guests if guest.was_let_in)
        carrying = ev.Carrying(names, len(interfaces(self.interface)), handing.name if handing else None)
        if self._own.scene.carrying not in (None, carrying):
            self._own.tell(carrying)
        listed = tuple(guest.listed for guest in guests)
        self._keep(Roster(self._port, self.door.seats, self.door.screens, self._hosts, listed))

    async def goes_on(self) -> bool:
        """After a game: whether a phone asks for the rematch, before all of them have gone or dozed off."""
        loop = asyncio.get_running_loop()
        awake_at = loop.time()
        while (guests := self.door.guests) and not self._closing.is_set():
            if any(guest.wants_rematch for guest in guests):
                return True
            if not all(guest.window.asleep for guest in guests):
                awake_at = loop.time()
            elif loop.time() - awake_at >= LINGERING_SECONDS:
                break
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _LOOK_SECONDS)
        return False

    async def close(self) -> None:
        own = self._own
        seats = (guest.seat for guest in self.door.guests if guest.seat and not guest.wants_rematch)
        finishing = [running for seat in seats if (running := seat.relay.running)]
        try:
            if finishing and (own.scene.over or own.scene.adjourned):
                await asyncio.wait(finishing, timeout=_FINISHING_SECONDS)
        finally:
            await self._stop(resumable=own.opened.file.path.exists() and not own.scene.over)

    async def _stop(self, *, resumable: bool) -> None:
        self._closing.set()
        self._changed.set()
        try:
            await self._tasks.close()
        finally:
            last = Message("The table has closed", "Scan the QR code to join the next one.")
            if resumable:
                last = Message("The game has stopped", "It comes back here when the computer resumes it.")
            elif self._kept:
                rosters.forget(self._kept[0])
            for window in (self._screen.window, *(guest.window for guest in self.door.guests)):
                window.put(last)
            self._stopped.set()
            await self._serving

    @property
    def _roster_file(self) -> Path:
        return self._carrier.tables.home.roster_of(self._own.opened.file.path)

    @property
    def _address(self) -> str:
        found = interfaces(self.interface)
        return f"{found[self._at % len(found)].ip if found else self.interface or '127.0.0.1'}:{self._port}"

    @property
    def _invitation(self) -> ev.Phones:
        address, seats, screens = self._address, self.door.seats, self.door.screens
        url, watch_url = f"http://{address}/#{seats.key}", f"http://{address}/watch#{screens.key}"
        return ev.Phones(url, watch_url, address, spaced(seats.code), spaced(screens.code))

    def _remembered(self) -> Roster | None:
        """A damaged roster costs the tokens, but not the seats. Raises StorageError."""
        try:
            return rosters.load(self._roster_file)
        except Damaged as error:
            self._own.tell(ev.Notice(f"{error} Hand each phone its seat again."))
        table = self._own.opened.setup.identity.table.hex()
        games = [game for game in saved_games(self.home) if (game.id, game.state) == (table, "unfinished")]
        guests = tuple(Listed(game.you, "", Path(game.file).name) for game in games[: rosters.MOST_GUESTS])
        return Roster(PHONES_PORT, new_invitation(), new_invitation(), False, guests)

    async def _serve(self, listening: socket.socket) -> None:
        async with serving(listening, self.door, asyncio.get_running_loop()):
            while not self._stopped.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopped.wait(), _LOOK_SECONDS)
                if self._own.scene.phones not in (None, self._invitation) and not self._closing.is_set():
                    self.announce()

    def _greeting(self) -> tuple[str, str]:
        """The table's name, and the carrier's. Raises Failure while nobody can come."""
        scene = self._own.scene
        if scene.table is None or scene.over or self._closing.is_set():
            raise Failure("The computer is between games. Try again in a moment.")
        return scene.table.name, self.person.name

    def _admit(self, name: str, token: str) -> None:
        self._seat(Listed(name, token))
        self.note_change()

    def _seat(self, listed: Listed) -> None:
        guest = Guest(self, listed)
        self.door.add(guest)
        self._tasks.start(guest.run())

    def _inherit(self, key: bytes) -> None:
        if kept := self._own.kept:
            self._heirs.pop(key)(kept.tables, kept.seat)
            self._heirs.clear()

    def _tell_guests(self) -> None:
        for guest in self.door.guests:
            guest.tell_peer()

    def _keep(self, roster: Roster) -> None:
        before, self._kept = self._kept, (self._roster_file, roster)
        if before == self._kept:
            return
        try:
            rosters.keep(*self._kept)
        except StorageError as error:
            self._own.tell(ev.Notice(f"{error} Resuming this game may not bring its phones back."))
        if before and before[0] != self._roster_file:
            rosters.forget(before[0])
