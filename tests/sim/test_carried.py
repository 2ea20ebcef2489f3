"""Phones as the table sees them: who carries each, and which are asleep."""

from types import SimpleNamespace

import pytest

from p2phearts.api import events as ev
from p2phearts.table import inputs
from p2phearts.table.phase import Trigger
from p2phearts.wire.sittings import Person
from tests.sim.company import make_old, says, watcher
from tests.sim.world import ONE_HAND, World


def carriers(node):
    return [sitter and sitter.carried_by for sitter in node.scene.seated.seats]


def seat(world, **options):
    node = world.join(**options)
    world.run(lambda: node.scene.you is not None)
    world.pass_time(1)
    return node


def lobby(seed=1):
    """Ann hosts, Ben has a computer of his own, and Cat is on a phone that Ben carries."""
    world = World(seed)
    world.in_order = True
    ann = world.host(ONE_HAND)
    ann.player.ignores.add("deal")
    ben = seat(world)
    return world, ann, ben, seat(world, carrier=ben)


def to_mid_hand(world, ann):
    says(ann, "deal")
    world.run(lambda: len(ann.told(ev.Played)) > 6)
    ann.player.ignores.add("play")
    world.pass_time(1)


@pytest.mark.parametrize("seed", range(3))
def test_every_seating_that_shows_a_phone_names_its_carrier(seed):
    world, *_ = lobby(seed)
    seat(world)

    for node in world.nodes:
        sitters = {sitter for told in node.told(ev.Seated) for sitter in told.seats if sitter}
        shown = {(sitter.name, sitter.carried_by) for sitter in sitters}
        assert shown == {("Ann", None), ("Ben", None), ("Cat", "Ben"), ("Dan", None)}
        assert node.told(ev.Asleep) == []


def test_a_carrier_has_its_name_at_the_table_and_an_unknown_one_the_name_given():
    world, ann, ben, cat = lobby()

    for claim, shown in [(Person(ben.key, "Ann"), "Ben"), (Person(bytes(32), "Den"), "Den")]:
        cat.take(inputs.Carried(claim, False))
        world.pass_time(1)
        assert [carriers(node)[2] for node in world.nodes] == [shown] * 3

    cat.take(inputs.Carried(Person(cat.key, "Cat"), True))
    world.pass_time(1)
    assert (carriers(ann)[2], ann.scene.asleep) == (None, frozenset())


def test_a_change_of_carrier_in_mid_hand_tells_the_seats_and_nothing_else():
    world, ann, _, cat = lobby()
    to_mid_hand(world, ann)
    before = [len(node.events) for node in world.nodes]

    cat.carrier = ann
    cat.sleep(asleep=False)
    world.pass_time(1)

    for node, told in zip(world.nodes, before, strict=True):
        assert [type(event) for event in node.events[told:]] == [ev.Seated]
        assert carriers(node) == [None, None, "Ann", None]
    ann.player.attend()
    world.finish()


def test_nothing_is_told_of_phones_after_the_end():
    world, ann, _, cat = lobby()
    says(ann, "deal")
    world.run(lambda: cat.scene.over)
    assert cat.peer

    cat.carrier = SimpleNamespace(key=bytes(32), name="Den")
    cat.sleep()

    assert isinstance(cat.events[-1], ev.Over)


def test_sleep_follows_the_seat_and_ends_while_it_is_away_but_the_carrier_stays():
    world, ann, ben, cat = lobby()
    cat.sleep()
    world.pass_time(1)
    says(ann, "swap 2 3")
    to_mid_hand(world, ann)
    assert [node.told(ev.Asleep) for node in world.nodes] == [[ev.Asleep((2,)), ev.Asleep((3,))]] * 3

    cat.crash()
    world.run(lambda: ann.scene.away)
    assert (ann.scene.asleep, carriers(ann)[3]) == (frozenset(), "Ben")

    ben.restart()
    world.run(lambda: ben.scene.away)
    assert carriers(ben)[3] == "Ben"


def test_sleep_is_told_again_after_a_retelling_and_to_a_latecomer():
    world, ann, _, cat = lobby()
    to_mid_hand(world, ann)
    cat.sleep()
    world.pass_time(1)

    ann.peer.parts.lifecycle.on(Trigger.LOST_TRACK)
    late = watcher(world)
    world.pass_time(1)

    for node in (ann, late):
        told = [event for event in node.events if isinstance(event, ev.CaughtUp | ev.Asleep)]
        assert told[-2:] == [ev.CaughtUp(), ev.Asleep((2,))]
        assert carriers(node)[2] == "Ben"


def test_a_phone_sits_at_an_earlier_programs_table():
    world = World(1)
    ann = world.host(ONE_HAND, players=2)
    make_old(ann)
    world.join(carrier=SimpleNamespace(key=bytes(32), name="Den"))

    world.finish()

    assert carriers(world.nodes[1])[1] == "Den"
