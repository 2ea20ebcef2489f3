"""What the page is sent of the felt and the shared screen."""

import json
import re
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.client.pacer import SHORT_BACKLOG
from p2phearts.ui import qr
from p2phearts.ui.page.visit import SHARED_SCREEN
from p2phearts.ui.page.window import Tap, Window
from tests.client.clock import SteppedClock
from tests.client.rig import visiting
from tests.client.script import PHONES, WITH_PHONES, shuffled
from tests.page.scenes_felt import SHOOTING, Picture, hang, pictures, playing

PICTURES = pictures()


async def view_of(picture):
    async with AsyncExitStack() as stack:
        window = Window("phone", SteppedClock())
        await hang(stack, window, picture)
        return window.view()


@pytest.mark.parametrize("you", [None, 0, 3])
@pytest.mark.parametrize("count", [0, 6, 31])
async def test_a_view_names_no_card_that_another_seat_holds(you, count):
    events, script = playing(count, you=you)
    view = await view_of(Picture(events, kind="screen" if you is None else "phone"))
    named = set(re.findall(r'"([2-9TJQKA][CDSH])"', json.dumps(view)))
    own = set() if you is None else set(map(str, script.held[you]))
    assert own <= named <= own | set(map(str, script.hand.played))


@pytest.mark.parametrize("name", PICTURES)
async def test_the_felt_is_a_few_kilobytes(name):
    view = await view_of(PICTURES[name])
    assert len(json.dumps([view["table"], view["screen"]])) < 4500


async def test_the_player_sits_at_the_bottom_and_play_goes_clockwise():
    events, script = playing(3, you=2)
    table = (await view_of(Picture(events)))["table"]
    assert [seat["name"] for seat in table["seats"]] == ["You", "Robin", "Ann", "Ben"]
    assert [seat["monogram"] for seat in table["seats"]] == list("CRAB")
    plays = [{"at": (seat - 2) % 4, "card": str(card)} for seat, card in script.hand.trick.plays]
    assert table["trick"]["plays"] == plays
    assert [seat["turn"] for seat in table["seats"]].index(True) == (script.hand.turn - 2) % 4


async def test_every_illegal_card_says_why():
    table = (await view_of(PICTURES["first turn"]))["table"]
    assert set(table["cards"]) - set(table["barred"]) == {"5C", "JC"}
    assert set(table["barred"].values()) == {"You still have a club, so you must follow suit."}
    assert table["told"] == "Robin plays the 4 of clubs. Your turn: follow clubs."


async def test_a_pass_stays_out_of_the_hand_unless_it_is_asked_for_again():
    async with AsyncExitStack() as stack:
        window = Window("phone", SteppedClock())
        visitor = await hang(stack, window, PICTURES["pass"])
        dealt = window.view()["table"]["cards"]
        await window.take(Tap("pass", question=window.view()["question"], cards=tuple(dealt[:3])))
        table = window.view()["table"]
        assert (table["pass"]["gave"], table["cards"]) == (dealt[:3], dealt[3:])
        await visitor.tell(PICTURES["pass"].events[-1])
        assert window.view()["table"]["cards"] == dealt


async def test_scores_and_the_tracker_follow_the_settings():
    events, _ = playing(20)
    bare = (await view_of(Picture(events, settings={"scores": False})))["table"]
    full = (await view_of(Picture(events, settings={"tracker": True})))["table"]
    assert (bare["out"], [seat["score"] for seat in bare["seats"]]) == (None, [None] * 4)
    assert [seat["score"]["total"] for seat in full["seats"]] == [34, 58, 12, 80]
    assert sum(map(len, full["out"].values())) == 3 * 8


async def test_seats_say_who_is_missing():
    table = (await view_of(PICTURES["awkward"]))["table"]
    assert [seat["brief"] for seat in table["seats"]] == ["", "away", "asleep", "away"]
    assert table["remarks"] == ["Unchecked, 40%", "1 watching"]


async def test_a_moon_is_told_once_its_last_trick_is_swept():
    events, script = playing(0, hands=SHOOTING)
    while script.hand.shooter is None:
        events += (last := script.play(script.legal[-1]))
    unswept = Picture(events[: -len(last)], last)
    assert (await view_of(unswept))["table"]["moon"] is None
    assert (await view_of(Picture(events)))["table"]["moon"]["title"] == "You shot the moon!"


async def test_each_answer_to_a_moon_has_its_totals():
    add, deduct = (await view_of(PICTURES["moon"]))["table"]["moon"]["choices"]
    assert (add["totals"], add["result"]) == ([24, 84, 38, 106], "Ends the game. You win!")
    assert (deduct["totals"], deduct["result"]) == ([-2, 58, 12, 80], "The game goes on.")


async def test_the_shared_screen_invites_only_while_a_seat_is_free():
    watched = PICTURES["screen hand"]
    rows = (await view_of(watched))["screen"]["invitation"]["rows"]
    assert tuple(tuple(dark == "1" for dark in row) for row in rows) == qr.modules(PHONES.url)
    full = ev.Seated(None, 0, (*WITH_PHONES.seats[:3], ev.Occupant("Dot", False, 3)))
    assert (await view_of(replace(watched, events=[*watched.events, full])))["screen"]["invitation"] is None


async def test_the_shared_screen_waits_for_no_key():
    events, script = playing(52, you=None)
    async with visiting(manner=SHARED_SCREEN, pace="key") as visitor:
        await visitor.tell(*events, script.scored())
        visitor.clock.advance(60)
        assert visitor.now.stage == "sheet"
        await visitor.tell(replace(script.dealt, hand=4, cards=None))
        assert visitor.now.stage == "hand"


async def test_the_shared_screen_keeps_up_with_players_who_skip_ahead():
    events, _ = playing(48, you=None, hands=shuffled(1))
    async with visiting(*events, manner=SHARED_SCREEN) as visitor:
        assert 48 - SHORT_BACKLOG <= len(visitor.now.scene.hand.played) < 48
