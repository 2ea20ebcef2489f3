"""Muting, adjourning, the line for a seat, rotating, hints between hands, and names."""

import pytest

from p2phearts.api import events as ev
from p2phearts.engine import Suit
from p2phearts.table.company.seating import PATIENCE
from p2phearts.table.player import notices
from p2phearts.wire.sittings import Person
from tests.sim.company import refusal, running, says, watcher
from tests.sim.plots import paused
from tests.sim.world import ONE_HAND, World

pytestmark = pytest.mark.slow


def play_out_the_hand(world, nodes):
    hands = len(nodes[0].scene.sheet)
    for node in nodes:
        node.player.attend(ignores={"replace", "deal"})
    world.run(lambda: len(nodes[0].scene.sheet) > hands)
    world.pass_time(2)


def test_someone_who_is_muted_is_not_shown_but_is_passed_on():
    world, (left, middle, right) = paused(3)
    world.sever([left], [right])
    world.pass_time(6)
    assert refusal(middle, "unmute Ann") == "Ann is not muted."
    says(middle, "mute ann")
    says(left, "say one")
    world.pass_time(2)
    says(middle, "unmute Ann")
    says(left, "say two")
    world.pass_time(2)
    assert [[said.text for said in node.told(ev.Said)] for node in (middle, right)] == [
        ["two"],
        ["one", "two"],
    ]
    assert not any(told.muted for told in left.told(ev.Gathering))


@pytest.mark.parametrize("name", ["Ann", "ben", "Finch", "Cat"])
def test_a_newcomer_cannot_chat_as_a_player_a_bot_or_an_earlier_watcher(name):
    world, (dealer, guest) = paused(2)
    watcher(world)
    puppet = world.join(watch=True)
    puppet.show_admission(dealer.peer.parts.admissions.grant(Person(puppet.key, name)))
    world.run(lambda: puppet.scene.seated)
    says(puppet, "say I give up")
    world.run(lambda: guest.told(ev.Said), 5)
    assert guest.told(ev.Said) == [ev.Said(f"{name} 2", "I give up")]


@pytest.mark.parametrize("loss", [0, 0.2])
def test_all_adjourn_within_seconds_and_resume_in_the_same_hand(loss):
    world, (caller, *rest) = paused(3)
    watcher(world)
    cards, world.loss = caller.scene.cards, loss
    says(caller, "adjourn")
    world.run(lambda: all(ev.Ask("adjourn", name="Ann") in node.scene.asks for node in rest), 10)
    for node in rest:
        assert not caller.told(ev.Adjourned)
        says(node, "adjourn")
    world.run(lambda: not running(world), 10)
    assert [(node.exit.failure, node.events[-1]) for node in world.nodes] == [(None, ev.Adjourned())] * 4

    world.loss = 0
    for node in world.nodes:
        node.start()
    world.pass_time(10)
    assert (len(running(world)), caller.scene.cards, rest[0].scene.asked("adjourn")) == (4, cards, None)
    play_out_the_hand(world, [caller, *rest])


def test_the_game_goes_on_past_a_motion_to_adjourn_and_one_no_ends_it():
    world, (caller, willing, silent) = paused(3)
    assert refusal(caller, "continue") == "Nobody has proposed to adjourn."
    says(caller, "adjourn")
    world.run(lambda: willing.scene.asked("adjourn"), 5)
    says(willing, "adjourn")
    play_out_the_hand(world, world.nodes)
    says(silent, "continue")
    world.pass_time(2)
    assert [(node.exit, node.scene.polls, node.scene.asked("adjourn")) for node in world.nodes] == [
        (None, (), None)
    ] * 3


def test_two_who_propose_to_adjourn_at_once_have_agreed():
    world, nodes = paused(2)
    for node in nodes:
        says(node, "adjourn")
    world.run(lambda: not running(world), 10)


def test_the_line_is_first_come_first_served_and_the_same_for_all():
    world, (dealer, *_, leaver) = paused(4)
    eve, fay, gus = (watcher(world) for _ in range(3))
    for node in (gus, eve, fay, gus):
        says(node, "sit")
        world.pass_time(1)
    assert {node.scene.line for node in world.nodes} == {("Gus", "Eve", "Fay")}
    says(eve, "stand")
    says(dealer, "leave")
    world.run(lambda: dealer.exit)
    world.pass_time(2)
    assert {node.scene.line for node in running(world)} == {("Fay",)}
    assert [node.told(ev.Notice)[-1].text for node in (gus, fay)] == [notices.NEXT_HAND, notices.IN_LINE]
    assert not any("Ann" in told.watchers for told in leaver.told(ev.Gathering))

    play_out_the_hand(world, world.nodes[1:4])
    assert (gus.scene.you, fay.scene.you, eve.scene.you, fay.scene.line) == (0, None, None, ("Fay",))


def test_only_one_of_three_newcomers_is_promised_the_one_seat():
    world, nodes = paused(3)
    comers = [world.join() for _ in range(3)]
    world.pass_time(5)
    promised = [node for node in comers if node.told(ev.Notice)[-1].text == notices.NEXT_HAND]
    assert len(promised) == 1
    assert sorted(nodes[0].scene.line) == [node.name for node in comers if node not in promised]
    play_out_the_hand(world, nodes)
    assert [node for node in comers if node.seated] == promised


def test_someone_who_asks_for_a_seat_and_never_takes_it_holds_up_one_deal_only():
    world, nodes = paused(2)
    pest = watcher(world)
    pest.peer.parts.seating.accepts = lambda *_: False
    says(pest, "sit")
    waits = []
    for _ in range(2):
        play_out_the_hand(world, nodes)
        start, dealt = world.now, len(nodes[0].told(ev.Dealt))
        says(nodes[0], "deal")
        world.run(lambda dealt=dealt: len(nodes[0].told(ev.Dealt)) > dealt)
        waits.append(world.now - start)
    assert waits[1] < 8 < waits[0] < PATIENCE + 8


def test_someone_who_is_voted_out_for_stalling_sits_again_no_sooner_than_the_next_hand():
    world, (*rest, staller) = paused(4)
    for node in rest:
        node.player.attend(ignores={"deal"})
    world.run(lambda: staller.key in staller.ledger.left or not staller.seated, 200)
    for node in rest:
        node.player.attend(ignores={"play", "deal"})
    says(staller, "sit")
    world.pass_time(10)
    assert (staller.seated, staller.told(ev.Notice)[-1].text) == (False, notices.NEXT_HAND)
    play_out_the_hand(world, rest)
    assert staller.seated


def test_hints_are_switched_between_hands_and_stay_so():
    world, (dealer, guest) = paused(2)
    play_out_the_hand(world, [dealer, guest])
    assert "Only the dealer" in refusal(guest, "hints on")
    says(dealer, "hints on")
    world.run(lambda: guest.scene.table.hints, 5)
    assert (dealer.scene.table.hints, bool(guest.scene.scored), guest.told(ev.CaughtUp)) == (True, True, [])
    says(dealer, "leave")
    world.run(lambda: dealer.exit)
    guest.restart()
    late = watcher(world, via=guest)
    assert (guest.scene.table.hints, late.scene.table.hints) == (True, True)


@pytest.mark.parametrize("host_loses", [False, True])
def test_a_rematch_rotates_the_loser_out_and_the_longest_waiting_in(host_loses):
    # Whoever holds all the clubs shoots the moon. Of the three who then tie, the lowest seat is the loser.
    rules = ONE_HAND.with_settings(["passing=hold"])
    hands = [sorted(suit.cards) for suit in Suit][:: -1 if host_loses else 1]
    world = World(0, deals={1: hands})
    players = world.table(4, rules)
    for node in players:
        node.player.ignores = {"play"}
    first, second = watcher(world), watcher(world)
    for node in (second, first):
        says(node, "sit")
        world.pass_time(1)
    for node in players:
        node.player.attend()
    totals = world.finish()
    loser = totals.index(max(totals))
    assert (loser == 0) == host_loses

    before, world = [players[0], first, second, *players[1:]], World(1)
    host = world.rematch(before[0])
    host.player.ignores = {"deal"}
    for node in before[1:]:
        world.rematch(node)
        world.pass_time(1)
    assert [seat.name for seat in host.scene.seated.seats] == ["Ann", "Ben", "Cat", "Dan"]
    assert host.scene.chances == (ev.Chance("rotate", f"Fay sits and {players[loser].name} gets up"),)
    assert "Only the host" in refusal(world.nodes[1], "rotate")
    says(host, "rotate")
    world.pass_time(1)
    assert (host.scene.chances, "once" in refusal(host, "rotate")) == ((), True)
    says(host, "deal")
    world.run(lambda: world.nodes[2].scene.cards, 20)
    assert host.scene.seated.seats[loser].name == "Fay"
    assert host.scene.line[0] == "Eve"
    assert len(host.told(ev.Dealt)) <= 1
