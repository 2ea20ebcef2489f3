"""Passing and playing, by key and by mouse, and the pace of the cards."""

from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.api.commands import Pass, Play
from p2phearts.client.wording import short
from p2phearts.engine import PRESETS, QUEEN, Card
from tests.client.script import HANDS, SEATED, TABLE, Script, shuffled
from tests.engine.positions import cards
from tests.ui.screen.rig import BACKSPACE, ENTER, LEFT, RIGHT
from tests.ui.screen.script import Size, at_each_size, faces, in_hand, on_table, on_turn, seated

FIVE, JACK = cards("5C JC")
CHOSEN, MARKED, DIMMED = "║", "┃", "┆"


@pytest.mark.parametrize(
    ("keys", "card"),
    [(RIGHT, FIVE), (LEFT, JACK), (RIGHT * 3, FIVE), ("jc", JACK), ("J♣", JACK), (f"5d{BACKSPACE}c", FIVE)],
)
@at_each_size
async def test_a_card_is_chosen_by_arrows_or_typing_and_played_by_enter(
    size: Size, keys: str, card: Card
) -> None:
    async with on_turn(size) as (client, _):
        await client.press(keys)
        assert in_hand(client, CHOSEN) >= {card}
        assert f"Play {short(card)}" in client.text
        assert client.sent == []
        await client.press(ENTER)
        assert client.sent == [Play(card)]


@at_each_size
async def test_cards_that_may_not_be_played_are_dimmed_and_say_why(size: Size) -> None:
    async with on_turn(size) as (client, _):
        assert in_hand(client, DIMMED) == set(HANDS[0]) - {FIVE, JACK}
        for keys, why in [
            ("10h", "You still have a club"),
            ("th", "You still have a club"),
            ("2c", "You don't have the 2 of clubs"),
            ("q", "> q"),
            ("x", "Type a rank"),
        ]:
            await client.press(keys)
            assert why in client.text
            await client.enter()
        assert client.sent == []


@at_each_size
async def test_enter_alone_never_chooses_a_card(size: Size) -> None:
    async with on_turn(size) as (client, _):
        for _ in range(3):
            await client.enter()
        assert "Choose a card first" in client.text
        assert client.sent == []


@at_each_size
async def test_an_enter_already_on_its_way_when_the_turn_comes_plays_nothing(size: Size) -> None:
    async with seated(size=size) as client:
        script = Script()
        *plays, ask = script.others()
        await client.tell(script.dealt, *plays)
        await client.wait(5)
        await client.press("jc")
        await client.tell(ask)
        await client.wait(0.2)
        await client.press(ENTER)
        assert client.sent == []
        await client.enter()
        assert client.sent == [Play(JACK)]


@pytest.mark.parametrize("gaps", [[0], [0.2], [0.5, 0.03, 0.03, 0.03], [1.0, 0.1, 0.1]])
@at_each_size
async def test_a_doubled_or_held_enter_skips_ahead_and_plays_nothing(size: Size, gaps: list[float]) -> None:
    async with seated(size=size) as client:
        script = Script()
        await client.tell(script.dealt, *script.others())
        await client.press("jc" + ENTER)
        assert "Your turn" in client.text
        for gap in gaps:
            await client.wait(gap)
            await client.press(ENTER)
        await client.wait(5)
        assert client.sent == []


@at_each_size
async def test_a_second_enter_that_is_meant_plays(size: Size) -> None:
    async with seated(size=size) as client:
        script = Script()
        await client.tell(script.dealt, *script.others())
        await client.press("jc" + ENTER)
        await client.wait(0.6)
        await client.press(ENTER)
        await client.wait(0.2)
        assert client.sent == [Play(JACK)]


@at_each_size
async def test_a_double_click_selects_and_a_later_click_plays(size: Size) -> None:
    async with on_turn(size) as (client, _):
        place = faces(client)[JACK]
        await client.click(*place)
        await client.wait(0.2)
        await client.click(*place)
        assert "Play J♣" in client.text
        assert client.sent == []
        await client.wait(1)
        await client.click(*place)
        assert client.sent == [Play(JACK)]


@at_each_size
async def test_nothing_from_the_table_moves_the_selection_or_wipes_typing(size: Size) -> None:
    async with on_turn(size) as (client, script):
        ask = ev.Ask("play", legal=script.legal)
        again = Script()
        noise = [
            *(ev.Said("Ben", "hurry"), ev.Away(2), ev.Ask("admit", name="Dot"), ev.Ask("replace", seat=2)),
            *(TABLE, SEATED, again.dealt, *again.others()[:-1], ev.CaughtUp(), ask),
        ]
        await client.press("j")
        await client.tell(*noise)
        await client.press("c")
        await client.tell(*noise)
        await client.enter()
        assert client.sent == [Play(JACK)]


@at_each_size
async def test_a_refusal_is_shown_and_the_card_can_be_played_again(size: Size) -> None:
    async with on_turn(size) as (client, script):
        await client.press("jc" + ENTER)
        assert "Your turn" not in client.text
        await client.tell(ev.Refused("The seats are changing."), ev.Ask("play", legal=script.legal))
        assert "The seats are changing." in client.text
        await client.press("jc" + ENTER)
        assert client.sent == [Play(JACK)] * 2


@at_each_size
async def test_three_cards_are_marked_then_passed_and_the_new_ones_stay_marked(size: Size) -> None:
    async with seated(PRESETS["standard"], size=size) as client:
        await client.tell(ev.Dealt(1, "left", (0, 0, 0, 0), HANDS[0]), ev.Ask("pass", cards=HANDS[0]))
        ace = faces(client)[Card.parse("AH")]
        await client.press("qs kh" + ENTER)
        assert "Choose three cards first" in client.text
        await client.press(RIGHT + " ")
        await client.press("2d")
        assert in_hand(client, MARKED) >= set(cards("QS KH 5C"))
        assert "chosen three already" in client.text
        await client.press("5c")
        await client.click(*ace)
        assert client.sent == []
        await client.click(*client.find("Pass to Ben"))
        gave, got = cards("KH AH QS"), cards("2C KD AS")
        assert client.sent == [Pass(gave)]
        await client.tell(ev.Received(1, gave, got), ev.Ask("play", legal=got[:1]))
        assert "Robin passed you 2♣, K♦ and A♠." in client.text
        await client.tell(ev.Unask(ev.Ask("play", legal=got[:1])))
        assert in_hand(client, MARKED) >= set(got)
        assert client.text.count("new") == 3
        await client.tell(ev.Played(1, 0, got[0]))
        assert "new" not in client.text


@at_each_size
async def test_cards_come_one_at_a_time_and_a_finished_trick_lingers(size: Size) -> None:
    async with seated(size=size) as client:
        script = Script()
        await client.tell(script.dealt, *script.others(), ev.Said("Ben", "good luck"))
        assert "good luck" in client.text
        for shown, name in enumerate(["Ben", "Carla", "Robin"]):
            assert on_table(client) == set(cards("2C 3C 4C")[:shown])
            assert f"Waiting for {name} to play." in client.text
            await client.wait(0.56)
        await client.press("jc" + ENTER)
        await client.tell(*script.play(JACK), *script.others())
        await client.wait(1.4)
        assert on_table(client) == set(cards("2C 3C 4C JC"))
        assert "You take the trick." in client.text
        await client.wait(0.2)
        assert on_table(client) == set()
        assert "2♣ 3♣ 4♣ J♣" in " ".join(client.lines[client.find("2♣")[1]].split())
        assert ("last" if size[0] == 50 else "Last trick: you") in client.text
        assert "Your turn: lead" in client.text


@at_each_size
async def test_a_catching_up_is_shown_at_once(size: Size) -> None:
    async with seated(size=size) as client:
        script = Script()
        past = [*script.others()[:-1], *script.play(JACK), *script.play(QUEEN), *script.others()]
        await client.tell(TABLE, SEATED, script.dealt, *past[:-1], ev.CaughtUp(), past[-1])
        assert in_hand(client) == set(script.held[0])
        assert "Your turn" in client.text
        assert "Q♠ to you" in client.text


async def test_an_idle_table_leaves_no_timer_running() -> None:
    async with on_turn() as (client, _):
        assert not client.clock.advance(3600)


@pytest.mark.parametrize("seed", [1])
async def test_through_a_whole_hand_the_screen_agrees_with_the_engine(seed: int) -> None:
    async with seated() as client:
        script = Script(shuffled(seed))
        await client.tell(script.dealt, *script.others())
        while not script.hand.done:
            await client.wait(10)
            hand, card = script.hand, script.legal[-1]
            assert in_hand(client) == set(script.held[0])
            assert in_hand(client, "│") == set(script.legal)
            assert on_table(client) == set(hand.trick.cards)
            assert [int(line.split()[-2]) for line in client.lines[2:6]] == list(hand.points)
            assert ("Hearts broken" in client.text) == hand.broken
            assert ("Q♠ to come" in client.text) == (QUEEN not in hand.played)
            await client.press(f"{card}{ENTER}")
            assert client.sent.pop() == Play(card)
            await client.tell(*script.play(card), *script.others())
        await client.tell(script.scored())
        await client.wait(10)
        assert client.words("Total")[1:5] == [str(total) for total in script.scored().totals]


async def test_the_player_sits_at_the_bottom_with_the_next_seat_on_the_left() -> None:
    async with seated(seating=replace(SEATED, you=2), size=(120, 36)) as client:
        await client.tell(replace(Script().dealt, cards=HANDS[2]))
        felt = [line[:80] for line in client.lines]
        at = {
            name: next((line.index(name), y) for y, line in enumerate(felt) if name in line)
            for name in ("You", "Robin", "Ann", "Ben")
        }
        assert at["Robin"][0] < at["You"][0] < at["Ben"][0]
        assert at["Ann"][1] < at["Ben"][1] < at["You"][1]
