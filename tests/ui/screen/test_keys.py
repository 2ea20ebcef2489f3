"""Escape sequences and keyboard layouts, as they show on the screen."""

import pytest

from p2phearts.api.commands import Play, Say
from p2phearts.api.openings import Start
from p2phearts.engine import Card
from tests.client.script import RULES
from tests.ui.screen.rig import ENTER, ESCAPE, running
from tests.ui.screen.script import on_turn, prose
from tests.ui.test_sequences import UNKNOWN

pytestmark = pytest.mark.system

FIVE, JACK = Play(Card.parse("5C")), Play(Card.parse("JC"))
NOISE = "".join(each for each in UNKNOWN[:-1] if each.isascii()) + "\x1bq\x1bs\x1b\r\x1c\x13\x11\x18\x00\x16"
SWITCH = "Switch your keyboard to Latin letters"


async def test_what_is_unknown_does_nothing_at_the_table_or_in_the_chat():
    async with on_turn() as (client, _):
        await client.press("5c")
        before = client.text
        await client.press(NOISE + "\x1b[1;5C\x17\x0c")
        await client.see("Kitchen")
        assert client.text == before
        await client.press(f"/one{NOISE} two{ENTER}")
        await client.enter()
        assert client.sent == [Say("one two"), FIVE]


async def test_alt_backspace_does_not_let_the_chat_reach_the_cards():
    async with on_turn() as (client, _):
        await client.press(f"/play teh\x1b\x7fjc{ENTER}")
        assert client.sent == [Say("play jc")]


@pytest.mark.parametrize(
    "keys",
    ["\x1bOuc\x1bOM", "\x1b[57404u\x1b[99u\x1b[57414u", "\x1b[1;2C\x1b[27;2;13~", "5C\r", "５ｃ\r", "٥c\r"],
    ids=["keypad", "kitty", "shift", "caps lock", "full width", "arabic digit"],
)
async def test_other_forms_of_the_keys_play_the_card(keys):
    async with on_turn() as (client, _):
        await client.press(keys)
        assert client.sent == [FIVE]


async def test_an_arrow_that_is_torn_from_its_esc_types_no_ace():
    async with on_turn() as (client, _):
        await client.press("?")
        await client.press(ESCAPE)
        await client.press("[C")
        await client.enter()
        assert client.sent == [FIVE]


async def test_a_paste_without_an_end_shows_and_then_the_keys_work():
    async with on_turn() as (client, _):
        await client.press("/\x1b[200~jc\rand more")
        await client.see("jc and more")
        await client.wait(3)
        await client.press(ENTER)
        assert client.sent == [Say("jc and more")]


async def test_old_and_odd_mouse_reports():
    async with running(Start(RULES)) as client:
        await client.see("Settings")
        x, y = client.find("Settings")
        await client.press(f"\x1b[M~!!\x1b[<0;999;999M\x1b[<0;0;0M\x1b[<7M\x1b[M {chr(x + 33)}{chr(y + 33)}")
        assert "Your name" in client.text
        written = client.display.written
        assert written.rfind("\x1b[?1000h") > written.rfind("\x1b[?1003l") > written.rfind("\x1b[?1003h")


async def test_ctrl_l_repaints_and_leaves_the_shells_screen_alone():
    async with on_turn() as (client, _):
        before = client.text
        client.display.write_raw("\x1b[5;5HA broadcast message from root\r\n")
        await client.press("\x0c")
        await client.see(before)
        assert "\x1b[?1049l" not in client.display.written


async def test_ctrl_z_with_no_shell_says_so():
    async with on_turn() as (client, _):
        await client.press("\x1a")
        assert "no shell to go back to" in prose(client)
        await client.wait(7)
        assert "no shell" not in prose(client)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        *((keys, SWITCH) for keys in ("ос", "5с", "ξψ", "חב", "تؤ", "처", "あ", "ी")),
        *((keys, "may need Shift") for keys in ("(", "é", "ř", "ç")),
    ],
    ids=ascii,
)
async def test_no_guess_plays_a_card_and_the_screen_says_why(keys, why):
    async with on_turn(size=(50, 16)) as (client, _):
        await client.press("jc" + keys)
        assert why in prose(client)
        await client.enter()
        assert client.sent == []
        assert why not in prose(client)
        await client.press("jc")
        await client.enter()
        assert client.sent == [JACK]


@pytest.mark.parametrize("key", "дДλךمㅣｌL", ids=ascii)
async def test_a_menus_key_works_in_any_layout(key):
    async with running(Start(RULES)) as client:
        await client.see("Settings")
        await client.press("l")
        lessons = client.lines[:-1]
        await client.press(ESCAPE)
        assert client.lines[:-1] != lessons
        await client.press(key)
        assert client.lines[:-1] == lessons
        assert ("read as l" in client.text) == (key not in "ｌL")


async def test_text_stays_as_it_was_typed_but_for_an_address():
    async with on_turn() as (client, _):
        await client.press(f"／Привет ５ｃ é{ENTER}")
        assert client.sent == [Say("Привет ５ｃ é")]
    async with running(Start(RULES)) as client:
        await client.see("Settings")
        await client.press(f"a１０。０。０。７：４０００{ENTER}")
        await client.see("Joining")
        assert client.services.opened == [("join", "10.0.0.7:4000")]
