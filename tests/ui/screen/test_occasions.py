"""What the table recalls in a hand, where points came from, the moon, and the use of a large window."""

import re
from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.engine import Game
from tests.client.script import HANDS, RULES, SEATED, TABLE, Script, shuffled
from tests.engine.positions import cards
from tests.ui.screen.rig import Client
from tests.ui.screen.script import Size, at_each_size, faces, on_turn, prose, seated
from tests.ui.screen.test_scores import LAST_SCORE, ONE_SUIT_EACH

PASSING = replace(RULES, passing=("left",))


async def score(client: Client, script: Script) -> None:
    await client.tell(script.dealt, *script.run_out(), script.scored())
    await client.press(" ")


@at_each_size
async def test_the_table_shows_what_was_passed_and_who_played_what_last(size: Size) -> None:
    async with seated(PASSING, size=size) as client:
        script = Script(game=Game(PASSING))
        played = [*script.others()[:-1], *script.play(script.legal[0])]
        received = ev.Received(1, cards("TC TD AS"), HANDS[0][:3])
        await client.tell(script.dealt, received, *played, ev.CaughtUp())
        assert re.search("(Gave|You passed( to Ben)?) ?10♣ ?10♦ ?A♠", client.text)
        for name, card in (("Ben", "2♣"), ("Car", "3♣"), ("Rob", "4♣"), ("You", "5♣")):
            x, y = client.find(card)
            assert name in client.lines[y - 1][max(x - 1, 0) : x + 3]


async def test_chat_that_the_panel_has_no_room_for_comes_under_the_table() -> None:
    async with seated(PASSING, size=(73, 21)) as client:
        script = Script(game=Game(PASSING))
        await client.tell(
            script.dealt, ev.Received(1, cards("TC TD AS"), HANDS[0][:3]), ev.Said("Ben", "oh dear")
        )
        assert "Ben: oh dear" in client.text


@at_each_size
async def test_the_sheet_shows_where_the_points_came_from(size: Size) -> None:
    async with seated(size=size) as client:
        await score(client, Script(shuffled(3)))
        assert "1 1 20 0 -5 Took ♥×1 ♥×7 Q♠ ♥×5 J♦" in prose(client, left_of="The game so far")


@at_each_size
async def test_a_newcomers_sheet_has_the_people_who_sit_there_now(size: Size) -> None:
    async with seated(seating=replace(SEATED, you=None), size=size) as client:
        script = Script(shuffled(3))
        script.dealt = replace(script.dealt, cards=None)
        await score(client, script)
        seats = (*SEATED.seats[:3], ev.Occupant("Dot", False, 3))
        await client.tell(ev.Seated(3, 0, seats), ev.Gathering(ready=(2,)))
        shown = prose(client, left_of="The game so far")
        assert "Hand You Ann Ben Carla" in shown
        assert "Total -5 1 20 0 reading deals reading ready ✓" in shown


@pytest.mark.parametrize("size", [(50, 16), (80, 24), (120, 36), (160, 50)], ids=str)
@pytest.mark.parametrize("bare", [False, True], ids=["colour", "ascii"])
async def test_a_moon_rises_and_then_nothing_more_is_drawn(size: Size, bare: bool) -> None:
    async with seated(size=size, ascii=bare, colours="none" if bare else "two") as client:
        await score(client, Script(ONE_SUIT_EACH))
        before = client.text
        await client.wait(3)
        assert client.text != before
        assert "You shot the moon" in client.text
        assert ("##" if bare else "██") in client.text
        assert client.text.isascii() == bare
        assert client.text.count("?") == 1
        assert not client.clock.advance(60)


@pytest.mark.parametrize("size", [(120, 36), (160, 50)], ids=str)
@pytest.mark.parametrize("occasion", ["lobby", "sheet", "choice", "end"])
async def test_a_large_window_is_used_from_top_to_bottom(size: Size, occasion: str) -> None:
    async with seated(size=size) as client:
        script = Script(ONE_SUIT_EACH if occasion == "choice" else shuffled(3))
        hand = [script.dealt, *script.run_out()]
        events = {
            "lobby": [ev.Ask("deal")],
            "sheet": [*hand, script.scored(), ev.CaughtUp((script.scored().points,))],
            "choice": [*hand, ev.CaughtUp(), ev.Ask("moon")],
            "end": [script.dealt, LAST_SCORE],
        }
        await client.tell(replace(TABLE, solo=True), *events[occasion])
        body = client.lines[1:-4]
        assert sum(bool(line.strip()) for line in body) > 0.8 * len(body)
        assert max(len(line.strip()) for line in body) > 0.9 * size[0]


@pytest.mark.parametrize("size", [(50, 40), (80, 24), (160, 50)], ids=str)
async def test_a_game_against_bots_has_no_chat(size: Size) -> None:
    async with seated(size=size) as client:
        script = Script()
        for events in ([replace(TABLE, solo=True)], [script.dealt], [*script.run_out(), script.scored()]):
            await client.tell(*events)
            await client.press(" ")
            assert "chat" not in client.text.lower()
        await client.press("/")
        assert "The bots do not chat." in client.text


async def test_a_grand_card_has_as_many_pips_as_its_rank() -> None:
    async with on_turn((160, 50)) as (client, _):
        for card, count in zip(cards("5C 4S 8S TS 7H"), (5, 4, 8, 10, 7), strict=True):
            x, y = faces(client)[card]
            assert (
                sum(line[x - 2 : x + 7].count(card.suit.symbol) for line in client.lines[y - 1 : y + 6])
                == count
            )


async def test_the_chart_can_be_all_ascii() -> None:
    async with seated(ascii=True) as client:
        await client.tell(Script().dealt, LAST_SCORE)
        assert "1. * You 3" in prose(client)
        assert "1. # Ben 3" in prose(client)
        assert client.text.count("?") == 1


async def test_the_review_shows_all_three_cards_of_each_pass() -> None:
    gave = tuple(HANDS[(seat + 1) % 4][:3] for seat in range(4))
    async with seated(PASSING) as client:
        script = Script(game=Game(PASSING))
        await score(client, script)
        await client.tell(ev.Passes(1, gave))
        await client.press("r")
        felt = " ".join(word for line in client.lines for word in line[50:].split())
        for gift in ("2♣ 6♣ 7♣", "3♣ 8♣ 9♣", "4♣ Q♣ K♣", "5♣ J♣ 2♦"):
            assert gift in felt
