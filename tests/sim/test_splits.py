"""A table that has become two games: who is to move, what they are told, and becoming one again."""

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.table.player.splits import STANDS
from tests.sim.plots import paused

pytestmark = pytest.mark.slow


def offers(node):
    return [notice.text for notice in node.told(ev.Notice) if notice.offer == "rejoin"]


def costs(node):
    return [chance.cost for chance in node.told(ev.Chance) if chance.word == "rejoin"]


def split(people, apart, ignores):
    """The first so many people go on apart from the rest, and then the network heals."""
    world, nodes = paused(people)
    world.sever(nodes[:apart], nodes[apart:])
    for node in nodes:
        node.player.attend(ignores=ignores)
    world.run(lambda: all(len(node.ledger.sitting.people) < people for node in nodes))
    if "play" not in ignores:
        world.run(lambda: all(node.scene.scored for node in nodes))
    world.pass_time(2)
    world.heal()
    return world, nodes


@pytest.mark.parametrize("people", [2, 4])
def test_equal_sides_that_all_ask_to_rejoin_end_in_the_dealers_game(people):
    world, nodes = split(people, people // 2, {"deal"})
    stayers, movers = nodes[: people // 2], nodes[people // 2 :]
    world.run(
        lambda: all(map(offers, movers)) and all(ev.Notice(STANDS) in one.events for one in stayers), 20
    )
    sheet = stayers[0].scene.sheet
    assert movers[0].scene.sheet != sheet

    for node in nodes:
        node.command(cmd.Rejoin())

    world.run(lambda: all(node.scene.sheet == sheet for node in nodes), 2)
    world.run(lambda: all(len(node.ledger.sitting.people) == people for node in nodes), 10)
    assert [node.scene.you for node in nodes] == list(range(people))
    assert len({node.ledger.sitting.id for node in nodes}) == 1
    assert [costs(node) for node in movers] == [["Gives up the hand scored apart", None]] * len(movers)
    assert not any(offers(node) or costs(node) for node in stayers)


def test_only_the_one_who_was_alone_can_move_even_if_they_dealt():
    world, (loner, *three) = split(4, 1, {"play"})
    world.run(lambda: offers(loner), 20)
    game, voided = three[0].ledger.sitting, len(loner.told(ev.Voided))
    assert "gives up the hand in play here" in offers(loner)[0]

    three[0].command(cmd.Rejoin())
    loner.command(cmd.Rejoin())
    world.pass_time(8)

    assert all(game.id in [one.id for one in node.ledger.sitting.lineage] for node in (loner, *three))
    assert (len(loner.told(ev.Voided)), len(offers(loner))) == (voided, 1)
    assert not any(map(offers, three))


def test_the_offer_is_withdrawn_when_the_other_game_goes():
    world, (dealer, other) = split(2, 1, {"play"})
    world.run(lambda: offers(other), 20)

    dealer.crash()

    world.run(lambda: costs(other)[-1] is None, 5)
