"""Who is told, on Ctrl-Z, that the table is waiting."""

from dataclasses import replace

from p2phearts.api import events as ev
from p2phearts.api.scene import Scene
from p2phearts.client.farewell import paused
from p2phearts.client.snapshot import Snapshot
from tests.client.script import SEATED


def waits(seated, closed=False, **scene):
    return "waiting for you" in paused(Snapshot(Scene(seated=seated, **scene), closed=closed))


def test_only_someone_whom_other_people_wait_for():
    bot = ev.Occupant("Wren", True, 0)
    watching = replace(SEATED, you=None)
    assert waits(SEATED)
    assert waits(watching, carrying=ev.Carrying(("Ben",)))
    assert not waits(watching)
    assert not waits(replace(SEATED, seats=(SEATED.seats[0], bot, bot, None)))
    assert not waits(SEATED, closed=True)
    assert not waits(None)
    assert "waiting" not in paused(None)
