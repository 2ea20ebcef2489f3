"""The moon, the score sheet and the end of the game."""

import re
from dataclasses import replace

from p2phearts.api import events as ev
from p2phearts.api.commands import Deal, Moon, Ready
from p2phearts.api.openings import Start
from p2phearts.engine import CLUBS, DIAMONDS, HEARTS, SPADES, Game
from tests.client.script import HANDS, RULES, SEATED, TABLE, Script
from tests.ui.screen.rig import ENTER, ESCAPE, UP, running
from tests.ui.screen.script import Size, at_each_size, click, in_hand, prose, seated

ONE_SUIT_EACH = [sorted(suit) for suit in (CLUBS, DIAMONDS, HEARTS, SPADES)]
LAST_SCORE = ev.Scored(1, (3, 3, 60, 20), (3, 3, 60, 20), None)


@at_each_size
async def test_the_shooter_sees_both_outcomes_and_has_to_pick_one(size: Size) -> None:
    async with seated(size=size) as client:
        script = Script(ONE_SUIT_EACH, Game(RULES, 3, (10, 30, 5, 7)))
        await client.tell(script.dealt, *script.run_out(), ev.Ask("moon"))
        await client.press(" ")
        if size[0] < 160:
            assert "After 0 56 31 33 Ends the game. You win!" in prose(client)
            assert "After -26 30 5 7 The game goes on." in prose(client)
        else:
            totals = re.findall(r"(\d+) → (-?\d+)", client.text)
            assert [int(after) for _, after in totals] == [0, -26, 56, 30, 31, 5, 33, 7]
            assert "Ends the game. You win! The game goes on." in prose(client)
        assert "Totals include J♦: 10 off for you." in client.text
        await client.enter()
        assert client.sent == []
        await client.press("d" + ENTER)
        assert client.sent == [Moon("deduct")]
        await client.tell(script.scored("deduct"))
        assert "You shot the moon: 26 off." in client.text


@at_each_size
async def test_the_dealer_deals_from_the_sheet_but_not_with_an_enter_meant_for_the_last_trick(
    size: Size,
) -> None:
    async with seated(size=size) as client:
        script = Script()
        await client.tell(script.dealt, *script.run_out(), script.scored(), ev.Ask("deal"))
        await client.press(" " + ENTER)
        assert "After hand 1" in client.text
        assert client.sent == []
        await client.enter()
        assert client.sent == [Deal()]
        await client.tell(replace(script.dealt, hand=2))
        assert in_hand(client) == set(HANDS[0])


@at_each_size
async def test_someone_elses_deal_leaves_the_sheet_open(size: Size) -> None:
    async with seated(seating=replace(SEATED, dealer=1), size=size) as client:
        script = Script()
        await client.tell(script.dealt, *script.run_out(), script.scored(), replace(script.dealt, hand=2))
        await client.wait(100)
        assert "After hand 1" in client.text
        assert "The next hand is dealt" in client.text
        await client.enter()
        assert in_hand(client) == set(HANDS[0])


@at_each_size
async def test_a_sheet_reached_by_catching_up_has_the_latest_hands_of_a_long_game(size: Size) -> None:
    async with seated(size=size) as client:
        script = Script(game=Game(RULES, 30))
        past = [script.dealt, *script.run_out(), script.scored()]
        await client.tell(
            TABLE, SEATED, *past, ev.CaughtUp(((1, 2, 3, 10),) * 29 + (script.scored().points,))
        )
        assert "After hand 30" in client.text
        assert "29 1 2 3 10 30 " in prose(client, left_of="The game so far")
        assert "Total" in client.text
        await client.press(UP * 30)
        assert "1 1 2 3 10 2 1 2 3 10" in prose(client, left_of="The game so far")


async def test_the_result_comes_with_the_last_score_and_outlasts_the_table() -> None:
    async with seated() as client:
        await client.tell(Script().dealt, LAST_SCORE)
        assert "You and Ben share the win!" in client.text
        await client.tell(ev.Over(LAST_SCORE.totals, (0, 1), "games/kitchen.hearts"), None)
        assert "games/kitchen.hearts" in client.text
        assert not client.task.done()
        assert "Rematch" not in client.text
        await client.enter()
        await client.ended()


async def test_going_back_to_the_start_waits_for_the_record() -> None:
    async with running(Start(RULES)) as client:
        await client.list_tables()
        await client.press("h")
        await client.tell(TABLE, SEATED, Script().dealt, LAST_SCORE)
        await click(client, "Back to start")
        assert "Saving the record…" in client.text
        assert client.services.table.running
        await client.tell(ev.Over(LAST_SCORE.totals, (0, 1), "kitchen.hearts"), None)
        await client.see("Tables nearby")


@at_each_size
async def test_putting_the_sheet_away_says_ready_once(size: Size) -> None:
    async with seated(seating=replace(SEATED, dealer=1), size=size) as client:
        script = Script()
        await client.tell(script.dealt, *script.run_out(), script.scored(), ev.Waiting("deal", (1,)))
        await client.press(" ")
        await click(client, "Ready")
        await client.enter()
        assert client.sent == [Ready()]
        assert "Waiting for Ben to deal." in client.text


@at_each_size
async def test_the_dealer_sees_who_is_ready(size: Size) -> None:
    async with seated(size=size) as client:
        script = Script()
        await client.tell(script.dealt, *script.run_out(), script.scored(), ev.Ask("deal"))
        await client.press(" ")
        await client.tell(ev.Gathering(ready=(2,)))
        assert "deals reading ready ✓ bot" in prose(client)
        assert "Ben is not ready yet." in client.text
        await client.tell(ev.Gathering(ready=(1, 2)))
        assert "Everyone is ready." in client.text


@at_each_size
async def test_a_review_outlasts_the_next_deal_and_comes_back_from_the_menu(size: Size) -> None:
    async with seated(seating=replace(SEATED, dealer=1), size=size) as client:
        script = Script()
        await client.tell(script.dealt, *script.run_out(), script.scored())
        await client.press(" r")
        left, top = client.find("Hand 1, face up")
        right, foot = client.find("Close")[0], client.find("Next ▶")[1]
        review = [line[left:right] for line in client.lines[top : min(foot, size[1] - 5)]]
        await client.tell(replace(script.dealt, hand=2, totals=script.scored().totals))
        assert [line[left:right] for line in client.lines[top : top + len(review)]] == review
        await click(client, "Close")
        await click(client, "Continue")
        assert client.sent == []
        await client.press(ESCAPE)
        await client.see("Review hand 1")
        await click(client, "Score sheet")
        assert "Total " + " ".join(map(str, script.scored().points)) in prose(client)


async def test_passes_that_are_opened_late_reach_the_review() -> None:
    rules = replace(RULES, passing=("left",))
    gave = tuple(HANDS[(seat + 1) % 4][:3] for seat in range(4))
    reviews = []
    for late in (False, True):
        async with seated(rules) as client:
            script = Script(game=Game(rules))
            await client.tell(
                script.dealt, *script.run_out(), script.scored(), *[ev.Passes(1, gave)] * (not late)
            )
            await client.press(" r")
            await client.tell(replace(script.dealt, hand=2))
            reviews.append(client.lines[1:-5])
            await client.tell(ev.Passes(1, gave))
            await client.see("You 2♣ 6♣ 7♣ to Ben")
            reviews.append(client.lines[1:-5])
    assert reviews[0] == reviews[1] == reviews[3] != reviews[2]


async def test_after_a_split_the_review_never_mixes_the_two_sides_hands() -> None:
    rules = replace(RULES, passing=("left",))
    theirs = (*HANDS[1:], HANDS[0])
    passes = ev.Passes(1, tuple(theirs[(seat + 1) % 4][:3] for seat in range(4)))
    async with seated(rules) as client:
        script = Script(game=Game(rules))
        await client.tell(script.dealt, *script.run_out(), script.scored())
        await client.press(" r")
        await client.tell(passes)
        assert "You ? ? ? to Ben" in client.text
        script = Script(theirs, Game(rules))
        retold = [replace(TABLE, rules=rules), SEATED, script.dealt, *script.run_out(), script.scored()]
        await client.tell(*retold, passes, ev.CaughtUp((script.scored().points,)))
        await client.see("You 3♣ 8♣ 9♣ to Ben")


@at_each_size
async def test_the_chart_tells_the_seats_apart_without_colour_and_the_sheet_marks_moons(size: Size) -> None:
    sheet = ((0, 16, 26, 26), (13, 3, 0, 0), (-10, 0, 13, 13), (0, 0, 13, 3))
    last = ev.Scored(4, sheet[-1], (3, 19, 52, 42), None)
    async with seated(size=size, colours="none") as client:
        await client.tell(Script().dealt, last, ev.CaughtUp(sheet, moons=((1, 0),)))
        standings = [client.find(entry)[::-1] for entry in ("● You", "■ Ben", "○ Robin", "▲ Carla")]
        assert standings == sorted(standings)
        for entry in ("● You 3", "■ Ben 19", "▲ Carla 52", "○ Robin 42"):
            assert entry in prose(client)
        axis = client.find("Hand  ")[1]
        right = client.lines[axis].index(" 4") + 1
        ends = [line[right] for line in client.lines[client.find("You win!")[1] : axis]]
        assert [mark for mark in ends if mark in "●■▲○"] == list("▲○■●")
        await click(client, "Sheet")
        await client.press(UP * 3)
        assert "1 ○ 0 16 26 26" in prose(client)


@at_each_size
async def test_a_rematch_opens_once_the_old_table_has_closed_and_can_be_backed_out_of(size: Size) -> None:
    async with seated(seating=replace(SEATED, you=None), size=size) as client:
        await client.tell(Script().dealt, LAST_SCORE, ev.Over(LAST_SCORE.totals, (0, 1), "a.hearts", "beef"))
        await click(client, "Rematch")
        assert client.services.opened == [("host", RULES)]
        await client.tell(None)
        await client.see("Gathering for the rematch")
        assert client.services.opened[1:] == [("rematch", None)]
        await click(client, "Esc")
        await client.ended()
