"""Chat that was said while someone was out of reach, and chat that is sent again."""

from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.table import inputs
from p2phearts.table.links.chat import KEPT_LINES
from p2phearts.wire.messages import Chat, Note
from tests.sim.test_lobby import lobby
from tests.sim.test_outages import cut_off, paused_game


def texts(node):
    return [said.text for said in node.told(ev.Said)]


def chat_notes(node):
    return [note for note in node.heard if isinstance(note, Note) and isinstance(note.remark.content, Chat)]


def say(node, *lines):
    for line in lines:
        node.command(cmd.Say(str(line)))
        node.world.pass_time(0.21)


def ordered_lobby(guests):
    """A real link keeps its messages in order."""
    world, *nodes = lobby(guests)
    world.pass_time(1)
    world.delay = 0
    return world, *nodes


@settings(derandomize=True, max_examples=5, deadline=None, database=None)
@given(st.lists(st.sampled_from([0, 2]), min_size=12, max_size=30))
def test_what_was_missed_comes_once_and_in_order(speakers):
    world, host, ben, _ = ordered_lobby(2)
    cut_off(world, ben, 6)
    for number, speaker in enumerate(speakers):
        say(world.nodes[speaker], number)
    world.pass_time(20)
    world.heal()
    say(host, "one", "two", "three")
    world.pass_time(3)

    assert texts(ben) == texts(host) == [*map(str, range(len(speakers))), "one", "two", "three"]


def test_it_comes_after_minutes_and_both_ways_but_not_from_someone_muted():
    world, host, ben, cat = ordered_lobby(2)
    ben.command(cmd.parse("mute Cat"))
    cut_off(world, ben, 6)
    for node in (host, cat, ben):
        say(node, node.name)
    world.pass_time(200)
    world.heal()
    world.pass_time(3)

    assert (texts(ben), texts(cat)) == (["Ben", "Ann"], ["Ann", "Cat", "Ben"])


def test_nothing_comes_from_longer_ago_than_lines_are_kept(monkeypatch):
    monkeypatch.setattr("p2phearts.table.links.chat.KEPT_SECONDS", 30)
    world, host, ben = ordered_lobby(1)
    cut_off(world, ben, 6)
    for line in ("lost", "kept"):
        say(host, line)
        world.pass_time(20)
    world.heal()
    world.pass_time(3)

    assert texts(ben) == ["kept"]


def test_a_newcomer_is_sent_only_what_has_just_been_said():
    world, host = ordered_lobby(0)
    say(host, "private")
    world.pass_time(15)
    say(host, "here he comes")
    ben = world.join()
    world.pass_time(5)

    assert {note.remark.content.text for note in chat_notes(ben)} == {"here he comes"}
    assert texts(ben) == ["here he comes"]


def test_a_flood_pushes_out_only_itself_and_none_of_it_can_be_replayed():
    world, host, ben, cat = ordered_lobby(2)
    cut_off(world, ben, 6)
    say(host, "dinner")
    say(cat, *range(KEPT_LINES + 10))
    world.heal()
    world.pass_time(3)
    assert texts(ben) == ["dinner", *map(str, range(11, KEPT_LINES + 10))]

    told = texts(host)
    for note in chat_notes(host)[:3]:
        host.take(inputs.Received(ben.key, note))

    assert texts(host) == told


def test_a_restart_neither_repeats_a_line_nor_lets_an_old_one_be_replayed():
    world, ann, ben, cat = paused_game(3)
    say(ann, "old")
    world.pass_time(30)
    say(ann, "recent")
    world.pass_time(2)
    ben.restart()
    world.pass_time(8)
    ben.take(inputs.Received(cat.key, chat_notes(cat)[0]))
    say(ann, "fresh")

    assert texts(ben) == ["old", "recent", "fresh"]
