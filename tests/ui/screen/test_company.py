"""The people at a table: knocks, votes, chat, watching and leaving."""

from dataclasses import replace

import pytest

from p2phearts.api import commands
from p2phearts.api import events as ev
from p2phearts.engine import Card
from tests.client.script import SEATED, Script
from tests.ui.screen.rig import BACKSPACE, CTRL_C, ENTER, ESCAPE, UP
from tests.ui.screen.script import Size, at_each_size, click, in_hand, on_table, on_turn, prose, seated


@at_each_size
async def test_knocks_wait_their_turn_and_are_answered_by_key_or_click(size: Size) -> None:
    async with on_turn(size) as (client, _):
        await client.tell(
            ev.Ask("admit", name="Dot"), ev.Ask("admit", name="山田"), ev.Ask("admit", name="Eve")
        )
        assert "Dot asks to join. (2 more)" in client.text
        await client.press("+")
        await client.click(*client.find("[ - "))
        await client.tell(ev.Unask(ev.Ask("admit", name="Eve")))
        assert "asks to join" not in client.text
        assert client.sent == [commands.Admit("Dot"), commands.Deny("山田")]


@at_each_size
async def test_a_bot_is_away_with_its_runner_and_a_vote_put_off_stays_in_the_menu(size: Size) -> None:
    async with seated(size=size) as client:
        await client.tell(Script().dealt, ev.Waiting("play", (3,)))
        assert ("bot, run by Ben" if size[0] > 50 else "bot") in client.text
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


@at_each_size
async def test_chat_takes_every_key_until_it_is_sent(size: Size) -> None:
    async with on_turn(size) as (client, _):
        await client.tell(ev.Ask("admit", name="Dot"))
        await client.press(f"jc/qs +1?!{BACKSPACE}")
        await client.tell(ev.Said("Ben", "well?"))
        assert "Say: qs +1? " in client.text
        await client.press(ENTER + ENTER)
        assert client.sent == [commands.Say("qs +1?")]
        await client.enter()
        assert client.sent[1:] == [commands.Play(Card.parse("JC"))]


@at_each_size
async def test_older_chat_can_be_scrolled_to(size: Size) -> None:
    async with on_turn(size) as (client, _):
        await client.tell(
            *(ev.Said("Ben", f"line {number:02}") for number in range(45 if size[1] > 24 else 20))
        )
        await client.press("/")
        assert "line 00" not in client.text
        await client.press(UP * 45)
        assert "line 00" in client.text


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
        assert text in prose(client)


@at_each_size
async def test_a_spectator_sees_the_trick_and_can_ask_for_a_seat(size: Size) -> None:
    async with seated(seating=replace(SEATED, you=None), size=size) as client:
        script = Script()
        await client.tell(replace(script.dealt, cards=None), *script.others()[:-1])
        await client.press(" ")
        assert on_table(client) == set(script.hand.trick.cards)
        assert in_hand(client) == set()
        await client.press("s")
        assert client.sent == [commands.Sit()]


@at_each_size
async def test_help_and_settings_open_by_mouse_and_leave_the_selection_alone(size: Size) -> None:
    async with on_turn(size) as (client, _):
        await client.press("jc")
        await click(client, "? help")
        assert "Keys" in client.text
        await click(client, "Close")
        await click(client, "Esc menu")
        await click(client, "Settings")
        assert "Pace" in client.text
        await click(client, "Close")
        assert client.sent == []
        await click(client, "Play J♣")
        assert client.sent == [commands.Play(Card.parse("JC"))]


@at_each_size
async def test_chat_is_opened_and_sent_by_mouse(size: Size) -> None:
    async with on_turn(size) as (client, _):
        await click(client, "/ chat")
        await client.press("hello")
        await click(client, "Enter send")
        assert client.sent == [commands.Say("hello")]


@at_each_size
async def test_ctrl_c_asks_and_saving_sends_nothing(size: Size) -> None:
    async with on_turn(size) as (client, _):
        await client.press("?" + CTRL_C)
        rows = [client.find(label)[1] for label in ("Stay", "Save and quit", "Leave your seat to a bot")]
        assert rows == sorted(rows)
        assert "You can come back to this game" in client.text
        assert "Settings" not in client.text
        await click(client, "Save and quit")
        await client.ended()
        assert client.sent == []
        assert client.restored


@at_each_size
async def test_a_freed_seat_is_offered_to_a_spectator(size: Size) -> None:
    full = replace(SEATED, you=None, seats=(*SEATED.seats[:3], ev.Occupant("Dot", False, 3)))
    async with seated(seating=full, size=size) as client:
        await client.tell(replace(Script().dealt, cards=None))
        assert "Take a seat" not in client.text
        await client.tell(replace(SEATED, you=None))
        assert "A seat has come free." in client.text
        await client.enter()
        assert client.sent == []
        await click(client, "Take a seat")
        assert client.sent == [commands.Sit()]


async def test_rejoining_is_offered_only_after_the_table_has_mentioned_it() -> None:
    async with on_turn() as (client, _):
        await client.press(ESCAPE)
        assert "Rejoin" not in client.text
        await client.tell(ev.Chance("rejoin", "Gives up this game"))
        await client.click(*client.find("Rejoin the others"))
        assert client.sent == []
        await click(client, "[ Yes ]")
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
