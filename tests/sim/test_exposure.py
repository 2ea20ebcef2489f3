"""Three hands give away the fourth."""

import pytest

from p2phearts.api import events as ev
from p2phearts.table.player.exposure import EXPOSED
from tests.sim.company import says
from tests.sim.test_carried import seat
from tests.sim.test_vanished_computer import DEN, table
from tests.sim.world import World


def warnings(node):
    return [notice.text for notice in node.told(ev.Notice) if "three hands" in notice.text]


@pytest.mark.parametrize(
    ("carriers", "warned"),
    [
        ((None, None, 1, 1), {"Ann": "Ben"}),
        ((DEN, DEN, None, DEN), {"Cat": "Den"}),
        ((None, 0, 0, DEN), {"Dan": "Ann"}),
        ((None, None, 1), {"Ann": "Ben"}),
        ((None, 0, 0, 0), {}),
        ((None, 0, None, 2), {}),
        ((None, None), {}),
        ((None,), {}),
    ],
)
def test_only_a_player_who_faces_one_other_computer_is_warned_and_once(carriers, warned):
    _, nodes = table(*carriers)

    told = {node.name: warnings(node) for node in nodes if warnings(node)}

    assert told == {name: [EXPOSED.format(holder)] for name, holder in warned.items()}


def test_the_warning_comes_before_the_deal_and_again_only_for_other_people():
    world = World(1)
    ann = world.host()
    ann.player.ignores.add("deal")
    *_, dan = [seat(world, carrier=DEN) for _ in range(3)]
    says(ann, "swap 0 1")
    assert len(warnings(ann)) == 1

    says(dan, "leave")
    world.run(lambda: dan.exit)
    seat(world, carrier=DEN)

    assert len(warnings(ann)) == 2
