"""A network that drops: the lobby waits and mends, and whoever is cut off is told so."""

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.table import inputs
from p2phearts.table.links.direct import SILENCE_MINUTES
from p2phearts.table.player.reach import OUT_OF_REACH
from p2phearts.wire.fields import Address
from tests.sim.test_lobby import lobby, names
from tests.sim.world import ONE_HAND, World

BOUND = 60 * SILENCE_MINUTES


def cut_off(world, node, seconds):
    world.sever([node], [other for other in world.nodes if other is not node])
    world.pass_time(seconds)


def reach(node):
    return node.told(ev.Offline | ev.Online)


def paused_game(people):
    world = World(0)
    nodes = world.table(people, ONE_HAND)
    for node in nodes:
        node.player.ignores = {"pass", "replace"}
    world.run(lambda: all(node.scene.asked("pass") for node in nodes))
    world.pass_time(3)
    return world, *nodes


@pytest.mark.parametrize("who", [0, 1])
def test_a_lobby_waits_through_a_drop_and_mends_with_the_same_seats(who):
    world, host, ben, cat = lobby(2)
    ben.command(cmd.Sit(3))
    world.pass_time(1)
    host.command(cmd.Swap(3, 1))
    world.pass_time(1)
    seatings = [len(node.told(ev.Seated)) for node in world.nodes]

    cut_off(world, world.nodes[who], 40)
    assert cat.scene.away == {who}
    assert world.nodes[who].scene.away == {0, 1, 2} - {who}
    assert ben.told(ev.Notice) == [ev.Notice(OUT_OF_REACH)]
    world.heal()
    world.pass_time(3)

    assert cat.told(ev.Away | ev.Back) == [ev.Away(who), ev.Back(who)]
    assert [len(node.told(ev.Seated)) for node in world.nodes] == seatings
    assert not any(node.exit or node.scene.away for node in world.nodes)
    assert (reach(world.nodes[who]), reach(cat)) == ([ev.Offline(), ev.Online()], [])


def test_a_guest_who_reached_the_others_only_through_the_host_is_told_of_being_offline():
    world = World(0)
    world.host(ONE_HAND).player.ignores = {"deal"}
    ben, cat = world.join(), world.join()
    world.sever([ben], [cat])
    world.run(lambda: ben.scene.seated and len(ben.scene.seated.people) == 3)
    world.pass_time(2)
    cut_off(world, ben, 10)

    assert reach(ben) == [ev.Offline()]


def test_the_wait_for_a_silent_link_has_an_end():
    world, host, guest = lobby(1)
    cut_off(world, guest, BOUND)
    assert (names(host)[1], guest.exit) == ("Ben", None)
    world.pass_time(10)

    assert names(host)[1] is None
    assert guest.exit.failure == "The host has gone, so the table is closed."


def test_the_wait_ends_once_the_other_program_is_known_to_have_ended():
    world, host, guest = lobby(1)
    cut_off(world, guest, 10)
    host.take(inputs.LinkDown(guest.key))
    guest.take(inputs.LinkDown(host.key))
    world.run(lambda: guest.exit, 3)

    assert names(host)[1] is None


def test_quitting_a_lobby_is_no_absence():
    world, host, ben, cat, dan = lobby(3)
    ben.crash()
    world.pass_time(5)
    host.crash()
    world.run(lambda: cat.exit and dan.exit, 4)

    assert not any(node.told(ev.Away | ev.Offline) for node in world.nodes)


@pytest.mark.parametrize("seconds", [0, 10])
def test_the_deal_goes_on_without_an_absent_guest_who_sits_on_coming_back(seconds):
    world, host, ben, cat = lobby(2)
    host.player.ignores = {"pass"}
    cut_off(world, ben, seconds)
    host.command(cmd.Deal())
    world.run(lambda: cat.told(ev.Dealt), 10)
    assert cat.scene.seated.seats[1].bot
    world.heal()
    host.player.attend()
    world.run(lambda: ben.seated and ben.scene.you == 1)
    world.pass_time(1)

    assert not any(node.scene.away or node.scene.offline for node in world.nodes)


def test_only_those_present_count_towards_the_players_wanted():
    world, host, ben = lobby(1, players=3)
    cut_off(world, ben, 10)
    cat = world.join()
    cut_off(world, ben, 10)
    assert (names(cat), host.seated) == (["Ann", "Ben", "Cat", None], False)
    world.heal()

    world.run(lambda: ben.seated, 10)


def test_removing_an_absent_guest_frees_the_seat_at_once():
    world, host, guest = lobby(1)
    cut_off(world, guest, 10)
    host.command(cmd.parse("remove Ben"))

    assert names(host) == ["Ann", None, None, None]


def test_a_knock_outlasts_a_drop():
    world, host, guest = lobby(1, is_open=False)
    cut_off(world, guest, 40)
    assert ev.Notice(OUT_OF_REACH) in guest.events
    world.heal()
    host.player.attend(ignores={"deal"})

    world.run(lambda: guest.scene.you == 1, 5)


def test_whoever_is_cut_off_in_a_hand_is_told_so_before_any_question():
    world, ann, ben, cat = paused_game(3)
    told = len(ben.events)
    cut_off(world, ben, 10)
    news = [event for event in ben.events[told:] if isinstance(event, ev.Offline | ev.Away | ev.Ask)]
    assert news[:3] == [ev.Offline(), ev.Away(0), ev.Away(2)]
    assert ben.scene.asked("replace")
    world.heal()
    for node in world.nodes:
        node.player.attend(ignores={"replace"})
    world.finish()

    assert [reach(node) for node in (ann, ben, cat)] == [[], [ev.Offline(), ev.Online()], []]


def test_nobody_is_offline_for_resuming_first_or_for_adjourning():
    world, ann, ben, cat = paused_game(3)
    for node in (ann, ben, cat):
        node.command(cmd.parse("adjourn"))
        world.pass_time(1)
    world.run(lambda: ann.exit and ben.exit and cat.exit, 10)
    ann.start()
    world.pass_time(10)

    assert ann.scene.away == {1, 2}
    assert not any(map(reach, world.nodes))


def test_at_a_table_of_two_only_a_lost_network_is_being_offline():
    world, _, ben = paused_game(2)
    wifi = inputs.Moved((Address("10.0.0.2", 1),))
    ben.take(wifi)
    cut_off(world, ben, 10)
    assert not reach(ben)
    ben.take(inputs.Moved((Address("127.0.0.1", 1),)))
    assert reach(ben) == [ev.Offline()]
    assert (ben.scene.table.addresses, ben.scene.game is None) == (("127.0.0.1",), False)
    ben.take(wifi)
    world.heal()
    world.pass_time(2)

    assert reach(ben) == [ev.Offline(), ev.Online()]
