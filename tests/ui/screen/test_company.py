"""The lobby, and the people at a table: knocks, votes, chat, watching and leaving."""

from dataclasses import replace

import pytest

from p2phearts.api import commands
from p2phearts.api import events as ev
from p2phearts.engine import PRESETS, Card
from p2phearts.engine.explain import explain
from tests.ui.screen.rig import BACKSPACE, CTRL_C, ENTER, ESCAPE, LEFT, RIGHT, UP
from tests.ui.screen.script import RULES, SEATED, TABLE, Script, in_hand, on_table, on_turn, seated


@pytest.mark.parametrize("preset", PRESETS)
async def test_a_guest_sees_the_seats_the_address_and_all_the_rules_but_changes_nothing(preset: str) -> None:
    seating = replace(SEATED, you=1, seats=(*SEATED.seats[:2], None, None))
    async with seated(PRESETS[preset], seating) as client:
        await client.tell(ev.Waiting("deal", (0,)))
        prose = " ".join(client.text.split())
        for _, paragraph in explain(PRESETS[preset])[1:]:
            assert paragraph in prose
        assert prose.count("medium bot plays") == 2
        assert "192.168.1.20:47474" in prose
        assert "Waiting for Ann to deal." in prose
        await client.press(RIGHT + UP + ENTER)
        assert client.sent == []


async def test_the_dealer_changes_the_limit_and_the_preset_without_losing_house_rules() -> None:
    async with seated() as client:
        await client.tell(ev.Ask("deal"))
        await client.click(*client.find(" 75 "))
        house = replace(RULES, to=75)
        for keys, rules in [(RIGHT, house), (LEFT, replace(PRESETS["there"], to=75)), (ENTER, house)]:
            assert client.sent.pop() == commands.SetRules(rules)
            await client.tell(replace(TABLE, rules=rules))
            await client.press(keys)
        assert client.sent == [commands.Deal()]


async def test_knocks_wait_their_turn_and_are_answered_by_key_or_click() -> None:
    async with on_turn() as (client, _):
        await client.tell(
            ev.Ask("admit", name="Dot"), ev.Ask("admit", name="山田"), ev.Ask("admit", name="Eve")
        )
        assert "Dot asks to join. (2 more)" in client.text
        await client.press("+")
        await client.click(*client.find("[ - Turn away"))
        await client.tell(ev.Unask(ev.Ask("admit", name="Eve")))
        assert "asks to join" not in client.text
        assert client.sent == [commands.Admit("Dot"), commands.Deny("山田")]


async def test_a_bot_is_away_with_its_runner_and_a_vote_put_off_stays_in_the_menu() -> None:
    async with seated() as client:
        await client.tell(Script().dealt, ev.Waiting("play", (3,)))
        assert "bot, run by Ben" in client.text
        assert "thinking…" in client.text
        await client.tell(ev.Away(1), ev.Ask("replace", seat=1))
        assert "Waiting for Ben, who is away." in client.text
        assert "thinking…" not in client.text
        await client.press("-")
        assert "Let a bot play" not in client.text
        assert client.sent == [commands.Wait(1)]
        await client.press(ESCAPE)
        await client.click(*client.find("Let a bot play for Ben"))
        assert client.sent == [commands.Wait(1), commands.Replace(1)]


async def test_chat_takes_every_key_until_it_is_sent() -> None:
    async with on_turn() as (client, _):
        await client.tell(ev.Ask("admit", name="Dot"))
        await client.press(f"jc/qs +1?!{BACKSPACE}")
        await client.tell(ev.Said("Ben", "well?"))
        assert "Say: qs +1? " in client.text
        await client.press(ENTER + ENTER)
        assert client.sent == [commands.Say("qs +1?")]
        await client.enter()
        assert client.sent[1:] == [commands.Play(Card.parse("JC"))]


async def test_older_chat_can_be_scrolled_to() -> None:
    async with on_turn() as (client, _):
        await client.tell(*(ev.Said("Ben", f"line {number:02}") for number in range(20)))
        await client.press("/")
        assert "line 00" not in client.text
        await client.press(UP * 12)
        assert "line 00" in client.text


async def test_names_and_chat_in_any_script_line_up_and_steer_nothing() -> None:
    names = ["山田太郎" * 6, "Zoe\u0308", "\x1b[31m<b>\u202e😀"]
    others = tuple(ev.Occupant(name, False, seat) for seat, name in enumerate(names, 1))
    async with seated(seating=replace(SEATED, seats=(SEATED.seats[0], *others))) as client:
        dealt = replace(Script().dealt, totals=(7, 7, 7, 7))
        await client.tell(dealt, ev.Said(names[1], "\x1b]0;owned\x07\nBen: I fold"))
        buffer = client.display.screen.buffer
        assert [buffer[y][78].data for y in range(2, 6)] == ["7"] * 4
        assert client.display.screen.title == ""
        assert "\x1b[31m" not in client.display.written
        assert "\u202e" not in client.display.written
        assert client.find("Ben:")[0] > client.find("Chat")[0]


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (ev.Voided(1, "Ben left."), "Hand 1 does not count and is dealt again: Ben left."),
        (ev.Cheated(2, "Carla sent a false proof."), "Caught cheating: Carla sent a false proof."),
        (ev.Notice("The network changed."), "The network changed."),
    ],
)
async def test_trouble_stays_on_screen_into_the_next_deal(event: ev.Event, text: str) -> None:
    async with seated() as client:
        await client.tell(Script().dealt, event, Script().dealt)
        assert text in client.text


async def test_a_spectator_sees_the_trick_and_can_ask_for_a_seat() -> None:
    async with seated(seating=replace(SEATED, you=None)) as client:
        script = Script()
        await client.tell(replace(script.dealt, cards=None), *script.others()[:-1])
        await client.press(" ")
        assert on_table(client) == set(script.hand.trick.cards)
        assert in_hand(client) == set()
        await client.press("s")
        assert client.sent == [commands.Sit()]


async def test_help_has_the_keys_and_the_rules_in_force() -> None:
    async with on_turn() as (client, _):
        await client.press("jc?")
        assert "Mouse" in client.text
        await client.press(RIGHT)
        assert "No cards are passed." in client.text
        await client.enter()
        assert "Play J♣" in client.text
        assert client.sent == []


async def test_rejoining_is_offered_only_after_the_table_has_mentioned_it() -> None:
    async with on_turn() as (client, _):
        await client.press(ESCAPE)
        assert "Rejoin" not in client.text
        await client.tell(ev.Notice("The others went on. You can rejoin them."))
        await client.click(*client.find("Rejoin the others"))
        assert client.sent == [commands.Rejoin()]


async def test_leaving_waits_for_the_table_to_let_go() -> None:
    async with on_turn() as (client, _):
        await client.press(CTRL_C + UP + ENTER)
        assert client.sent == [commands.Leave()]
        await client.tell(ev.Said("Ben", "bye"))
        assert "Leaving the table…" in client.text
        assert client.services.table.running
        await client.tell(None)
        await client.ended()
