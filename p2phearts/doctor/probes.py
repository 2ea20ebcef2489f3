"""What `doctor` tries with real sockets: TLS, the ports, and both ways of finding tables."""

import asyncio
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from typing import Literal, TypeAlias, get_args

from p2phearts.crypto.signing import Signer
from p2phearts.net import broadcast, mdns
from p2phearts.net.dialling import CALL_SECONDS
from p2phearts.net.errors import BROKEN_LINK, NetworkError, TurnedAway
from p2phearts.net.handshake import OtherVersion, call
from p2phearts.net.interfaces import DEFAULT_PORT, Adapter
from p2phearts.net.listener import Listener
from p2phearts.net.ports import PortInUse, bind
from p2phearts.system import sockets
from p2phearts.tasks import Tasks
from p2phearts.wire.discovery import Beacon
from p2phearts.wire.fields import MOST_ADDRESSES, PROTOCOL_VERSION, Address

from .advice import Advice
from .findings import Finding

Way: TypeAlias = Literal["multicast", "broadcast"]

_MOST_HEARD = 64
_SEEK_EVERY = 0.5
_PROBE_TABLE = bytes(16)
"""No real table has this id, so another computer's `doctor` is not taken for one."""


async def check_tls() -> Finding:
    signer, tasks = Signer(secrets.token_bytes(32)), Tasks(lambda error: None)
    try:
        with closing(bind("127.0.0.1", 0, or_any=False)) as listening:
            try:
                listener = Listener(signer, _PROBE_TABLE, None, tasks, lambda *link: None)
                tasks.start(listener.serve(listening))
                async with asyncio.timeout(CALL_SECONDS):
                    (await call(Address(*listening.getsockname()), None)).frames.abort()
            finally:
                await tasks.close()
    except NetworkError as error:
        return Finding("problem", str(error))
    except BROKEN_LINK as error:
        advice = "Check for security software that inspects connections, or try a Python that uv installs."
        return Finding("problem", f"A TLS 1.3 connection within this computer failed: {_why(error)}.", advice)
    return Finding("ok", "TLS 1.3 with an Ed25519 key works within this computer.")


def check_port(only: str | None, port: int = DEFAULT_PORT) -> Finding:
    try:
        bind(only, port, or_any=False).close()
    except NetworkError as error:
        in_use = isinstance(error, PortInUse)
        return Finding(
            "note",
            f"TCP port {port} is in use, perhaps by a table." if in_use else str(error),
            "A new table here takes another port, which a firewall rule or a typed address must then name.",
        )
    return Finding("ok", f"TCP port {port} is free for a table.")


@dataclass
class _Heard:
    ways: set[Way] = field(default_factory=set)
    addresses: set[Address] = field(default_factory=set)


class Survey:
    """Advertises a table that is not there, and listens by both ways for it and for real ones."""

    def __init__(self, adapters: Sequence[Adapter], only: str | None, advice: Advice) -> None:
        self._only = only
        self._advice = advice
        self._adapters = adapters
        self._probe = Beacon(PROTOCOL_VERSION, _PROBE_TABLE, secrets.token_bytes(32), 1)
        self._echoes: set[Way] = set()
        self._errors: dict[Way, str] = {}
        self._heard: dict[Beacon, _Heard] = {}
        self._denial: Finding | None = None
        self.has_tried_the_network = False

    async def listen(self, seconds: float) -> None:
        errors: list[BaseException] = []
        tasks = Tasks(errors.append)
        try:
            for device in mdns.by_device(self._adapters):
                tasks.start(self._multicast(device, seconds))
            tasks.start(self._answer())
            for adapter in broadcast.can_broadcast(self._adapters):
                tasks.start(self._seek(adapter))
            await asyncio.sleep(seconds)
        finally:
            await tasks.close()
        if errors:
            raise errors[0]

    def echoes(self) -> Iterator[Finding]:
        if self._denial:
            yield self._denial
            return
        ports: dict[Way, int] = {"multicast": mdns.MDNS_PORT, "broadcast": broadcast.SEEK_PORT}
        for way, port in ports.items():
            own = f"This computer's own {way} on UDP port {port}"
            if way in self._echoes:
                yield Finding("ok", f"{own} came back. That does not show that the router passes it on.")
            elif way == "broadcast" and not broadcast.can_broadcast(self._adapters):
                yield Finding("untested", "No interface here has a broadcast address.")
            else:
                what = f"failed: {self._errors[way]}" if way in self._errors else "did not come back"
                yield Finding("problem", f"{own} {what}.", self._advice.no_echo)

    async def tables(self) -> list[Finding]:
        if not self._heard:
            advice = "If one is open, type the address that its lobby shows: p2phearts join ADDRESS:PORT"
            return [Finding("note", "No table was heard of, by multicast or by broadcast.", advice)]
        findings = list(await asyncio.gather(*(self._visit(*pair) for pair in self._heard.items())))
        own = {adapter.host for adapter in self._adapters}
        remote = [one for one in self._heard.values() if not own & {at.host for at in one.addresses}]
        for way in get_args(Way):
            if remote and not any(way in one.ways for one in remote):
                text = f"Nothing came from other computers by {way}: the router or a firewall may drop it."
                findings.append(Finding("note", text, "One way is enough to find a table."))
        return findings

    def _hearing(self, way: Way) -> Callable[[Beacon, str], None]:
        def hear(beacon: Beacon, host: str) -> None:
            if beacon == self._probe:
                self._echoes.add(way)
            elif beacon.table != _PROBE_TABLE and (beacon in self._heard or len(self._heard) < _MOST_HEARD):
                heard = self._heard.setdefault(beacon, _Heard())
                heard.ways.add(way)
                if len(heard.addresses) < MOST_ADDRESSES:
                    heard.addresses.add(Address(host, beacon.port))

        return hear

    async def _multicast(self, device: list[Adapter], seconds: float) -> None:
        try:
            # With two, what the second knows of the probe can only have come through a socket.
            async with (
                mdns.responder(device[0], confined=bool(self._only)) as advertiser,
                mdns.responder(device[0], confined=bool(self._only)) as browser,
            ):
                await mdns.Adverts(advertiser, device).show(frozenset([self._probe]))
                await mdns.browse(browser, self._hearing("multicast"), seconds)
        except mdns.UNAVAILABLE as error:
            self._errors["multicast"] = _why(error)

    async def _answer(self) -> None:
        try:
            await broadcast.answer(lambda: [self._probe], self._adapters[0] if self._only else None)
        except OSError as error:
            self._errors["broadcast"] = _why(error)

    async def _seek(self, adapter: Adapter) -> None:
        async def after_asking() -> None:
            self._judge(adapter, None)
            await asyncio.sleep(_SEEK_EVERY)

        while True:
            try:
                await broadcast.seek(adapter, self._hearing("broadcast"), after_asking)
            except OSError as error:
                self._errors.setdefault("broadcast", _why(error))
                self._judge(adapter, error)
                await asyncio.sleep(_SEEK_EVERY)

    def _judge(self, adapter: Adapter, error: OSError | None) -> None:
        """By the last broadcast on the likeliest interface. macOS refuses those that come while it asks."""
        if adapter != self._adapters[0] or adapter.kind == "loopback":
            return
        self._denial = None
        if sockets.may_lack_local_network(error):
            text = "macOS denies this program the local network, or is still waiting for your answer."
            self._denial = Finding("problem", text, self._advice.local_network)
        elif sockets.is_forbidden(error):
            text = f"This computer forbids the game to send on {adapter.name}."
            self._denial = Finding("problem", text, self._advice.outgoing)
        self.has_tried_the_network = error is None or self._denial is not None

    async def _visit(self, beacon: Beacon, heard: _Heard) -> Finding:
        """The best that any of one peer's addresses gives."""
        ways = " and ".join(way for way in get_args(Way) if way in heard.ways)
        addresses = sorted(heard.addresses, key=lambda address: address.host)
        findings = await asyncio.gather(*(self._call(beacon, address, ways) for address in addresses))
        return min(findings, key=lambda finding: finding.verdict != "ok")

    async def _call(self, beacon: Beacon, address: Address, ways: str) -> Finding:
        where = f"at {address.host}:{address.port} was heard of by {ways}"
        table = f"Table {beacon.table.hex()[:6]} {where}"
        try:
            async with asyncio.timeout(CALL_SECONDS):
                answered = await call(address, self._only)
        except OtherVersion as error:
            return Finding("problem", f"{table}.", str(error))
        except (*BROKEN_LINK, TurnedAway) as error:
            advice = _unanswered(address, self._adapters)
            if sockets.is_forbidden(error):
                advice = self._advice.outgoing
            elif sockets.may_lack_local_network(error):
                advice = f"macOS may be denying the local network. {self._advice.local_network}"
            return Finding("problem", f"{table}, but its port does not answer: {_why(error)}.", advice)
        answered.frames.abort()
        if answered.key != beacon.key:
            return Finding("problem", f"{table}, but another peer answers there.", "It has probably closed.")
        advert = answered.hello.advert
        return Finding("ok", f"{advert.name!r} {where}, and its port answers." if advert else f"{table}.")


def _unanswered(address: Address, own: Sequence[Adapter]) -> str:
    if not any(IPv4Address(address.host) in adapter.interface.network for adapter in own):
        return "That address is on another subnet. Put both computers on the same Wi-Fi or router."
    return (
        f"Unless it has just closed, that computer's firewall probably blocks TCP port {address.port}. "
        "Run `p2phearts doctor` there."
    )


def _why(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return f"nothing came in {CALL_SECONDS:.0f} s"
    if sockets.is_forbidden(error):
        return "this computer forbids it"
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused"
    return getattr(error, "strerror", None) or str(error) or "the other end hung up"
