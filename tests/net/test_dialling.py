"""The bounds on dialling."""

import asyncio
import errno
from collections import Counter

import pytest

from p2phearts.net import dialling
from p2phearts.net.handshake import call
from p2phearts.system import sockets
from p2phearts.wire.fields import MOST_ADDRESSES, Address
from tests.net.rig import PATIENCE, new_signer

SILENT = [Address(f"127.1.0.{number}", 1) for number in range(1, MOST_ADDRESSES + 1)]


class Silence:
    """Stands in for the network: no call to a silent address is answered."""

    def __init__(self, monkeypatch):
        self.open, self.peak, self.begun = Counter(), Counter(), 0
        self._changed = asyncio.Event()
        monkeypatch.setattr(dialling, "call", self._call)
        monkeypatch.setattr(dialling, "NEW_CALL_EVERY", 0.02)
        monkeypatch.setattr(dialling, "_HASTY_SECONDS", 0.1)

    async def until(self, begun):
        async with asyncio.timeout(PATIENCE):
            while self.begun < begun:
                self._changed.clear()
                await self._changed.wait()

    async def _call(self, address, interface, patience):
        if address not in SILENT:
            return await call(address, interface)
        self.open.update([address, "all"])
        self.peak |= self.open
        self.begun += 1
        self._changed.set()
        try:
            await asyncio.wait_for(asyncio.Event().wait(), patience)
        finally:
            self.open.subtract([address, "all"])


def cut_off(one, peers, addresses):
    one.network.connect({new_signer().key: tuple(addresses) for _ in range(peers)}, frozenset(), True, None)


async def test_one_silent_address_is_called_anew_but_never_often_at_once(station, monkeypatch):
    silence = Silence(monkeypatch)
    cut_off(station(), 1, SILENT[:1])
    await silence.until(3 * dialling.MOST_TO_ONE_ADDRESS)
    assert 1 < silence.peak["all"] <= dialling.MOST_TO_ONE_ADDRESS


async def test_a_computer_with_eight_phones_keeps_to_one_bound_and_still_reaches_a_peer(station, monkeypatch):
    silence, ann, bob = Silence(monkeypatch), station().host(), station()
    for _ in range(9):
        cut_off(station(), 3, SILENT)
    await silence.until(3 * dialling.MOST_CALLS)
    bob.network.connect({ann.key: (*SILENT[1:], ann.address)}, frozenset(), True, None)
    await bob.until("up")
    assert silence.peak["all"] <= dialling.MOST_CALLS


@pytest.mark.parametrize("number", [errno.EMFILE, errno.ENFILE, 10024])
async def test_having_no_handle_for_a_call_is_said_once_and_passes(station, monkeypatch, number):
    failures = [OSError(number, "No")] * 3

    async def scarce(*arguments):
        if failures:
            raise failures.pop()
        return await call(*arguments)

    monkeypatch.setattr(dialling, "call", scarce)
    monkeypatch.setattr(dialling, "NEW_CALL_EVERY", 0.02)
    bob = station().dial(station().host())
    await bob.until("up")
    assert bob.of("hindered") == [[sockets.OUT_OF_HANDLES]]
