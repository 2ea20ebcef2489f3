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
from p2phearts.api.listings import Failure, SearchNews
from p2phearts.library.saved import saved_games, state_of
from p2phearts.live.tables import Tables
from p2phearts.net.errors import NetworkError
from p2phearts.net.interfaces import PHONES_PORT, in_use, to_tell
from p2phearts.net.ports import bind
from p2phearts.storage import rosters
from p2phearts.storage.errors import Damaged, StorageError
from p2phearts.storage.rosters import Listed, Roster
from p2phearts.table import inputs
from p2phearts.tasks import Tasks
from p2phearts.ui.page.server import serving
from p2phearts.ui.page.window import Message, Window
from p2phearts.wire.saved import Contact
from p2phearts.wire.sittings import Person

from .clerk import Clerk
from .door import Door
from .guest import Guest
from .hosting import Carried, removes
from .invitations import new_invitation, spaced
from .ration import Ration
from .screen import SharedScreen

if TYPE_CHECKING:
    from .carrier import Carrier, OwnSession

_LOOK_SECONDS = 3.0
_ADDRESS_SECONDS = 1.0
_FINISHING_SECONDS = 3.0
"""How long the guests' peers get to write their records, once the computer's own has its result."""
_LEAVING_SECONDS = 10.0
LINGERING_SECONDS = 30.0
"""How long a script's program stays after the game, once no phone is awake."""


class Party:
    def __init__(self, carrier: Carrier, own: OwnSession) -> None:
        """Starts serving. Raises Failure."""
        self.home = carrier.tables.home.phones
        self.interface = own.opened.setup.options.interface
        self.ration = Ration(asyncio.get_running_loop())
        self._carrier = carrier
        self._own = own
        self._tasks = Tasks(carrier.fail)
        self._changed = asyncio.Event()
        self._closing = asyncio.Event()
        self._stopped = asyncio.Event()
        self._chosen: str | None = None
        """The address that the invitation names while the computer has it. Otherwise it has the likeliest."""
        self._heirs: dict[bytes, Callable[[Tables, Carried], None]] = {}
        self._clerk = Clerk(self.notice)
        try:
            self._found = self._hosts_now()
            """Asking again can be slow, so it is done now and then, in a thread."""
            roster = self._remembered()
            wanted = carrier.port or (roster.port if roster else PHONES_PORT)
            listening = bind(self.interface, wanted, or_any=True)
        except (StorageError, NetworkError) as error:
            raise Failure(f"Phones cannot be served. {error}") from error
        self._port: int = listening.getsockname()[1]
        self._hosts = roster.hosts if roster else own.kept is not None
        self._screen = SharedScreen(self.home, self._tasks)
        self.door = Door(roster, self._screen.window, self._admit, self._greeting, self.note_change)
        self._serving = asyncio.create_task(self._serve(listening))
        if self._port != wanted and (carrier.port or roster):
            self.notice(f"Port {wanted} is in use, so the phones' page is on port {self._port}.")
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

    @property
    def has_left_its_player_behind(self) -> bool:
        """A phone has been dealt into a rematch to which the computer's own player did not go."""
        dealt = any(not seat.scene.in_lobby for seat in self._at_rematch)
        return dealt and self._own.scene.you is not None

    def dealer_for(self, command: cmd.Command) -> Carried | None:
        """The phone's peer that takes this command of the computer's, if one does."""
        takers = (seat for seat in self.stood_in_for if seat.takes(command))
        return None if removes(command, self.person.name) else next(takers, None)

    def nearby(self) -> AsyncGenerator[SearchNews, None]:
        return self._carrier.nearby()

    def follow(self, own: OwnSession) -> None:
        """The computer has gone on to the rematch."""
        self._own = own
        self._turn_away("That game is over. Scan the QR code to join the next one.")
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

    def notice(self, text: str) -> None:
        self._own.tell(ev.Notice(text))

    def take(self, command: cmd.Invite | cmd.HandOver) -> None:
        """Raises Failure."""
        if isinstance(command, cmd.HandOver):
            guest, way = self.door.hand_over(command.name)
            self._own.tell(ev.Handover(guest.name, f"http://{self._address}/#{way.key}", spaced(way.code)))
            self.note_change()
            return
        if command.how == "renew":
            self.door.renew()
            self._turn_away("The invitation has been renewed. Scan the QR code again.")
        if command.how == "next" and (found := self._found):
            self._chosen = found[(found.index(self._host) + 1) % len(found)]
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
        carrying = ev.Carrying(names, len(self._found), handing.name if handing else None)
        if self._own.scene.carrying not in (None, carrying):
            self._own.tell(carrying)
        # Whoever is still at the last game's result has no seat that a resume of this one could bring back.
        table = self._own.opened.setup.identity.table.hex()
        listed = tuple(guest.listed for guest in guests if guest.finished in (None, table))
        roster = Roster(self._port, self.door.seats, self.door.screens, self._hosts, listed)
        self._clerk.keep(self._roster_file, roster)

    async def moves_on(self) -> None:
        """After a game: returns once the computer has to go to the rematch, beside which its roster is kept.

        Someone who had a seat is left to choose for as long as its lobby is open.
        """
        while not (self._at_rematch if self._own.scene.you is None else self.has_left_its_player_behind):
            self._changed.clear()
            await self._changed.wait()

    async def goes_on(self) -> bool:
        """For a script: whether a phone needs it at the rematch, before all have gone or dozed off."""
        loop = asyncio.get_running_loop()
        awake_at = loop.time()
        while (guests := self.door.guests) and not self._closing.is_set():
            asked = self._rematch and any(guest.asked_for == self._rematch for guest in guests)
            if self._at_rematch or (asked and self._own.scene.is_dealer):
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
        scene, state = self._own.scene, state_of(self._own.opened.file.path)
        seats = self._at_table(scene.table.id if scene.table else None)
        windows = [self._screen.window, *(guest.window for guest in self.door.guests)]
        try:
            if scene.over or scene.adjourned:
                await _ended(seats, _FINISHING_SECONDS)
            elif state == "left":
                # No resume will bring them back. Each goes in turn, to hand its keys to one who is there.
                for seat in seats:
                    seat.send(cmd.Leave())
                    await _ended([seat], _LEAVING_SECONDS / len(seats))
        finally:
            await self._stop(windows, resumable=state == "unfinished")

    async def _stop(self, windows: list[Window], *, resumable: bool) -> None:
        self._closing.set()
        self._changed.set()
        try:
            await self._tasks.close()
        finally:
            last = Message("The table has closed", "Scan the QR code to join the next one.")
            if resumable:
                last = Message("The game has stopped", "It comes back here when the computer resumes it.")
            for window in windows:
                window.put(last)
            self._stopped.set()
            try:
                await self._clerk.finish(forget=not resumable)
            finally:
                await self._serving

    @property
    def _rematch(self) -> str | None:
        return self._own.scene.over.rematch if self._own.scene.over else None

    @property
    def _at_rematch(self) -> list[Carried]:
        return self._at_table(self._rematch)

    def _at_table(self, table: str | None) -> list[Carried]:
        seats = (guest.seat for guest in self.door.guests)
        return [seat for seat in seats if seat and seat.scene.table and seat.scene.table.id == table]

    @property
    def _roster_file(self) -> Path:
        return self._carrier.tables.home.roster_of(self._own.opened.file.path)

    def _hosts_now(self) -> list[str]:
        return [adapter.host for adapter in to_tell(in_use(self.interface))]

    @property
    def _host(self) -> str:
        if self._chosen is not None and self._chosen in self._found:
            return self._chosen
        return next(iter(self._found), self.interface or "127.0.0.1")

    @property
    def _address(self) -> str:
        return f"{self._host}:{self._port}"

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
            self.notice(f"{error} Hand each phone its seat again.")
        table = self._own.opened.setup.identity.table.hex()
        games = [game for game in saved_games(self.home) if (game.id, game.state) == (table, "unfinished")]
        guests = tuple(Listed(game.you, "", Path(game.file).name) for game in games[: rosters.MOST_GUESTS])
        return Roster(PHONES_PORT, new_invitation(), new_invitation(), False, guests)

    async def _serve(self, listening: socket.socket) -> None:
        async with serving(listening, self.door, asyncio.get_running_loop(), self.notice):
            while not self._stopped.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopped.wait(), _ADDRESS_SECONDS)
                before = self._found
                with suppress(NetworkError):
                    self._found = await asyncio.to_thread(self._hosts_now)
                if self._own.scene.phones not in (None, self._invitation) and not self._closing.is_set():
                    self.announce()
                elif before != self._found:
                    self.note_change()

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

    def _turn_away(self, why: str) -> None:
        for guest in self.door.guests:
            guest.turn_away(why)

    def _tell_guests(self) -> None:
        for guest in self.door.guests:
            guest.tell_peer()


async def _ended(seats: list[Carried], within: float) -> None:
    if running := [task for seat in seats if (task := seat.relay.running)]:
        await asyncio.wait(running, timeout=within)
