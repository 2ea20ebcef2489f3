"""Editing a line, in each field that has one."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.api.commands import Say
from p2phearts.api.openings import Join, Start
from p2phearts.api.settings import Settings
from p2phearts.ui import cells
from p2phearts.ui.screen.text_box import COMMANDS, TextBox
from tests.client.script import RULES
from tests.ui.screen.rig import BACKSPACE, ENTER, LEFT, running
from tests.ui.screen.script import on_turn

FLAG, FAMILY, ACCENTED = "🇩🇪", "👨‍👩‍👧", "e\u0301"
EDIT = "two x three\x1bb\x17\x01one \x05 four\x1b\x7f\x7f\x1b[1;5D"
"""It leaves `one two three`, with the caret at the last word."""


def edited(text: str, keys: str, longest: int = 40, *, masked: bool = False) -> str:
    """`|` is the caret."""
    box = TextBox(longest, masked=masked)
    box.insert(text)
    for key in keys.split():
        box.press(key)
    return f"{box.text[: box.caret]}|{box.text[box.caret :]}"


@pytest.mark.parametrize(
    ("text", "keys", "result"),
    [
        ("one two", "ctrl-a ctrl-f ctrl-d", "o|e two"),
        ("one two", "alt-b ctrl-u ctrl-e ctrl-y", "twoone |"),
        ("one two", "home alt-f ctrl-k", "one|"),
        ("a two", "home alt-d", "| two"),
        ("hub.local:4000", "alt-backspace", "hub.local:|"),
        ("go hub.local:4000", "ctrl-w", "go |"),
        ("one two three", "ctrl-w ctrl-w ctrl-y", "one two three|"),
        ("one two", "ctrl-w left ctrl-u ctrl-y alt-y", "two| "),
        ("one", "a b ctrl-w ctrl-_", "oneab|"),
        ("one", "a b ctrl-_", "one|"),
        ("", "backspace delete ctrl-w ctrl-t ctrl-y alt-y ctrl-_ alt-f", "|"),
        ("Zoë Müller", "alt-backspace", "Zoë |"),
        ("да,нет", "ctrl-left", "да,|нет"),
        (f"caf{ACCENTED} noir", "home ctrl-right", f"caf{ACCENTED}| noir"),
        (f"a{FLAG}{FAMILY}{ACCENTED}", "backspace backspace", f"a{FLAG}|"),
        (f"{FAMILY}{FLAG}b", "home right delete", f"{FAMILY}|b"),
        (f"{FLAG}{FAMILY}", "left ctrl-t", f"{FAMILY}{FLAG}|"),
        ("a\tb\r\n\x1b\u202ec\n", "", "a b c|"),
    ],
    ids=ascii,
)
def test_the_keys_of_a_shells_line(text, keys, result):
    assert edited(text, keys) == result


def test_the_limit_cuts_no_grapheme_and_holds_for_what_is_put_back():
    assert edited(f"abc{FAMILY}", "", longest=6) == "abc|"
    assert edited("abcd", "ctrl-u ctrl-y ctrl-y x", longest=6) == "abcdab|"


def test_a_mask_hides_the_words_and_a_sent_passphrase_is_gone():
    assert edited("open sesame", "alt-b", masked=True) == "|open sesame"
    box = TextBox(40, masked=True)
    box.insert("open sesame")
    box.press("ctrl-u")
    box.clear()
    box.press("ctrl-y")
    box.press("ctrl-_")
    assert box.text == ""


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*COMMANDS, *f"a .{FLAG}{FAMILY}{ACCENTED}" * 3]), max_size=40))
def test_the_caret_is_always_between_graphemes_and_the_text_within_its_limit(keys):
    box = TextBox(12)
    for key in keys:
        box.press(key)
        parts = cells.graphemes(box.text)
        assert len(box.text) <= 12
        assert box.caret in [len("".join(parts[:count])) for count in range(len(parts) + 1)]


def caret_is_at(client, text: str) -> bool:
    cursor = client.display.screen.cursor
    return client.find(text) == (cursor.x, cursor.y)


async def test_in_the_chat():
    async with on_turn() as (client, _):
        await client.press("/" + EDIT)
        assert "one two three" in client.text
        assert caret_is_at(client, "three")
        await client.press(f"山{FLAG}{BACKSPACE}{LEFT}")
        assert caret_is_at(client, "山three")
        await client.press(ENTER)
        assert client.sent == [Say("one two 山three")]


@pytest.mark.parametrize("opens", ["a", "pc", "s\r\x15"], ids=["address", "code", "name"])
async def test_on_the_start_screen(opens):
    async with running(Start(RULES)) as client:
        await client.see("Settings")
        await client.press(opens + EDIT)
        assert "one two three" in client.text
        assert caret_is_at(client, "three")


async def test_a_passphrase_is_edited_under_its_mask():
    async with running(Join("Kitchen")) as client:
        await client.see("Joining")
        asking = asyncio.create_task(client.services.ask_passphrase())
        await client.see("Passphrase")
        await client.press(f"wrong one\x17sesame{FLAG}\x01open ")
        assert " " + "•" * 12 + " " in client.text
        await client.press(ENTER)
        assert await asking == f"open sesame{FLAG}"


async def test_the_name_that_is_offered_can_be_edited():
    async with running(Start(RULES), settings=Settings()) as client:
        await client.see("Welcome")
        await client.press("\x01Dr ")
        assert "Name: Dr login" in client.text
