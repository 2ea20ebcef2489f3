"""Real peers and hand-driven callers on loopback."""

import asyncio
import secrets
from contextlib import suppress

import ifaddr

from p2phearts.crypto.signing import Signer
from p2phearts.net import interfaces
from p2phearts.net.errors import BROKEN_LINK
from p2phearts.net.handshake import call, challenge
from p2phearts.net.network import Network, Site
from p2phearts.net.ports import bind
from p2phearts.wire.discovery import Advert
from p2phearts.wire.fields import PROTOCOL_VERSION, Address
from p2phearts.wire.handshake import Identify

LOOPBACK = "127.0.0.1"
PATIENCE = 30
"""Seconds before a test gives up. None waits so long when it passes."""


def new_signer():
    # Tests that run side by side hear each other's beacons, so no two may share a key or a table.
    return Signer(secrets.token_bytes(32))


def pretend(monkeypatch, unplugged=(), default=None, **addresses):
    """Gives this computer other adapters, by name. No socket may be opened on them."""
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
    monkeypatch.setattr(interfaces, "is_connected", lambda name, index: name not in unplugged)
    monkeypatch.setattr(interfaces, "_default_host", lambda: default)


class Station:
    """A Network, and all that it has reported."""

    def __init__(self, table, passphrase=None, typed=None, copy_of=None, awaits_friends=False):
        async def ask_passphrase():
            return typed

        self.signer = signer = copy_of.signer if copy_of else new_signer()
        listening = bind(LOOPBACK, 0, or_any=False)
        self.key, self.table, self.address = signer.key, table, Address(*listening.getsockname())
        self.reports = []
        self._changed = asyncio.Event()
        self._locked = passphrase is not None
        site = Site(
            signer,
            table,
            listening,
            LOOPBACK,
            passphrase,
            ask_passphrase if typed else None,
            bool(copy_of),
            awaits_friends,
        )
        self.network = Network(site, self)
        self.network.start()

    def host(self, trusted=()):
        advert = Advert("Kitchen", self.key, "Ann", 3, "standard", 100, playing=False, locked=self._locked)
        self.network.connect({}, frozenset(trusted), True, advert)
        return self

    def dial(self, other, admitted=True):
        self.network.connect({other.key: (other.address,)}, frozenset([other.key]), admitted, None)
        return self

    def of(self, kind):
        return [details for reported, *details in self.reports if reported == kind]

    async def until(self, kind, count=1):
        async with asyncio.timeout(PATIENCE):
            while len(self.of(kind)) < count:
                self._changed.clear()
                await self._changed.wait()
        return self.of(kind)[count - 1]

    def cleared(self):
        self._report("cleared")

    def link_up(self, key, vouched, host):
        assert host == "127.0.0.1"
        self._report("up", key, vouched)

    def link_down(self, key, silent):
        self._report("down", key)
        self._report("silent" if silent else "hung up", key)

    def received(self, key, message):
        self._report("received", key, message)

    def moved(self, addresses, labels):
        self._report("moved", addresses)

    def hindered(self, why):
        self._report("hindered", why)

    def failed(self, error):
        self._report("failed", error)

    def _report(self, *report):
        self.reports.append(report)
        self._changed.set()


def proof(signer, answered, spake=None):
    return Identify(PROTOCOL_VERSION, signer.key, signer.sign(challenge(answered.hello, answered.key)), spake)


async def identified(station, signer):
    """The frames of a link that says nothing unless the test does."""
    answered = await call(station.address, LOOPBACK)
    answered.frames.write(proof(signer, answered))
    return answered.frames


async def hung_up(frames):
    """Waits for the other end to close, and gives the frames with content that came first."""
    heard = []
    async with asyncio.timeout(PATIENCE):
        with suppress(*BROKEN_LINK):
            while True:
                heard.append(await frames.read())
    frames.abort()
    return [raw for raw in heard if raw]
