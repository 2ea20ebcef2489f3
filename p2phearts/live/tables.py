"""The ways to a table: solo, host, join, resume and rematch. The network's modules load only when needed."""

import dataclasses
import secrets
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Collection
from dataclasses import dataclass, field
from typing import Any, assert_never

from msgspec.structs import replace

from p2phearts.api import openings
from p2phearts.api.listings import AskPassphrase, Failure, SearchNews
from p2phearts.api.owners import Player
from p2phearts.autoplay import Autoplay
from p2phearts.bots import choose
from p2phearts.crypto.signing import Signer
from p2phearts.engine import BotLevel, Rules
from p2phearts.library import choosing
from p2phearts.sitting.sittings import table_id
from p2phearts.storage.games import GameFile
from p2phearts.storage.home import Home
from p2phearts.system.files import is_missing
from p2phearts.table.rematch import Rematch
from p2phearts.table.setup import Setup
from p2phearts.wire.fields import Address
from p2phearts.wire.saved import Contact, Identity, Options, Saved
from p2phearts.wire.sittings import Terms

from .driver import LiveTable, Opened


@dataclass(frozen=True, slots=True)
class _Sequel:
    """The rematch of the latest game to end, and each try at it. All the tries have one key."""

    plan: Rematch
    tries: list[LiveTable] = field(default_factory=list)


@dataclass
class Tables:
    home: Home
    player: Callable[[], Player]
    """Who is at the keyboard. They may change their name between tables."""
    given: dict[str, Any] = field(default_factory=dict, repr=False)
    """The fields of Options that the player gave. On resuming they win over the saved ones."""
    table_name: str | None = None
    open: bool = False
    hints: bool = False
    """Whether a hosted table's lobby opens with hints allowed."""
    wait: float | None = None
    """How long `join` looks for a table. None is for ever."""
    passphrase: str | None = field(default=None, repr=False)
    """What `join` tries, without asking, if the table wants one."""
    _sequel: _Sequel | None = field(default=None, init=False, repr=False)

    @property
    def name(self) -> str:
        return self.player().name

    def session(self, way: openings.RealGame, ask_passphrase: AskPassphrase) -> Autoplay[LiveTable]:
        match way:
            case openings.Solo(rules, bots):
                return self.solo(rules, bots)
            case openings.Host(rules, bots):
                return self.host(rules, bots)
            case openings.Join(target):
                return self.join(target, ask_passphrase)
            case openings.Resume(target):
                return self.resume(target)
            case openings.Rematch():
                return self.rematch()
            case _:
                assert_never(way)

    def solo(self, rules: Rules, bots: BotLevel) -> Autoplay[LiveTable]:
        return self._session(lambda: self._create(rules, bots, f"{self.name} and the bots", solo=True))

    def host(self, rules: Rules, bots: BotLevel) -> Autoplay[LiveTable]:
        return self._session(
            lambda: self._create(rules, bots, self.table_name or f"{self.name}'s table", solo=False)
        )

    def keep_for_a_phone(
        self, rules: Rules, bots: BotLevel, table_name: str, watcher: bytes
    ) -> Autoplay[LiveTable]:
        """Hosts from a seat that waits for a phone. The key `watcher` need not knock."""

        async def opener() -> Opened:
            opened = await self._create(rules, bots, table_name, solo=False)
            setup = dataclasses.replace(opened.setup, vacant=True, invited=frozenset({watcher}))
            return dataclasses.replace(opened, setup=setup)

        return self._session(opener)

    def enter(
        self,
        seed: bytes,
        table: bytes,
        contact: Contact,
        ask_passphrase: AskPassphrase,
        *,
        name: str | None = None,
        without: Collection[str] = (),
    ) -> Autoplay[LiveTable]:
        """Knocks at a known table as a newcomer, whatever is saved, and `without` some given options."""

        async def opener() -> Opened:
            options = Options(**{field: value for field, value in self.given.items() if field not in without})
            opened = self._open(Identity(seed, table, None), options, None, (), contact, ask_passphrase)
            return dataclasses.replace(
                opened, setup=dataclasses.replace(opened.setup, name=name or self.name)
            )

        return self._session(opener)

    def join(self, target: str | None, ask_passphrase: AskPassphrase) -> Autoplay[LiveTable]:
        async def passphrase() -> str:
            return self.passphrase or await ask_passphrase()

        session = self._session(lambda: self._join(target, passphrase, session.table))
        return session

    def resume(self, target: str | None) -> Autoplay[LiveTable]:
        return self._session(lambda: self._resume(target))

    def rematch(self, *, watching: bool = False) -> Autoplay[LiveTable]:
        sequel = self._sequel
        if sequel and watching:
            plan = dataclasses.replace(sequel.plan, options=replace(sequel.plan.options, watch=True))
            sequel = dataclasses.replace(sequel, plan=plan)
        session = self._session(lambda: self._rematch(sequel, session.table))
        return session

    def nearby(self) -> AsyncGenerator[SearchNews, None]:
        from . import finding

        return finding.nearby(self.given.get("interface"))

    def _session(self, opener: Callable[[], Awaitable[Opened]]) -> Autoplay[LiveTable]:
        async def open_table() -> Opened:
            self.home.prepare()
            opened = await opener()
            session.bot = opened.setup.options.autoplay
            return opened

        session = Autoplay(LiveTable(open_table, self._remember))
        return session

    def _remember(self, plan: Rematch | None) -> None:
        self._sequel = _Sequel(plan) if plan else None

    async def _rematch(self, sequel: _Sequel | None, table: LiveTable) -> Opened:
        if sequel is None:
            raise Failure("There is no rematch to go to. Host a new table, or join one.")
        plan, earlier = sequel.plan, list(sequel.tries)
        if plan.options.solo:
            seed = secrets.token_bytes(32)
            key = Signer(seed).key
            identity = Identity(seed, table_id(key), plan.identity.terms)
            invited = {key: next(iter(plan.invited.values()), None)}
            plan = dataclasses.replace(plan, identity=identity, invited=invited)
            return self._open(identity, plan.options, rematch=plan)
        sequel.tries.append(table)
        if any(one.has_saved for one in earlier):
            return self._resume_rematch(plan)
        opened = self._open(plan.identity, plan.options, contact=plan.host, rematch=plan)
        setup = dataclasses.replace(opened.setup, false_starts=len(earlier))
        notices = (f"Waiting for {plan.host_name} to open the rematch.",) if plan.host else ()
        return dataclasses.replace(opened, setup=setup, notices=notices)

    def _resume_rematch(self, plan: Rematch) -> Opened:
        """The key has signed something, so it may go on only from its saved game."""
        path = self.home.game_file(plan.identity.table, Signer(plan.identity.seed).key)
        if is_missing(path):
            raise Failure("That rematch has begun, and its saved game has been deleted.")
        file = GameFile(path)
        records = file.load()
        try:
            return self._open(plan.identity, plan.options, file, records, plan.host, rematch=plan)
        except BaseException:
            file.close()
            raise

    async def _create(self, rules: Rules, bots: BotLevel, table_name: str, *, solo: bool) -> Opened:
        seed = secrets.token_bytes(32)
        terms = Terms.of(table_name, rules, bots, self.open, hints=solo or self.hints)
        options = Options(solo=solo, **self.given)
        if options.autoplay and options.players is None:
            options = replace(options, players=1 if solo else 4)
        return self._open(Identity(seed, table_id(Signer(seed).key), terms), options)

    async def _join(self, target: str | None, ask_passphrase: AskPassphrase, table: LiveTable) -> Opened:
        from .finding import find

        interface = self.given.get("interface")
        found = await find(target.strip() if target else None, interface, self.wait, table.notice)
        contact = Contact(found.key, (found.address,))
        watching = self.given.get("watch")
        taken, notices = (None, []) if watching else choosing.to_rejoin(self.home, found.table, self.player())
        if taken:
            opened = self._reopen(taken, contact)
        else:
            identity = Identity(secrets.token_bytes(32), found.table, None)
            opened = self._open(
                identity, Options(**self.given), contact=contact, ask_passphrase=ask_passphrase
            )
        return dataclasses.replace(opened, notices=tuple(notices))

    async def _resume(self, target: str | None) -> Opened:
        taken, faults = choosing.to_resume(self.home, target or None, self.player())
        return dataclasses.replace(self._reopen(taken, None), notices=tuple(faults))

    def _reopen(self, taken: choosing.TakenUp, contact: Contact | None) -> Opened:
        file, records = taken.file, taken.records
        identity = records[0]
        assert isinstance(identity, Identity)
        options = [record for record in records if isinstance(record, Options)][-1]
        if contact:
            # Someone who watched before, and now joins without --watch, wants a seat.
            options = replace(options, watch=False)
        try:
            return self._open(identity, replace(options, **self.given), file, records, contact)
        except BaseException:
            file.close()
            raise

    def _open(
        self,
        identity: Identity,
        options: Options,
        file: GameFile | None = None,
        records: tuple[Saved, ...] = (),
        contact: Contact | None = None,
        ask_passphrase: AskPassphrase | None = None,
        rematch: Rematch | None = None,
    ) -> Opened:
        signer = Signer(identity.seed)
        file = file or GameFile(self.home.game_file(identity.table, signer.key))
        record = str(self.home.record_file(identity.table, signer.key))
        name, next_seed = rematch.name if rematch else self.name, secrets.token_bytes(32)
        setup = Setup(identity, name, options, choose, record, None, records, contact, next_seed, rematch)
        if options.solo:
            return Opened(setup, file, None)

        from p2phearts.net.interfaces import DEFAULT_PORT, require_interface, to_tell
        from p2phearts.net.network import Network, Site
        from p2phearts.net.ports import bind

        told = to_tell(require_interface(options.interface))
        or_any = options.port is None or "port" not in self.given or rematch is not None
        listening = bind(options.interface, options.port or DEFAULT_PORT, or_any=or_any)
        port = listening.getsockname()[1]
        # The same port next time lets the others find this peer at its last address.
        options = replace(options, port=port)
        passphrase = options.passphrase if identity.terms else None
        site = Site(
            signer,
            identity.table,
            listening,
            options.interface,
            passphrase,
            ask_passphrase,
            bool(records),
            awaits_friends=identity.terms is not None and options.interface != "127.0.0.1",
        )
        addresses = tuple(Address(adapter.host, port) for adapter in told)
        labels = tuple(adapter.label for adapter in told)
        setup = dataclasses.replace(setup, options=options, port=port, wall=time.time())
        return Opened(setup, file, lambda events: Network(site, events), addresses, labels)
