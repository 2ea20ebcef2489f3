"""A peer whose saved game was put back from a backup is heard, whatever its clock says."""

from functools import partial
from itertools import pairwise

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.table import effects, inputs
from p2phearts.table.setup import Setup
from p2phearts.wire.fields import Address
from p2phearts.wire.messages import Note, Status
from tests.sim.company import watcher
from tests.sim.plots import paused
from tests.sim.test_lobby import lobby
from tests.sim.test_outages import paused_game

TODAY = 1.8e9


@pytest.fixture
def restart(monkeypatch):
    def restart(node, wall, disk=None):
        monkeypatch.setattr("tests.sim.node.Setup", partial(Setup, wall=wall + node.world.now))
        node.crash()
        node.disk = list(disk or node.disk)
        node.world.pass_time(0.1)
        node.start()
        node.world.pass_time(3)

    return restart


@pytest.mark.parametrize("wall", [TODAY, TODAY - 86400, 0])
@pytest.mark.parametrize("starts", [1, 3])
def test_its_status_its_bulletin_and_its_first_line_reach_everyone(restart, starts, wall):
    world, ann, ben, cat = paused_game(3)
    backup = list(ben.disk)
    for _ in range(starts):
        restart(ben, TODAY)
        ben.command(cmd.Say("before"))
        world.pass_time(1)

    restart(ben, wall, backup)
    ben.command(cmd.Say("after"))
    ben.command(cmd.parse("adjourn"))
    world.pass_time(2)
    assert ann.scene.asked("adjourn")
    assert [said.text for said in ann.told(ev.Said)] == ["before"] * starts + ["after"]
    cat.crash()

    world.run(lambda: ann.scene.away == {2}, 3)


@pytest.mark.parametrize("wall", [TODAY, 0])
def test_its_draft_of_the_lobby_takes_the_place_of_the_last(restart, wall):
    world, host = lobby(0)
    restart(host, TODAY)
    guest = world.join()
    world.run(lambda: guest.scene.you == 1)
    host.command(cmd.parse("rules omnibus"))
    world.pass_time(1)

    restart(host, wall)

    assert guest.scene.table.rules == host.scene.table.rules
    assert guest.scene.table.rules.name != "omnibus"


def test_it_looks_for_a_copy_where_a_later_run_of_its_key_said_that_it_was(restart):
    world, _, ben, _ = paused_game(3)
    backup, elsewhere, seen = list(ben.disk), Address("10.0.0.9", 1), []
    restart(ben, TODAY)
    ben.take(inputs.Moved((elsewhere,)))
    world.pass_time(1)
    watch = world.oracle.watch
    world.oracle.watch = lambda node, effect: (seen.append(effect), watch(node, effect))

    restart(ben, 0, backup)

    assert [one for one in seen if isinstance(one, effects.LookForCopy)] == [effects.LookForCopy(elsewhere)]


def test_a_peers_own_notes_that_are_passed_back_to_it_are_not_taken_for_a_later_runs():
    world, _ = paused(4)
    for _ in range(3):
        watcher(world)
    world.pass_time(1)

    heard = {sent.remark for node in world.nodes for sent in node.heard if isinstance(sent, Note)}
    for node in world.nodes:
        own = (remark for remark in heard if remark.author.person.key == node.key)
        statuses = [one.content for one in sorted(own, key=lambda one: one.serial)]
        statuses = [content for content in statuses if isinstance(content, Status)]
        assert statuses
        assert [one for one, following in pairwise(statuses) if one == following] == []
