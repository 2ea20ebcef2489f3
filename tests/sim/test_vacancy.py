"""A host who only watches holds its seat for its first phone."""

import pytest

from p2phearts.api import events as ev
from p2phearts.table import inputs
from p2phearts.table.company.vacancy import WAITS_FOR_A_PHONE
from p2phearts.wire.messages import Welcome
from tests.sim.company import refusal, says
from tests.sim.world import ONE_HAND, World


def vacant_table(**options):
    world = World(1)
    host = world.host(ONE_HAND, vacant=True, **options)
    host.player.ignores |= {"deal", "admit"}
    return world, host


def phone(world, name, **options):
    node = world.join(name=name, **options)
    world.nodes[0].take(inputs.Heir(node.key))
    return node


def names(node):
    return [sitter and sitter.name for sitter in node.scene.seated.seats]


def test_the_lobby_works_but_nothing_is_dealt_until_a_phone_has_the_seat():
    world, host = vacant_table()
    ben = world.join()
    world.run(lambda: ben.scene.you == 1)
    says(host, "swap 0 2")

    assert refusal(host, "deal") == WAITS_FOR_A_PHONE
    assert host.scene.asked("deal")

    phone(world, "Zoe")
    world.run(lambda: host.inherited)
    says(host, "deal")
    world.finish([host, ben])
    assert names(ben)[1:3] == ["Ben", "Zoe"]


def test_a_count_of_players_waits_for_the_phone():
    world, host = vacant_table(players=2)
    ben = world.join()
    world.pass_time(5)
    assert (ben.scene.you, ben.scene.in_lobby, refusal(host, "deal")) == (1, True, WAITS_FOR_A_PHONE)

    phone(world, "Zoe")
    world.run(lambda: ben.scene.game, within=10)
    assert names(ben)[0] == "Zoe"


def test_everyone_shows_the_phones_name_and_a_resumed_host_keeps_it():
    world, host = vacant_table()
    ben, cat = world.join(), world.join(watch=True)
    world.pass_time(2)

    heir = phone(world, "Ben")
    world.pass_time(15)
    says(host, "say Hello")
    world.pass_time(1)

    assert host.inherited == [heir.key]
    assert not any(isinstance(message, Welcome) for message in heir.heard)
    for node in (host, ben, cat):
        assert names(node) == ["Ben 2", "Ben", None, None]
        assert node.told(ev.Said) == [ev.Said("Ben 2", "Hello")]
    assert (host.scene.gathering.you, cat.scene.gathering.others) == ("Ben 2", ("Ben", "Ben 2"))
    assert host.connect.advert.dealer_name == "Ben 2"

    heir.crash()
    says(host, "deal")
    world.run(lambda: host.told(ev.Played))
    host.restart()
    world.finish([host, ben, cat])
    assert host.scene.gathering.you == names(host)[0] == "Ben 2"


def test_a_phone_that_is_turned_away_leaves_the_seat_to_the_next_and_a_third_sits_as_anyone():
    world, host = vacant_table(is_open=False)
    phones = [phone(world, name) for name in ("Xan", "Yul", "Zoe")]
    world.run(lambda: len(host.scene.asks) == 4)

    says(host, "deny Xan")
    assert refusal(host, "deal") == WAITS_FOR_A_PHONE
    says(host, "admit Yul")
    says(host, "admit Zoe")
    world.pass_time(3)

    assert host.inherited == [phones[1].key]
    assert names(phones[2]) == ["Yul", "Zoe", None, None]
    assert host.scene.asks == (ev.Ask("deal"),)


@pytest.mark.parametrize("knows", [True, False])
def test_a_phone_needs_the_passphrase_like_anyone(knows):
    world, host = vacant_table(is_open=False, passphrase="owl")
    phone(world, "Zoe", knows_passphrase=knows)
    world.pass_time(2)

    assert (bool(host.inherited), names(host)[0]) == (knows, "Zoe" if knows else "Ann")


def test_an_invited_key_need_not_knock_and_takes_no_vacant_seat():
    world, host = vacant_table(is_open=False, passphrase="owl")
    laptop = world.join(watch=True)
    host.invited = frozenset({laptop.key})
    host.restart()

    world.run(lambda: laptop.scene.seated, within=5)

    assert (host.inherited, names(laptop)) == ([], ["Ann", None, None, None])


def test_a_host_who_plays_gives_its_seat_to_nobody():
    world = World(1)
    host = world.host()
    host.player.ignores.add("deal")
    zoe = phone(world, "Zoe")
    world.run(lambda: zoe.scene.you is not None)

    assert (host.inherited, names(zoe)[:2]) == ([], ["Ann", "Zoe"])
