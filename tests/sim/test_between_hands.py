"""After a score: the passes face up, and who is ready for the next hand."""

from dataclasses import replace

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from tests.sim.world import ONE_HAND, World


def after_one_hand(people):
    """With a spectator, who comes last."""
    world = World(0)
    nodes = world.table(people)
    nodes[0].player.ignores = {"deal"}
    nodes.append(world.join(watch=True))
    world.run(lambda: all(node.scene.scored for node in nodes))
    return world, nodes


def test_everyone_is_told_the_passes_also_on_catching_up():
    world, (*players, watcher) = after_one_hand(2)
    world.run(lambda: all(node.scene.passes and all(node.scene.passes.gave) for node in world.nodes), 5)
    gave = watcher.scene.review.gave

    assert [gave[node.scene.you] for node in players] == [node.scene.gave for node in players]
    assert {node.scene.passes for node in players} == {ev.Passes(1, gave)}
    assert len({card for seat in range(4) for card in watcher.scene.review.dealt(seat)}) == 52

    watcher.restart()
    world.run(lambda: watcher.scene.sheet and watcher.scene.review, 15)
    assert watcher.scene.review.gave == gave


def test_passes_are_told_again_as_more_keys_are_opened():
    world = World(0)
    host, *_ = nodes = world.table(4, ONE_HAND)
    world.finish()
    known = [sum(gift is not None for gift in told.gave) for told in host.told(ev.Passes)]

    # One key shows what its seat gave and what it got.
    assert (known[0], known[-1]) == (2, 4)
    assert known == sorted(set(known))
    assert host.scene.passes.gave == tuple(node.scene.gave for node in nodes)
    assert host.events.index(host.scene.passes) < host.events.index(host.scene.over)


def test_nothing_is_passed_on_a_hold_hand():
    world = World(0)
    (host,) = world.table(1, replace(ONE_HAND, passing=("hold",)))
    world.finish()

    assert host.told(ev.Passes) == [ev.Passes(1, ((), (), (), ()))]


def test_ready_is_shown_until_the_next_score_and_holds_nothing_up():
    world, (host, guest, watcher) = after_one_hand(2)
    for node in (guest, watcher, guest):
        node.command(cmd.Ready())
    world.run(
        lambda: (
            {(one.scene.gathering.watchers, one.scene.gathering.ready) for one in world.nodes}
            == {(("Cat",), (1,))}
        ),
        5,
    )

    host.command(cmd.Deal())
    world.run(lambda: len(host.told(ev.Dealt)) == 2)
    host.command(cmd.Ready())
    world.run(lambda: len(host.scene.sheet) == 2)

    assert host.scene.gathering.ready == ()
    assert not any(node.told(ev.Refused) for node in world.nodes)
