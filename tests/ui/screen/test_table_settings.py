"""What a player's settings do at the table: the pace, the assists, the scores, the tracker and the bell."""

from dataclasses import replace
from itertools import count

import pytest

from p2phearts.api import events as ev
from p2phearts.api.commands import Play
from p2phearts.engine import POINT_CARDS, TWO_OF_CLUBS, Card
from tests.client.script import HANDS, Script, shuffled
from tests.engine.positions import cards
from tests.ui.screen.rig import ENTER
from tests.ui.screen.script import Size, at_each_size, click, on_table, on_turn, prose, seated

JACK = Card.parse("JC")
OPENING = (HANDS[1], HANDS[0], *HANDS[2:])


@pytest.mark.parametrize(("pace", "shown"), [("slow", 0), ("normal", 1), ("fast", 3)])
async def test_the_pace_sets_how_soon_cards_appear(pace: str, shown: int) -> None:
    async with seated(pace=pace) as client:
        script = Script()
        await client.tell(script.dealt, *script.others())
        await client.wait(0.9)
        assert len(on_table(client)) == shown


@at_each_size
async def test_at_the_key_pace_each_trick_waits_for_a_key_or_a_click(size: Size) -> None:
    async with on_turn(size, pace="key") as (client, script):
        await client.press("jc" + ENTER)
        await client.tell(*script.play(JACK), *script.run_out())
        assert not client.clock.advance(3600)
        assert on_table(client) == set(cards("2C 3C 4C JC"))
        await click(client, "Next trick")
        await client.press(" ")
        assert on_table(client) == set(script.hand.tricks[1].cards)


async def test_a_change_of_pace_frees_a_trick_that_was_waiting() -> None:
    async with on_turn(pace="key") as (client, script):
        await client.press("jc" + ENTER)
        await client.tell(*script.play(JACK), *script.others())
        await click(client, "Esc menu")
        await click(client, "Settings")
        client.services.preferences.change(pace="fast")
        await click(client, "Close")
        assert "Your turn: lead" in client.text


@pytest.mark.parametrize(("forced", "sent"), [(True, [Play(TWO_OF_CLUBS)]), (False, [])])
async def test_a_forced_card_is_played_only_for_those_who_ask(forced: bool, sent: list[Play]) -> None:
    async with seated(play_forced=forced) as client:
        script = Script(OPENING)
        await client.tell(script.dealt, *script.others())
        await client.press("6")
        await client.wait(5)
        assert client.sent == sent
        assert "> 6" in client.text


async def test_the_hand_runs_out_once_nothing_scores() -> None:
    def spent(script: Script) -> bool:
        return script.hand.played >= {*POINT_CARDS, *cards("JD")} and not script.hand.worth(
            script.hand.trick.cards
        )

    for seed in count():
        script = Script(shuffled(seed))
        past = []
        while not script.hand.done and not (spent(script) and script.hand.turn == 0):
            past += script.play(max(script.legal, key=lambda card: abs(script.hand.worth([card]))))
        if not script.hand.done and len(script.legal) > 1:
            break
    async with seated(run_out=True) as client:
        await client.tell(script.dealt, *past, ev.CaughtUp(), ev.Ask("play", legal=script.legal))
        await client.wait(1)
        assert client.sent in [[Play(card)] for card in script.legal]


@at_each_size
@pytest.mark.parametrize("scores", [True, False])
async def test_running_scores_can_be_hidden_but_the_cues_stay(size: Size, scores: bool) -> None:
    async with seated(size=size, scores=scores) as client:
        script = Script()
        await client.tell(replace(script.dealt, totals=(41, 42, 43, 44)), *script.others())
        await client.wait(5)
        assert [total in client.text for total in ("41", "42", "43", "44")] == [scores] * 4
        assert "Hearts not broken · Q♠ to come · J♦ to come" in client.text
        assert "✓" in client.lines[0]


@at_each_size
async def test_the_tracker_leaves_out_what_is_held_or_played(size: Size) -> None:
    async with on_turn(size, tracker=True) as (client, _):
        assert ("♣ · · · · 6 7 8 9 10 · Q K A" if size[0] > 80 else "♣6789TQKA ") in prose(client)


@pytest.mark.parametrize(("bell", "wait", "rings"), [(True, 20, 1), (True, 5, 0), (False, 20, 0)])
async def test_the_bell_marks_a_turn_after_a_long_wait(bell: bool, wait: int, rings: int) -> None:
    async with seated(bell=bell) as client:
        script = Script()
        *plays, ask = script.others()
        await client.tell(script.dealt, *plays)
        await client.wait(wait)
        await client.tell(ask, ask)
        assert client.display.written.count("\a") == rings
