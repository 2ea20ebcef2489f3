"""A computer that vanishes with its phones is one question for the others."""

from types import SimpleNamespace

import pytest

from p2phearts.api import events as ev
from p2phearts.table.company.votes.computers import GATHERING_SECONDS
from tests.sim.company import make_old, says
from tests.sim.test_carried import seat, to_mid_hand
from tests.sim.world import ONE_HAND, World

DEN = SimpleNamespace(key=bytes(32), name="Den")
"""A computer that has no seat."""


def table(*carriers, seed=1):
    """In mid-hand. Each seat's carrier is a seat before it, DEN, or None."""
    world = World(seed)
    world.host(ONE_HAND, carrier=carriers[0]).player.ignores.add("deal")
    for carrier in carriers[1:]:
        seat(world, carrier=world.nodes[carrier] if isinstance(carrier, int) else carrier)
    to_mid_hand(world, world.nodes[0])
    return world, world.nodes


def about(*seats):
    return ev.Ask("replace", seat=seats[0], seats=seats if len(seats) > 1 else None)


def questions(node):
    asks = ((event, event.ask if isinstance(event, ev.Unask) else event) for event in node.events)
    return [event for event, ask in asks if isinstance(ask, ev.Ask) and ask.what == "replace"]


def agreed(node):
    return {node.world.node_of(key) for key in node.peer.parts.replacing.consents()}


def vanish(world, *nodes, apart=1.0):
    for node in nodes:
        node.crash()
        world.pass_time(apart)


@pytest.mark.parametrize(
    ("carriers", "gone", "answer"),
    [
        ((None, None, 1, 1), (3, 1, 2), 2),
        ((None, 0, 0, None), (1, 2, 0), 0),
        ((DEN, None, DEN, DEN), (0, 2, 3), 3),
    ],
)
def test_one_answer_lets_the_last_person_go_on_alone(carriers, gone, answer):
    world, nodes = table(*carriers)
    (last,) = (node for place, node in enumerate(nodes) if place not in gone)

    vanish(world, *(nodes[place] for place in gone))

    ask = about(*sorted(gone))
    assert (questions(last), last.scene.polls) == ([ask], (ev.Poll(ask, (), voids=True),))
    assert last.told(ev.Offline) == []
    says(last, f"replace {answer}")
    last.player.attend()
    world.finish([last])
    assert (questions(last), len(last.told(ev.Voided))) == ([ask], 1)
    assert last.scene.seated.people == (last.scene.you,)


def test_links_that_go_silent_one_by_one_and_mend_are_one_question_put_once_and_withdrawn_once():
    world, (ann, ben, cat, dan) = table(None, None, None, 2)

    world.sever([ann, ben], [cat, dan])
    world.pass_time(15)
    says(ann, "wait 3")
    assert ann.peer.parts.replacing.ballot.no == {cat.key, dan.key}
    world.heal()
    world.pass_time(10)

    assert questions(ann) == questions(ben) == [about(2, 3), ev.Unask(about(2, 3))]


def test_people_who_come_back_one_by_one_are_not_asked_about_again():
    world, (ann, *others) = table(None, None, 1, 1)
    vanish(world, *others, apart=0.1)
    world.pass_time(10)

    for node in others:
        node.start()
        world.pass_time(2)

    assert questions(ann) == [about(1, 2, 3), ev.Unask(about(1, 2, 3))]


def test_an_earlier_program_votes_on_each_seat_and_the_vote_carries():
    world = World(1)
    ann = world.host(ONE_HAND)
    ann.player.ignores.add("deal")
    old = seat(world)
    make_old(old)
    cat = seat(world)
    dan = seat(world, carrier=cat)
    to_mid_hand(world, ann)
    vanish(world, cat, dan)
    assert (questions(ann), questions(old)) == ([about(2, 3)], [about(2), about(3)])

    says(ann, "replace 2")
    says(old, "replace 3")
    world.pass_time(2)
    assert ann.scene.polls == (ev.Poll(about(2, 3), ("Ben",), voids=True),)
    says(old, "replace 2")

    ann.player.attend()
    world.finish([ann, old])


def test_an_answer_covers_a_phone_that_goes_later_but_nobody_who_is_present():
    world, (ann, _, cat, dan) = table(None, None, None, 2)
    vanish(world, cat, apart=GATHERING_SECONDS + 1)
    says(ann, "replace 2")
    world.pass_time(1)
    assert agreed(ann) == {cat}

    vanish(world, dan)
    assert (agreed(ann), questions(ann)) == ({cat, dan}, [about(2)])

    dan.start()
    world.pass_time(3)
    assert agreed(ann) == {cat}


def test_a_false_claim_turns_no_answer_against_the_person_whom_it_names():
    world, (ann, _, victim, liar) = table(None, None, None, 2)
    vanish(world, liar, apart=GATHERING_SECONDS + 1)
    says(ann, "replace 3")
    world.pass_time(1)
    assert agreed(ann) == {liar}

    vanish(world, victim)

    assert (agreed(ann), questions(ann)) == ({liar}, [about(3), about(2)])


def test_a_claim_on_a_phone_does_not_join_its_computer():
    world, (ann, *others) = table(None, None, 1, 2)

    vanish(world, *others, apart=0.1)

    assert {ask for ask in ann.scene.asks if ask.is_request} == {about(1, 2), about(3)}


def test_someone_who_claims_an_absentees_computer_cannot_put_the_question_off_for_ever():
    world, (ann, _, cat, liar) = table(None, None, None, 2)
    vanish(world, cat)

    for _ in range(5):
        vanish(world, liar, apart=0.5)
        liar.start()
        world.pass_time(2.5)

    assert about(2) in ann.scene.asks
