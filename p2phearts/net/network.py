"""One peer's links: at most one to each other peer, dialled again whenever it drops or goes silent."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from p2phearts.crypto.signing import Signer
from p2phearts.system.computer import Computer
from p2phearts.system.firewall import blocks_this_program
from p2phearts.system.sockets import OUT_OF_HANDLES, is_out_of_handles
from p2phearts.tasks import Tasks
from p2phearts.threads import unattended
from p2phearts.wire.discovery import Advert, Beacon
from p2phearts.wire.fields import PROTOCOL_VERSION, Address
from p2phearts.wire.handshake import Identify
from p2phearts.wire.messages import Message, decode_message

from . import passphrase, trouble
from .addressbook import AddressBook
from .copies import Copies
from .dialling import Race
from .discovery import Discovery
from .errors import BROKEN_LINK, TurnedAway
from .frames import Frames
from .handshake import HANDSHAKE_SECONDS, Answered, challenge
from .interfaces import Adapter, to_tell
from .listener import Listener

_BEAT = 0.25
_SIGN_OF_LIFE = 0.6
"""Seconds of saying nothing before an empty frame is sent."""
_REDIAL_AFTER = 1.5
"""Seconds of hearing nothing before a new link is tried. The old one stays until that succeeds."""
_DOWN_AFTER = 5.0
_CROSSING_SECONDS = 1.0
"""Two peers that dial each other within this time keep the link that the lower key dialled."""
_RETIRED_SECONDS = 2.0
"""A replaced link closes late, so that the other side has the new one before it sees the old one go."""
_STRANGER_PAUSE = 0.02
"""Seconds between one frame and the next from a peer that is not trusted."""
# How long one round of dialling lasts: for a contact, and for any other peer of the table.
_CONTACT_SECONDS = 30.0
_OTHER_SECONDS = 1.0


class Events(Protocol):
    """None of these is ever called from within a call to the Network."""

    def cleared(self) -> None:
        """No other copy of this peer has been found. It comes once, before any link."""

    def link_up(self, key: bytes, vouched: bool, host: str) -> None: ...
    def link_down(self, key: bytes, silent: bool) -> None: ...
    def received(self, key: bytes, message: Message) -> None: ...
    def moved(self, addresses: tuple[Address, ...], labels: tuple[str, ...]) -> None: ...
    def hindered(self, why: str) -> None: ...
    def failed(self, error: BaseException) -> None: ...


@dataclass(slots=True, eq=False)
class _Link:
    frames: Frames
    dialler: bytes
    opened: float
    heard: float
    spoke: float


@dataclass(frozen=True, slots=True)
class Site:
    """Where and as whom a peer is on the network."""

    signer: Signer
    table: bytes
    listening: socket.socket
    interface: str | None
    passphrase: str | None = field(repr=False)
    """What newcomers must know, if this peer is a host with one."""
    ask_passphrase: Callable[[], Awaitable[str]] | None
    """For a newcomer, whose table may want one."""
    resumed: bool = False
    """Whether its key comes from a saved game, of which there may be copies."""
    awaits_friends: bool = False
    """Whether others have to reach it before they can play."""


class Network:
    def __init__(self, site: Site, events: Events) -> None:
        self._site = site
        self._me = site.signer.key
        self._port: int = site.listening.getsockname()[1]
        self._events = events
        self._clock = asyncio.get_running_loop().time
        self._tasks = Tasks(events.failed)
        self._copies = Copies(site.signer, site.interface, self._tasks, resumed=site.resumed)
        self._cleared = asyncio.Event()
        self._hosts: tuple[str, ...] = ()
        self._beacon = Beacon(PROTOCOL_VERSION, site.table, self._me, self._port)
        self._listener = Listener(
            site.signer, site.table, site.passphrase, self._tasks, self._accepted, self._copies.nonce
        )
        self._discovery = Discovery(site.interface, self._found, self._moved, self._hindered)
        self._book = AddressBook()
        self._links: dict[bytes, _Link] = {}
        self._retired: dict[bytes, Frames] = {}
        self._lost_at: dict[bytes, str] = {}
        """For each contact whose link went silent, the address that it had."""
        self._dialling: dict[bytes, asyncio.Task[None]] = {}
        self._trusted: frozenset[bytes] = frozenset()
        self._admitted = False
        self._known_passphrase: str | None = None
        self._exchanges = 0
        self._told: set[str] = set()

    def start(self) -> None:
        if self._copies.looking:
            self._discovery.beacon = self._beacon
        self._tasks.start(self._listener.serve(self._site.listening, self._socket_failed))
        self._tasks.start(self._discovery.run())
        self._tasks.start(self._keep_up())
        if self._site.awaits_friends:
            self._tasks.start(self._check_firewall())

    def connect(
        self,
        contacts: Mapping[bytes, tuple[Address, ...]],
        trusted: frozenset[bytes],
        admitted: bool,
        advert: Advert | None,
    ) -> None:
        self._book.contacts = contacts
        self._lost_at = {key: host for key, host in self._lost_at.items() if key in contacts}
        self._trusted, self._admitted, self._listener.advert = trusted, admitted, advert
        self._discovery.beacon = self._beacon if advert else None
        for key in trusted & self._links.keys():
            self._listener.strangers.discard(self._links[key].frames)
        self._dial_who_is_missing()

    def send(self, key: bytes, message: Message) -> None:
        if link := self._links.get(key):
            link.spoke = self._clock()
            link.frames.write(message)

    def drop(self, key: bytes) -> None:
        if link := self._links.pop(key, None):
            self._tasks.start(link.frames.close())

    def look_for_copy(self, address: Address) -> None:
        if address.port != self._port or address.host not in self._hosts:
            self._copies.suspect(address)

    async def close(self) -> None:
        self._copies.close()
        links, self._links = self._links.values(), {}
        self._book, self._admitted = AddressBook(), False
        await asyncio.gather(*(link.frames.close() for link in links))
        await self._tasks.close()
        self._listener.strangers.close()
        self._site.listening.close()

    def _found(self, beacon: Beacon, address: Address) -> None:
        if beacon.key == self._me:
            self.look_for_copy(address)
        elif beacon.table == self._site.table:
            self._book.sighted(beacon.key, address)
            self._dial_who_is_missing()

    def _moved(self, adapters: tuple[Adapter, ...]) -> None:
        self._hosts = tuple(adapter.host for adapter in adapters)
        told = to_tell(adapters)
        self._events.moved(
            tuple(Address(one.host, self._port) for one in told), tuple(one.label for one in told)
        )

    async def _check_firewall(self) -> None:
        """No socket shows a rule against callers: they simply never come."""
        if await unattended(partial(blocks_this_program, Computer())):
            self._hindered(trouble.SHUT_OUT)

    def _socket_failed(self, error: Exception) -> None:
        """A call that is forbidden says little: a VPN may bar one of a peer's addresses and not the next."""
        if is_out_of_handles(error):
            self._hindered(OUT_OF_HANDLES)

    def _hindered(self, why: str) -> None:
        """Each thing is said once."""
        if not why and not self._told.isdisjoint((trouble.LOCAL_NETWORK, trouble.FIREWALL)):
            why = trouble.ALLOWED
        if why not in ("", *self._told):
            self._told.add(why)
            self._events.hindered(why)

    async def _keep_up(self) -> None:
        if self._copies.looking and not await self._copies.look():
            return
        self._cleared.set()
        self._events.cleared()
        while True:
            await asyncio.sleep(_BEAT)
            now = self._clock()
            for link in self._links.values():
                if now - link.heard > _DOWN_AFTER:
                    link.frames.abort()
                elif now - link.spoke > _SIGN_OF_LIFE:
                    link.spoke = now
                    link.frames.write(None)
            self._dial_who_is_missing()

    def _is_sound(self, key: bytes) -> bool:
        return key in self._links and self._clock() - self._links[key].heard < _REDIAL_AFTER

    def _dial_who_is_missing(self) -> None:
        if not self._cleared.is_set():
            return
        missing = {key for key in self._book.contacts if not self._is_sound(key)}
        self._discovery.urgent = bool(missing)
        if self._admitted:
            missing.update(self._book.others_due(self._links, self._clock()))
        self._dialling = {key: task for key, task in self._dialling.items() if not task.done()}
        for key in missing - self._dialling.keys():
            self._dialling[key] = self._tasks.start(self._dial(key))
        for key, task in self._dialling.items():
            if self._is_sound(key):
                task.cancel()

    async def _dial(self, key: bytes) -> None:
        table = self._site.table
        race = Race(
            self._site.interface,
            lambda answered: (answered.key, answered.hello.table) == (key, table),
            partial(self._vacant, key),
            self._socket_failed,
        )
        try:
            # A contact that is still missing after this is dialled again on the next beat.
            async with asyncio.timeout(_CONTACT_SECONDS if key in self._book.contacts else _OTHER_SECONDS):
                answered = await race.run(lambda: self._book.addresses(key))
        except TimeoutError:
            return
        linked = False
        try:
            with suppress(*BROKEN_LINK):
                linked = await self._identify(answered)
        finally:
            if not linked:
                answered.frames.abort()
        if linked:
            del self._dialling[key]
            self._adopt(key, answered.frames, self._me, vouched=False)

    def _vacant(self, key: bytes, address: Address) -> None:
        """Only the address of the last link counts: the peer's others may mean another computer here."""
        if self._lost_at.get(key) == address.host:
            del self._lost_at[key]
            self._events.link_down(key, False)

    async def _identify(self, answered: Answered) -> bool:
        hello, side = answered.hello, None
        if hello.advert and hello.advert.locked and self._site.ask_passphrase and not self._admitted:
            if self._known_passphrase is None:
                # Typing takes longer than a handshake may, so the next call carries it.
                answered.frames.abort()
                self._known_passphrase = await self._site.ask_passphrase()
                return False
            # Each exchange lets the listener test one guess, and it may be an impostor.
            self._exchanges += 1
            if self._exchanges > passphrase.MOST_OFFERS:
                raise TurnedAway("The table keeps breaking off while it checks the passphrase. Try again.")
            side = passphrase.Side(self._known_passphrase, hello.table, self._me, answered.key, dialling=True)
        if self._is_sound(answered.key):
            return False
        signature = self._site.signer.sign(challenge(hello, answered.key))
        answered.frames.write(Identify(PROTOCOL_VERSION, self._me, signature, side.message if side else None))
        if side:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                await passphrase.offer(answered.frames, side)
            self._exchanges = 0
        return True

    def _accepted(self, key: bytes, frames: Frames, vouched: bool) -> None:
        if not self._cleared.is_set():
            self._tasks.start(self._accept_once_cleared(key, frames, vouched))
            return
        if key in self._trusted:
            self._listener.strangers.discard(frames)
        self._adopt(key, frames, key, vouched)

    async def _accept_once_cleared(self, key: bytes, frames: Frames, vouched: bool) -> None:
        try:
            await self._cleared.wait()
        except asyncio.CancelledError:
            frames.abort()
            raise
        self._accepted(key, frames, vouched)

    def _adopt(self, key: bytes, frames: Frames, dialler: bytes, vouched: bool) -> None:
        now = self._clock()
        link, old = _Link(frames, dialler, now, now, now), self._links.get(key)
        self._tasks.start(self._read(key, link))
        crossed = old is not None and old.dialler < dialler and now - old.opened < _CROSSING_SECONDS
        if old:
            self._retire(key, (link if crossed else old).frames)
        if not crossed:
            self._links[key] = link
            self._lost_at.pop(key, None)
            self._events.link_up(key, vouched, frames.connection.host)

    def _retire(self, key: bytes, frames: Frames) -> None:
        """Only one link to a key lingers, or a player who kept dialling could use up the sockets."""
        if earlier := self._retired.get(key):
            earlier.abort()
        self._retired[key] = frames
        asyncio.get_running_loop().call_later(_RETIRED_SECONDS, frames.abort)

    async def _read(self, key: bytes, link: _Link) -> None:
        try:
            while True:
                raw = await link.frames.read()
                link.heard = self._clock()
                if raw and key in self._links:
                    self._events.received(key, decode_message(raw))
                # However much one peer sends, the others get their turn.
                await asyncio.sleep(0 if key in self._trusted else _STRANGER_PAUSE)
        except BROKEN_LINK:
            if self._links.get(key) is link:
                silent = not self._is_sound(key)
                del self._links[key]
                if silent and key in self._book.contacts:
                    self._lost_at[key] = link.frames.connection.host
                self._events.link_down(key, silent)
        finally:
            if self._retired.get(key) is link.frames:
                del self._retired[key]
            self._listener.strangers.discard(link.frames)
            link.frames.abort()
