"""Keys that a terminal leaves in a typed line, and commands in other layouts."""

import pytest

from p2phearts.api.commands import Play, Say
from p2phearts.api.openings import Start
from p2phearts.engine import Card
from p2phearts.ui.plain.keyboard import as_meant
from tests.client.script import RULES
from tests.ui.plain.rig import on_turn, running

SWITCH = "Switch your keyboard to Latin letters"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("", ""),
        ("say\tcafé", "say café"),
        ("say 🇩🇪\bhi", "say hi"),
        ("qh\x7fs", "qs"),
        ("\x1b[Iq\x13s\x1b[O", "qs"),
        ("\x1b[200~say hi\x1b[201~", "say hi"),
        ("\x1bOrc", "2c"),
    ],
    ids=ascii,
)
def test_what_can_be_understood_is(line, meant):
    assert as_meant(line) == meant


@pytest.mark.parametrize("line", ["\x1b[A", "qs\x1b[D\x1b[3~", "qs\x01say ", "qs\x1b", "\x1bOQ"], ids=ascii)
def test_a_line_that_was_edited_in_vain_does_nothing(line):
    assert "Nothing was done" in str(as_meant(line))


async def test_full_width_commands_work_and_chat_stays_as_typed():
    async with on_turn() as (client, _):
        await client.type("ｓａｙ　ｈｉ")
        await client.type("５ｃ")
        assert client.sent == [Say("ｈｉ"), Play(Card.parse("5C"))]


@pytest.mark.parametrize("line", ["5с", "play 5 с", "ыфн hi", "ξψ"], ids=ascii)
async def test_another_script_plays_nothing_and_is_told_why(line):
    async with on_turn() as (client, _):
        assert SWITCH in " ".join(await client.type(line))
        assert client.sent == []


async def test_at_the_menu():
    async with running(Start(RULES)) as client:
        assert SWITCH in " ".join(await client.type("рудз"))
        assert await client.type("ｈｅｌｐ") == await client.type("help")
