"""Whole games among honest peers, with every message free to overtake the others."""

from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.lines import to_line
from p2phearts.engine import DECK, PRESETS, Suit, receiver
from p2phearts.records.verify import verify
from tests.sim.world import ONE_HAND, World


@pytest.mark.curve
@pytest.mark.parametrize(("people", "preset"), [(1, "there"), (2, "omnibus"), (3, "standard"), (4, "there")])
def test_everyone_is_told_the_same_game(people, preset):
    world = World(people, delay=0.3)
    nodes = world.table(people, replace(PRESETS[preset], to=15, tie="share"))

    totals = world.finish()

    for kind in (ev.Played, ev.Trick, ev.Scored):
        assert all(node.told(kind) == nodes[0].told(kind) for node in nodes)
    assert totals == nodes[0].told(ev.Scored)[-1].totals
    assert verify(nodes[-1].record).totals == totals


@pytest.mark.parametrize(("people", "run_by"), [(1, [0, 0, 0, 0]), (2, [0, 1, 1, 0]), (3, [0, 1, 2, 1])])
def test_bots_are_spread_over_the_peers_and_spare_the_dealer(people, run_by):
    world = World(0)
    host, *_ = world.table(people)
    world.run(lambda: host.ledger)

    seats = host.scene.seated.seats
    assert [seat.run_by for seat in seats] == run_by
    assert [seat.bot for seat in seats] == [number >= people for number in range(4)]


def test_a_game_that_deals_itself_at_once_is_not_a_catching_up():
    world = World(0)
    solo = world.host(players=1, solo=True)
    world.run(lambda: solo.told(ev.Dealt))

    assert [type(event) for event in solo.events if to_line(event)][:3] == [ev.Table, ev.Seated, ev.Dealt]


def test_events_come_in_the_promised_order():
    world = World(0)
    host = world.host(replace(ONE_HAND, to=27, passing=("left", "hold")))
    world.finish()

    names = [
        f"ask {event.what}" if isinstance(event, ev.Ask) else type(event).__name__.lower()
        for event in host.events
        if to_line(event) and not (isinstance(event, ev.Ask) and event.what == "play")
    ]
    tricks = [*["played"] * 4, "trick"] * 13
    first = ["table", "seated", "ask deal", "seated", "dealt", "ask pass", "received", *tricks, "scored"]
    second = ["ask deal", "dealt", *tricks, "scored"]
    assert names[: len(first + second)] == first + second
    assert names[-1] == "over"
    assert sum(ask.what == "play" for ask in host.told(ev.Ask)) == 13 * len(host.scene.sheet)


def test_the_deal_is_a_whole_deck_and_each_pass_reaches_its_receiver():
    world = World(0)
    nodes = world.table(4, replace(ONE_HAND, passing=("right",)))
    world.finish()

    dealt = [node.told(ev.Dealt)[0].cards for node in nodes]
    passes = [node.told(ev.Received)[0] for node in nodes]
    assert sorted(card for cards in dealt for card in cards) == list(DECK)
    for seat, own in enumerate(passes):
        assert passes[receiver(seat, "right")].cards == own.gave
        played = {play.card for play in nodes[0].told(ev.Played) if play.seat == seat}
        assert played == {*dealt[seat], *own.cards} - {*own.gave}


SUIT_EACH = tuple(tuple(sorted(suit.cards)) for suit in Suit)
"""Seat 0 has every club, so once it has led it takes every trick."""


@pytest.mark.curve
@pytest.mark.parametrize("people", [1, 4])
def test_a_fixed_deal_is_dealt_and_passes_for_a_fair_one(people):
    world = World(0, deals={1: SUIT_EACH})
    nodes = world.table(people, ONE_HAND)

    totals = world.finish()

    assert tuple(node.told(ev.Dealt)[0].cards for node in nodes) == SUIT_EACH[:people]
    assert verify(nodes[0].record).totals == totals


def test_a_shooter_chooses_and_then_opens_the_next_hand():
    world = World(0, deals={1: SUIT_EACH})
    nodes = world.table(4, replace(PRESETS["there"], to=1000, shooter_leads=True, passing=("hold", "left")))
    nodes[0].player.choose = lambda scene, ask: cmd.Moon("deduct") if ask.what == "moon" else None
    world.run(lambda: all(node.scene.scored for node in nodes))

    assert [bool([ask for ask in node.told(ev.Ask) if ask.what == "moon"]) for node in nodes] == [
        True,
        *[False] * 3,
    ]
    for node in nodes:
        assert (node.scene.scored.moon.seat, node.scene.scored.moon.choice) == (0, "deduct")
        assert node.scene.scored.points == (-36, 0, 0, 0)
    world.run(lambda: any(play.hand == 2 for play in nodes[1].told(ev.Played)))
    assert nodes[1].scene.hand.shooter_opens
    assert nodes[1].told(ev.Played)[-1].seat == 0
