"""The ways to a table for a computer that may carry phones. Its own session leads theirs."""

from __future__ import annotations

import asyncio
import dataclasses
import secrets
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.listings import AskPassphrase, Failure, SearchNews
from p2phearts.api.openings import Host, RealGame, Rematch, Solo
from p2phearts.api.owners import THE_HOST, Player
from p2phearts.api.scene import Scene
from p2phearts.autoplay import Autoplay
from p2phearts.client.services import Session
from p2phearts.crypto.signing import Signer
from p2phearts.engine import SEATS
from p2phearts.live.driver import LiveTable, Opened
from p2phearts.live.tables import Tables
from p2phearts.system.files import is_missing
from p2phearts.tasks import Tasks, forever

from .hosting import FIRST_PHONE, Carried, with_kept_seat_empty
from .relay import Relay

if TYPE_CHECKING:
    from .party import Party

_THE_DEALERS = ("players", "port", "passphrase")
_THE_WATCHERS = ("watch", "autoplay", "replace_after")
FOLLOWED = "Your phones have begun the rematch, so this computer has gone along. You are watching."


@dataclass(frozen=True, slots=True)
class KeptSeat:
    """The host's peer while it waits for a phone, and the ways on from its table."""

    tables: Tables
    seat: Carried


@dataclass
class Carrier:
    tables: Tables
    invites: bool = False
    """Phones are served at every table, without being asked for."""
    port: int | None = None
    party: Party | None = field(default=None, init=False)
    _latest: OwnSession | None = field(default=None, init=False)
    _chores: Tasks = field(init=False)
    _unheard: BaseException | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self._chores = Tasks(self.fail)

    def session(self, way: RealGame, ask_passphrase: AskPassphrase) -> Session:
        if not isinstance(way, Rematch):
            self.dismiss()
        if isinstance(way, Solo):
            return self.tables.session(way, ask_passphrase)
        self._latest = OwnSession(self, way, ask_passphrase)
        return self._latest

    def nearby(self) -> AsyncGenerator[SearchNews, None]:
        return self.tables.nearby()

    async def phones_move_on(self) -> None:
        await (self.party.moves_on() if self.party else forever())

    def dismiss(self) -> None:
        """The phones stop, and keep their seats."""
        if self.party:
            self._chores.start(self.party.close())
        self.party = None

    async def close(self) -> None:
        self.dismiss()
        await self._chores.finish()
        fault, self._unheard = self._unheard, None
        if fault:
            raise fault

    def fail(self, error: BaseException) -> None:
        """A fault beside the player's own table ends that too. If that has ended, it waits for `close`."""
        if self._latest and self._latest.relay.running and isinstance(error, Exception):
            self._latest.relay.tell(error)
        else:
            self._unheard = self._unheard or error


class OwnSession:
    """It adds the invitation to the table's events, and takes the commands about it."""

    def __init__(self, carrier: Carrier, way: RealGame, ask_passphrase: AskPassphrase) -> None:
        self.relay = Relay()
        self.scene = Scene()
        self.kept: KeptSeat | None = None
        self._carrier = carrier
        self._way = way
        self._ask_passphrase = ask_passphrase
        self._session: Autoplay[LiveTable] | None = None
        self._opened: Opened | None = None

    @property
    def bot(self) -> str | None:
        return self._session.bot if self._session else None

    @property
    def opened(self) -> Opened:
        assert self._opened is not None
        return self._opened

    @property
    def _hosts_port(self) -> int | None:
        """A host with no seat names the port of its dealer's peer, which is the one that `--port` chose."""
        dealers = self._carrier.party.stood_in_for if self._carrier.party else []
        seats = [self.kept.seat] if self.kept else [seat for seat in dealers if seat.scene.is_dealer]
        return next((opened.setup.port for seat in seats if (opened := seat.session.table.opened)), None)

    async def events(self) -> AsyncGenerator[ev.Event, None]:
        tables, way, party = self._carrier.tables, self._way, self._carrier.party
        try:
            if isinstance(way, Host) and tables.given.get("watch"):
                self._session = await self._watch_own_table(way)
            elif party and party.has_left_its_player_behind:
                self._session = tables.rematch(watching=True)
                self._notice(FOLLOWED)
            else:
                self._session = tables.session(way, self._ask_passphrase)
            self._session.table.on_open = self._on_open
            self.relay.follow(self._session, self._hear)
            async with aclosing(self.relay.events()) as events:
                async for event in events:
                    yield event
        finally:
            if self.kept and self.kept.seat.kept:
                await self.kept.seat.relay.close()
            if not self.scene.over:
                await self._carrier.close()

    def send(self, command: cmd.Command) -> None:
        party = self._carrier.party
        self.scene = self.scene.answered(command)
        if isinstance(command, cmd.Invite | cmd.HandOver) and self.scene.carrying:
            try:
                self._take(command)
                return
            except Failure as failure:
                command = cmd.Unreadable(str(failure))
        if party and isinstance(command, cmd.Leave) and self.scene.over:
            self.stop()
        elif party and (dealer := party.dealer_for(command)):
            dealer.send(command, standing_in=True)
        elif self._session:
            self._session.send(command)
        else:
            self.tell(ev.Refused("You are not at the table yet."))

    def stop(self) -> None:
        if self._session:
            self._session.stop()
        if self.scene.over:
            self._carrier.dismiss()

    def tell(self, event: ev.Event) -> None:
        self.scene = self.scene.after(event)
        self.relay.tell(event)
        if party := self._carrier.party:
            party.hear(event)

    def stand_in(self, event: ev.Event) -> None:
        """The dealer's questions wait until there is a table to put them at."""
        if self.scene.seated:
            self.tell(event)

    async def _watch_own_table(self, way: Host) -> Autoplay[LiveTable]:
        own, seed = self._carrier.tables, secrets.token_bytes(32)
        given = {name: value for name, value in own.given.items() if name not in _THE_WATCHERS}
        if own.given.get("autoplay"):
            given.setdefault("players", len(SEATS))
        table_name = own.table_name or f"{own.name}'s table"
        player = Player(FIRST_PHONE, "given")
        hosts = dataclasses.replace(own, home=own.home.phones, player=lambda: player, given=given)
        opening: asyncio.Future[Opened] = asyncio.get_running_loop().create_future()
        session = hosts.keep_for_a_phone(way.rules, way.bots, table_name, Signer(seed).key)
        session.table.on_open = opening.set_result
        self.kept = KeptSeat(hosts, Carried(session, self.stand_in, kept=True))
        opened = await self.kept.seat.relay.unless_it_fails(opening)
        # The person at the keyboard may well take a phone themselves, and would want their name there.
        name = own.name if own.player().source == "given" else THE_HOST
        return own.enter(seed, *opened.way_in, self._ask_passphrase, name=name, without=_THE_DEALERS)

    def _on_open(self, opened: Opened) -> None:
        self._opened = opened
        if party := self._carrier.party:
            party.follow(self)
        elif opened.setup.saved and not is_missing(self._carrier.tables.home.roster_of(opened.file.path)):
            self._gather()

    def _hear(self, event: ev.Event) -> None:
        first_seating = isinstance(event, ev.Seated) and self.scene.seated is None
        if isinstance(event, ev.Table) and (port := self._hosts_port):
            event = dataclasses.replace(event, port=port)
        self.tell(with_kept_seat_empty(event) if self.kept else event)
        if first_seating and self.scene.table and not self.scene.solo:
            self._arrive()

    def _arrive(self) -> None:
        self.tell(ev.Carrying())
        if self._carrier.invites and self._carrier.party is None:
            self._gather()
        if party := self._carrier.party:
            party.announce()
            for ask in (ask for seat in party.stood_in_for for ask in seat.shared_asks):
                self.tell(ask)

    def _take(self, command: cmd.Invite | cmd.HandOver) -> None:
        """Raises Failure."""
        if self._carrier.party is None and command != cmd.Invite():
            raise Failure("No phones have been invited. The command phones does that.")
        (self._carrier.party or self._new_party()).take(command)

    def _gather(self) -> None:
        try:
            self._new_party()
        except Failure as failure:
            self._notice(str(failure))

    def _new_party(self) -> Party:
        from .party import Party

        self._carrier.party = Party(self._carrier, self)
        return self._carrier.party

    def _notice(self, text: str) -> None:
        self.tell(ev.Notice(text))


class Evening:
    """For the JSON lines, which have no rematch of their own: a game, and each that its phones go on to."""

    def __init__(self, carrier: Carrier, way: RealGame, ask_passphrase: AskPassphrase) -> None:
        self._carrier = carrier
        self._ask_passphrase = ask_passphrase
        self._session = carrier.session(way, ask_passphrase)
        self._stopped = False

    @property
    def bot(self) -> str | None:
        return self._session.bot

    async def events(self) -> AsyncGenerator[ev.Event, None]:
        while True:
            async with aclosing(self._session.events()) as events:
                async for event in events:
                    if self._stopped:
                        self._session.stop()  # It may have been too early, for the game's end or this table.
                    yield event
            if not (self._carrier.party and await self._carrier.party.goes_on()):
                return
            self._session = self._carrier.session(Rematch(), self._ask_passphrase)

    def send(self, command: cmd.Command) -> None:
        self._session.send(command)

    def stop(self) -> None:
        self._stopped = True
        self._session.stop()
