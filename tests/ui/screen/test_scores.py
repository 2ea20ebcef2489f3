"""The moon, the score sheet and the end of the game."""

from dataclasses import replace

from p2phearts.api import events as ev
from p2phearts.api.commands import Deal, Moon
from p2phearts.engine import CLUBS, DIAMONDS, HEARTS, SPADES, Game
from p2phearts.ui.opening import Start
from tests.ui.screen.rig import ENTER, running
from tests.ui.screen.script import HANDS, RULES, SEATED, TABLE, Script, in_hand, seated

ONE_SUIT_EACH = [sorted(suit) for suit in (CLUBS, DIAMONDS, HEARTS, SPADES)]
LAST_SCORE = ev.Scored(1, (3, 3, 60, 20), (3, 3, 60, 20), None)


async def test_the_shooter_sees_both_outcomes_and_has_to_pick_one() -> None:
    async with seated() as client:
        script = Script(ONE_SUIT_EACH, Game(RULES, 3, (10, 30, 5, 7)))
        await client.tell(script.dealt, *script.run_out(), ev.Ask("moon"))
        await client.press(" ")
        assert client.words("Add 26")[-4:] == ["0", "56", "31", "33"]
        assert client.words("Deduct 26")[-4:] == ["-26", "30", "5", "7"]
        assert client.find("Ends the game. You win!")[1] == client.find("Add 26")[1] + 1
        assert client.find("The game goes on.")[1] == client.find("Deduct 26")[1] + 1
        await client.enter()
        assert client.sent == []
        await client.press("d" + ENTER)
        assert client.sent == [Moon("deduct")]
        await client.tell(script.scored("deduct"))
        assert "You shot the moon: 26 off." in client.text


async def test_the_dealer_deals_from_the_sheet_but_not_with_an_enter_meant_for_the_last_trick() -> None:
    async with seated() as client:
        script = Script()
        await client.tell(script.dealt, *script.run_out(), script.scored(), ev.Ask("deal"))
        await client.press(" " + ENTER)
        assert "After hand 1" in client.text
        assert client.sent == []
        await client.enter()
        assert client.sent == [Deal()]
        await client.tell(replace(script.dealt, hand=2))
        assert in_hand(client) == set(HANDS[0])


async def test_someone_elses_deal_leaves_the_sheet_open() -> None:
    async with seated(seating=replace(SEATED, dealer=1)) as client:
        script = Script()
        await client.tell(script.dealt, *script.run_out(), script.scored(), replace(script.dealt, hand=2))
        await client.wait(100)
        assert "After hand 1" in client.text
        assert "The next hand is dealt" in client.text
        await client.enter()
        assert in_hand(client) == set(HANDS[0])


async def test_a_sheet_reached_by_catching_up_has_the_latest_hands_of_a_long_game() -> None:
    async with seated() as client:
        script = Script(game=Game(RULES, 30))
        past = [script.dealt, *script.run_out(), script.scored()]
        await client.tell(TABLE, SEATED, *past, ev.CaughtUp(((1, 2, 3, 4),) * 29 + (script.scored().points,)))
        assert "After hand 30" in client.text
        assert client.words(" 29 ") == ["29", "1", "2", "3", "4"]
        assert "Total" in client.text


async def test_the_result_comes_with_the_last_score_and_outlasts_the_table() -> None:
    async with seated() as client:
        await client.tell(Script().dealt, LAST_SCORE)
        assert "You and Ben share the win!" in client.text
        await client.tell(ev.Over(LAST_SCORE.totals, (0, 1), "games/kitchen.hearts"), None)
        assert "games/kitchen.hearts" in client.text
        assert not client.task.done()
        await client.enter()
        await client.ended()


async def test_going_back_to_the_start_waits_for_the_record() -> None:
    async with running(Start(RULES)) as client:
        await client.list_tables()
        await client.press("h")
        await client.tell(TABLE, SEATED, Script().dealt, LAST_SCORE)
        await client.enter()
        assert "Saving the record…" in client.text
        assert client.services.table.running
        await client.tell(ev.Over(LAST_SCORE.totals, (0, 1), "kitchen.hearts"), None)
        await client.see("Tables nearby")
