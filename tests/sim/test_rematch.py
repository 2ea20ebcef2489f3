"""A rematch: a new table for the same company, in the same seats."""

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from tests.sim.world import ONE_HAND, World


def names(node):
    return [seat and seat.name for seat in node.scene.seated.seats]


@pytest.fixture(scope="module")
def finished():
    """Ann hosted behind a passphrase from seat 2, Ben sat in seat 0, and Cat watched."""
    world = World(0)
    ann = world.host(ONE_HAND, is_open=False, passphrase="sesame")
    ann.player.ignores = {"deal"}
    ben, cat = world.join(knows_passphrase=True), world.join(knows_passphrase=True, watch=True)
    world.run(lambda: ben.scene.seated and cat.scene.seated)
    for line in ("swap 0 2", "swap 0 1", "bots medium 3", "hints on", "deal"):
        ann.command(cmd.parse(line))
    world.finish()
    return ann, ben, cat


def reopened(world, host):
    node = world.rematch(host)
    node.player.ignores = {"deal", "admit"}
    return node


def test_the_company_comes_back_without_knocking_game_after_game(finished):
    nodes, keys = finished, {node.key for node in finished}
    for seed in (1, 2):
        world, before = World(seed), nodes[0].scene
        (promised,) = {node.scene.over.rematch for node in nodes}
        ann, ben, cat = nodes = [reopened(world, node) for node in nodes]
        world.run(lambda ben=ben, cat=cat: ben.scene.seated and cat.scene.seated, 5)

        assert (names(ann), cat.scene.you) == (["Ben", None, "Ann", None], None)
        assert ben.scene.table.id == promised != before.table.id
        assert (ben.scene.table.name, ben.scene.table.rules) == ("Kitchen", ONE_HAND)
        assert ben.scene.table.levels == ("easy", "easy", "easy", "medium")
        assert (before.table.hints, ben.scene.table.hints) == (True, True)
        assert ann.told(ev.Ask) == [ev.Ask("deal")]
        assert keys.isdisjoint(node.key for node in nodes)
        keys |= {node.key for node in nodes}
        ann.command(cmd.Deal())
        world.finish()


def test_a_guest_waits_as_long_as_it_takes(finished):
    world = World(1)
    ben = world.rematch(finished[1])
    world.pass_time(120)
    reopened(world, finished[0])
    world.run(lambda: ben.scene.you == 0, 5)


def test_a_newcomer_needs_the_passphrase_and_leaves_the_old_seats_free(finished):
    world = World(1)
    ann = reopened(world, finished[0])
    friend, stranger = world.join(name="Dan", knows_passphrase=True), world.join(name="Eve")
    world.run(lambda: friend.scene.seated and stranger.exit, 5)
    ben, cat = world.rematch(finished[1]), world.rematch(finished[2])
    world.run(lambda: ben.scene.seated and cat.scene.seated, 5)
    cat.command(cmd.Sit())
    world.run(lambda: cat.scene.you, 5)

    assert stranger.exit.failure == "This table needs its passphrase."
    assert names(ann) == ["Ben", "Dan", "Ann", "Cat"]


@pytest.mark.parametrize("who", [0, 1])
def test_a_second_try_is_heard_by_those_who_remember_the_first(finished, who):
    world = World(1)
    ann, ben = nodes = [reopened(world, node) for node in finished[:2]]
    world.run(lambda: ben.scene.seated, 5)
    for line in ("stand", "sit", "stand", "sit"):
        ben.command(cmd.parse(line))
        world.pass_time(1)
    nodes[who].restart()
    world.pass_time(1.5)
    ben.command(cmd.Sit(3))
    world.run(lambda: names(ben) == names(ann) == [None, None, "Ann", "Ben"], 5)


def test_the_last_dealer_hosts_it():
    world = World(0)
    ann, ben, cat = world.table(3, ONE_HAND)
    world.run(lambda: ann.scene.hand)
    ann.command(cmd.Leave())
    world.finish([ben, cat])
    world = World(1)
    ben, cat = reopened(world, ben), world.rematch(cat)
    world.run(lambda: cat.scene.seated, 5)

    assert (names(cat), cat.scene.seated.dealer) == ([None, "Ben", "Cat", None], 1)
