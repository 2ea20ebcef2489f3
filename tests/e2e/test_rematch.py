"""Rematches through `Tables`, with real sockets on loopback and real files."""

import asyncio
import socket
from contextlib import aclosing

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.listings import Failure
from p2phearts.api.owners import Player
from p2phearts.api.scene import Scene
from p2phearts.live.tables import Tables
from p2phearts.net.discovery import Discovery
from p2phearts.storage.home import Home
from tests.sim.world import ONE_HAND


class Visit:
    """One session. It plays its cards and admits whoever knocks, and leaves Deal to the test."""

    def __init__(self, session):
        self.session, self.scene, self.events = session, Scene(), []
        self._changed = asyncio.Event()
        self.task = asyncio.create_task(self._run())
        self.task.add_done_callback(lambda _: self._changed.set())

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition(self.scene):
                assert not self.task.done(), self.task.exception()
                self._changed.clear()
                await self._changed.wait()

    async def close(self):
        self.task.cancel()
        await asyncio.wait([self.task])

    async def _run(self):
        async with aclosing(self.session.events()) as events:
            async for event in events:
                self.events.append(event)
                self.scene = self.scene.after(event)
                self._changed.set()
                match event:
                    case ev.Ask("pass", cards=cards):
                        self.session.send(cmd.Pass(cards[:3]))
                    case ev.Ask("play", legal=legal):
                        self.session.send(cmd.Play(legal[0]))
                    case ev.Ask("admit", name=name):
                        self.session.send(cmd.Admit(name))


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """No discovery works, so only addresses can bring the players together."""
    monkeypatch.setattr(Discovery, "run", lambda self: asyncio.Event().wait())

    def make(name):
        # Another test could take the usual port between the two games.
        with socket.create_server(("127.0.0.1", 0)) as probe:
            given = {"interface": "127.0.0.1", "port": probe.getsockname()[1]}
        return Tables(Home(tmp_path / name), lambda: Player(name, "given"), given=given)

    return make


async def test_a_rematch_is_found_by_the_typed_address_and_survives_second_thoughts(tables):
    ann, ben = tables("Ann"), tables("Ben")
    host = Visit(ann.host(ONE_HAND, "easy"))
    await host.until(lambda scene: scene.table)
    guest = Visit(ben.join(f"127.0.0.1:{host.scene.table.port}", None))
    await guest.until(lambda scene: scene.you == 1)
    host.session.send(cmd.Swap(1, 3))
    host.session.send(cmd.Deal())
    await asyncio.gather(host.task, guest.task)
    first, promised = host.scene.table, guest.scene.over.rematch

    guest, host = Visit(ben.rematch()), Visit(ann.rematch())
    await guest.until(lambda scene: scene.seated)
    assert guest.events[0] == ev.Notice("Waiting for Ann to open the rematch.")
    await asyncio.gather(guest.close(), host.close())

    host, guest = Visit(ann.rematch()), Visit(ben.rematch())
    await guest.until(lambda scene: scene.seated)
    assert (guest.scene.table.id, guest.scene.you, host.scene.table.port) == (promised, 3, first.port)
    assert [event for event in host.events if isinstance(event, ev.Ask)] == [ev.Ask("deal")]
    host.session.send(cmd.Deal())
    await guest.until(lambda scene: scene.game)
    await guest.close()

    # Its key has signed by now, so a third try takes up the saved game.
    guest = Visit(ben.rematch())
    await guest.until(lambda scene: any(isinstance(event, ev.CaughtUp) for event in guest.events))
    assert (guest.scene.table.id, guest.scene.you) == (promised, 3)
    await asyncio.gather(guest.close(), host.close())

    for file in ben.home.games.glob(f"{promised[:12]}*"):
        file.unlink()
    with pytest.raises(Failure, match="its saved game has been deleted"):
        await Visit(ben.rematch()).task


async def test_a_solo_rematch_is_a_new_game_with_the_same_seat_and_levels(tables):
    ann = tables("Ann")
    with pytest.raises(Failure, match="no rematch"):
        await Visit(ann.rematch()).task
    first = Visit(ann.solo(ONE_HAND, "easy"))
    await first.until(lambda scene: scene.asked("deal"))
    for line in ("bots medium 1", "swap 0 2", "deal"):
        first.session.send(cmd.parse(line))
    await first.task
    second = Visit(ann.rematch())
    await second.until(lambda scene: scene.asked("deal"))
    await second.close()
    table = second.scene.table

    assert first.scene.over.rematch is None
    assert table.id != first.scene.table.id
    assert (table.rules, table.levels, table.port) == (ONE_HAND, ("easy", "medium", "easy", "easy"), None)
    assert second.scene.you == 2
