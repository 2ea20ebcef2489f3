"""Someone who joins a long game sees it on a player's word while its past is checked."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as altered

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.engine import PRESETS
from p2phearts.table.player import preview
from p2phearts.wire.additions import Addition, Glimpse, Peek
from p2phearts.wire.entries import Entry
from p2phearts.wire.messages import Have
from tests.sim.world import World

pytestmark = pytest.mark.slow


@pytest.fixture
def table(monkeypatch):
    """Ann waits to play in hand 2, and one hand counts as a long game."""
    monkeypatch.setattr(preview, "FAR_BEHIND", 80)
    world = World(1)
    (host,) = world.table(1, replace(PRESETS["standard"], to=1000))
    world.run(lambda: host.scene.sheet and host.scene.hand and len(host.scene.hand.tricks) == 2)
    host.player.ignores = {"play"}
    world.run(lambda: host.scene.asked("play"))
    return world, host


def without_entries(_, message):
    return None if isinstance(message, Entry) else message


def seen(node):
    scene = node.scene
    return scene.seated.seats, scene.sheet, scene.moons, scene.game, scene.hand


def notices(node):
    return [notice.text for notice in node.told(ev.Notice)]


def test_the_present_table_is_shown_and_kept_up_before_any_entry_has_come(table):
    world, host = table
    host.rewrite = without_entries
    late = world.join(watch=True)
    world.run(lambda: late.told(ev.Unchecked), 2)

    kinds = [type(event) for event in late.events if not isinstance(event, ev.Played | ev.Trick)]
    assert kinds == [ev.Notice, ev.Checking, ev.Table, ev.Seated, ev.Dealt, ev.Unchecked, ev.Notice]
    assert notices(late) == [preview.CHECKING, preview.ON_WORD.format("Ann")]
    assert (seen(late), late.scene.you, late.scene.cards) == (seen(host), None, ())

    host.player.attend(ignores={"deal"})
    world.run(lambda: late.scene.scored, 8)
    assert (seen(late), late.told(ev.CaughtUp)) == (seen(host), [])

    host.rewrite = None
    world.run(lambda: late.told(ev.CaughtUp))
    percents = [event.percent for event in late.told(ev.Checking)]
    assert percents == sorted({*percents})
    assert (percents[0], percents[-1] > 50, late.scene.checking) == (0, True, None)
    assert (seen(late), notices(late)[-1]) == (seen(host), preview.CHECKED)


def test_chat_flows_and_the_rest_waits(table):
    world, host = table
    host.rewrite = without_entries
    late = world.join(watch=True)
    world.run(lambda: late.told(ev.Unchecked), 2)

    late.command(cmd.Say("Hello"))
    host.command(cmd.Say("Welcome"))
    late.command(cmd.Sit())
    world.pass_time(1)
    assert (
        {*late.told(ev.Said)} == {*host.told(ev.Said)} == {ev.Said("Ben", "Hello"), ev.Said("Ann", "Welcome")}
    )
    assert late.told(ev.Refused) == [
        ev.Refused("That must wait until the game so far is checked, which is 0% done.")
    ]

    host.rewrite = None
    world.run(lambda: late.told(ev.CaughtUp))
    late.command(cmd.Sit())
    host.player.attend()
    world.run(lambda: late.scene.you is not None)


@pytest.mark.parametrize(
    ("lie", "verdict"),
    [
        (lambda true: altered(true, sheet=bytes((0, 9, 9, 8, 0))), preview.FALSE),
        (lambda true: altered(true, leader=(true.leader + 1) % 4), preview.FALSE),
        (lambda true: altered(true, sheet=true.sheet * 2), preview.UNPROVEN),
    ],
)
def test_a_false_word_is_put_right_and_named(table, lie, verdict):
    world, host = table
    host.rewrite = lambda key, sent: lie(sent) if isinstance(sent, Glimpse) else without_entries(key, sent)
    late = world.join(watch=True)
    world.run(lambda: late.told(ev.Unchecked), 2)
    assert seen(late) != seen(host)

    host.rewrite = lambda _, sent: None if isinstance(sent, Glimpse) else sent
    world.run(lambda: late.told(ev.CaughtUp))
    assert (seen(late), notices(late)[-1]) == (seen(host), verdict.format("Ann"))
    assert not any(isinstance(record, Addition) for record in late.saved())


def test_an_earlier_program_is_not_asked_and_there_is_only_the_progress(table):
    world, host = table
    host.rewrite = lambda _, sent: altered(sent, items=sent.items[8:]) if isinstance(sent, Have) else sent
    late = world.join(watch=True)
    world.run(lambda: late.told(ev.CaughtUp))

    assert Peek() not in host.heard
    assert (len(late.told(ev.Checking)) > 1, late.told(ev.Unchecked), seen(late)) == (True, [], seen(host))


def test_a_short_game_has_no_preview(table, monkeypatch):
    monkeypatch.undo()
    world, host = table
    late = world.join(watch=True)
    world.run(lambda: late.told(ev.CaughtUp))

    assert Peek() not in host.heard
    assert (late.told(ev.Checking), notices(late), len(late.told(ev.Table))) == ([], [], 1)


def test_the_table_does_not_wait_to_seat_someone_who_is_still_checking(table):
    world, host = table
    host.rewrite = without_entries
    late = world.join()
    world.run(lambda: late.told(ev.Unchecked), 2)

    host.player.attend()
    world.run(lambda: late.scene.game.number == 3, 8)
    assert (len(late.told(ev.Unchecked)), late.told(ev.CaughtUp)) == (1, [])

    host.rewrite = None
    world.run(lambda: late.scene.you is not None)
