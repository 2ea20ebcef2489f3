"""A live table: carrying out a peer's effects with real sockets, files, threads and time."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, assert_never

from p2phearts.api.commands import Command, Helped, Unreadable, answers
from p2phearts.api.events import Ask, Event, Notice, Over, Refused
from p2phearts.api.listings import Failure
from p2phearts.crypto.signing import Signer
from p2phearts.net.errors import NetworkError
from p2phearts.net.trouble import NO_NETWORK
from p2phearts.storage.errors import StorageError
from p2phearts.storage.games import GameFile
from p2phearts.storage.records import write_record
from p2phearts.table import effects, inputs
from p2phearts.table.peer import Peer
from p2phearts.table.rematch import Rematch
from p2phearts.table.setup import Setup
from p2phearts.threads import switch_threads_often
from p2phearts.wire.fields import Address
from p2phearts.wire.messages import Message
from p2phearts.wire.saved import Contact, Saved

from .jobs import Jobs

if TYPE_CHECKING:
    from p2phearts.net.network import Events, Network


@dataclass(frozen=True)
class Opened:
    """All that a table needs to start."""

    setup: Setup
    file: GameFile
    network: Callable[[Events], Network] | None
    addresses: tuple[Address, ...] = ()
    labels: tuple[str, ...] = ()
    """Which network each address is on."""
    notices: tuple[str, ...] = ()
    """What the player is told first, such as of saved games that were passed over."""

    @cached_property
    def key(self) -> bytes:
        return Signer(self.setup.identity.seed).key

    @property
    def way_in(self) -> tuple[bytes, Contact]:
        """The table, and where another peer on this computer finds this one."""
        assert self.setup.port is not None
        address = Address(self.setup.options.interface or "127.0.0.1", self.setup.port)
        return self.setup.identity.table, Contact(self.key, (address,))


class LiveTable:
    def __init__(
        self, opener: Callable[[], Awaitable[Opened]], on_over: Callable[[Rematch | None], None]
    ) -> None:
        self._opener = opener
        self._on_over = on_over
        self._told: asyncio.Queue[Event | BaseException | None] = asyncio.Queue()
        self._driver: _Driver | None = None
        self._early: list[inputs.Input] = []
        self.opened: Opened | None = None
        self.on_open: Callable[[Opened], object] = lambda _: None
        self.on_inherited: Callable[[bytes], object] = lambda _: None

    async def events(self) -> AsyncGenerator[Event, None]:
        try:
            self.opened = await self._opener()
            self._driver = _Driver(self.opened, self._told.put_nowait, lambda key: self.on_inherited(key))
            self._driver.start(self._early)
            self.on_open(self.opened)
            while (told := await self._told.get()) is not None:
                if isinstance(told, BaseException):
                    raise told
                if isinstance(told, Over):
                    self._on_over(self._driver.peer.rematch)
                yield told
        except (NetworkError, StorageError) as error:
            raise Failure(str(error)) from error
        finally:
            if self._driver:
                await self._driver.close()

    @property
    def has_saved(self) -> bool:
        return self._driver is not None and self._driver.has_saved

    def notice(self, text: str) -> None:
        self._told.put_nowait(Notice(text))

    def is_open(self, ask: Ask) -> bool:
        return self._driver is not None and ask in self._driver.asked

    def take(self, given: inputs.Carried | inputs.Heir) -> None:
        if self._driver:
            self._driver.take(given)
        else:
            self._early.append(given)

    def send(self, command: Command) -> None:
        if self._driver:
            self._driver.commanded(command)
        else:
            self._told.put_nowait(Refused("You are not at the table yet."))

    def stop(self) -> None:
        if self._driver:
            self._driver.stop()


class _Driver:
    def __init__(
        self,
        opened: Opened,
        tell: Callable[[Event | BaseException | None], None],
        inherited: Callable[[bytes], object],
    ) -> None:
        """`tell` gets each event, and last of all None or the error that ended the table."""
        self._opened = opened
        self._tell = tell
        self._inherited = inherited
        self._loop = asyncio.get_running_loop()
        self._jobs = Jobs()
        try:
            self.peer = Peer(opened.setup, self._loop.time(), self._jobs.findings)
        except BaseException:
            self._jobs.close()
            raise
        self._network: Network | None = None
        self._running = True
        self._held: list[inputs.Input] | None = [] if opened.network else None
        """Inputs wait here while the network looks for another copy, so that a second one signs nothing."""
        self._disk = ThreadPoolExecutor(1, "disk")
        self._saving = False
        self._pending: deque[effects.Effect] = deque()
        """They wait for a save to become durable. The screen goes on meanwhile, however slow the disk."""
        self._ended = asyncio.Event()
        self.asked: set[Ask] = set()
        """The peer's open asks, but for those that are still pending."""
        self.has_saved = False

    def start(self, early: list[inputs.Input]) -> None:
        switch_threads_often()
        for text in self._opened.notices:
            self._tell(Notice(text))
        for given in early:
            self.take(given)
        if self._opened.network:
            self._network = self._opened.network(self)
            self._network.start()
            self.moved(self._opened.addresses, self._opened.labels)
        self.take(inputs.Tick())

    def stop(self) -> None:
        """What has been taken is still carried out: a game that is saved as over has to get its record."""
        if self._running:
            self._running = False
            self._pending.append(effects.Exit())
            self._go_on()

    async def close(self) -> None:
        try:
            self.stop()
            await self._ended.wait()
        finally:
            self._end()
            self._jobs.close()
            self._disk.shutdown()
            self._opened.file.close()
            if self._network:
                await self._network.close()

    def take(self, given: inputs.Input) -> None:
        if self._held is not None:
            self._held.append(given)
        elif self._running:
            with self._guarded():
                self._pending.extend(self.peer.handle(given, self._loop.time()))
                self.asked.intersection_update(self.peer.asks)
                self._go_on()

    def commanded(self, command: Command) -> None:
        if isinstance(command, Helped):
            self._mark_helped(command.hand)
            return
        if any(answers(command, ask) for ask in self.peer.asks if ask not in self.asked):
            command = Unreadable("You have not been asked for that yet.")
        self.take(inputs.Commanded(command))

    def cleared(self) -> None:
        held, self._held = self._held or [], None
        for given in held:
            self.take(given)

    def link_up(self, key: bytes, vouched: bool, host: str) -> None:
        self.take(inputs.LinkUp(key, vouched, host))

    def link_down(self, key: bytes, silent: bool) -> None:
        self.take(inputs.LinkDown(key, silent))

    def received(self, key: bytes, message: Message) -> None:
        self.take(inputs.Received(key, message))

    def moved(self, addresses: tuple[Address, ...], labels: tuple[str, ...]) -> None:
        self.take(inputs.Moved(addresses, labels))

    def hindered(self, why: str) -> None:
        if self._running:
            self._tell(Notice(why, plain_to_see=why == NO_NETWORK))  # Screens go by the addresses.

    def failed(self, error: BaseException) -> None:
        self._end()
        self._tell(error)

    def _mark_helped(self, hand: int) -> None:
        """The disk has one thread, so this is saved before any choice that the advice led to."""

        def marked(done: asyncio.Future[None]) -> None:
            with self._guarded():
                done.result()

        if self._running:
            marking = self._loop.run_in_executor(self._disk, self._opened.file.mark_helped, hand)
            marking.add_done_callback(marked)

    def _end(self) -> None:
        self._running = False
        self._pending.clear()
        self._ended.set()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # The peer's memory is now ahead of its disk, so it must not go on.
            self.failed(error)

    def _go_on(self) -> None:
        while self._pending and not self._saving:
            self._carry_out(self._pending.popleft())

    def _carry_out(self, effect: effects.Effect) -> None:
        network = self._network
        match effect:
            case effects.Save(records):
                self._saving = self.has_saved = True
                batch = (*records, *self._take_later_saves())
                saving = self._loop.run_in_executor(self._disk, self._opened.file.append, batch)
                saving.add_done_callback(self._saved)
            case effects.Send(key, message):
                if network:
                    network.send(key, message)
            case effects.Drop(key):
                if network:
                    network.drop(key)
            case effects.Connect(contacts, trusted, admitted, advert):
                if network:
                    network.connect(contacts, trusted, admitted, advert)
            case effects.LookForCopy(address):
                if network:
                    network.look_for_copy(address)
            case effects.Run():
                self._jobs.start(effect).add_done_callback(partial(self._ran, effect))
            case effects.SetTimer(at):
                self._loop.call_at(at, self.take, inputs.Tick())
            case effects.Emit(event):
                if isinstance(event, Ask) and event in self.peer.asks:
                    self.asked.add(event)
                self._tell(event)
            case effects.Export(record):
                write_record(Path(self._opened.setup.record_path), record)
            case effects.Inherited(key):
                self._loop.call_soon(self._inherited, key)
            case effects.Exit(failure):
                self._end()
                self._tell(Failure(failure) if failure else None)
            case _:
                assert_never(effect)

    def _take_later_saves(self) -> list[Saved]:
        """Saving sooner is always safe, and one write serves all that queued up behind the last."""
        saves = [effect for effect in self._pending if isinstance(effect, effects.Save)]
        self._pending = deque(effect for effect in self._pending if not isinstance(effect, effects.Save))
        return [record for save in saves for record in save.records]

    def _saved(self, done: asyncio.Future[None]) -> None:
        with self._guarded():
            done.result()
            self._saving = False
            self._go_on()

    def _ran(self, run: effects.Run, done: asyncio.Future[object]) -> None:
        if done.cancelled():
            return
        if error := done.exception():
            self.failed(error)
        else:
            self.take(inputs.Finished(run.name, done.result()))
