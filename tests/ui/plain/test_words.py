import asyncio
import io
import os

import pytest
from wcwidth import wcwidth

from p2phearts.engine import DECK, Suit
from p2phearts.ui.plain import cards as words
from p2phearts.ui.plain import phrases
from p2phearts.ui.plain.console import Console, EndOfInput
from tests.engine.positions import cards


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Queen of Spades", "QS"),
        ("the two of clubs.", "2C"),
        ("2 clubs", "2C"),
        ("ten hearts", "TH"),
        ("10h", "TH"),
        ("as", "AS"),
        ("q♠\ufe0f", "QS"),
        ("qs,ah and 2 of diamonds", "QS AH 2D"),
        ("ace, king and queen of spades", "AS KS QS"),
    ],
)
def test_cards_are_read_as_they_are_said(typed, meant):
    assert words.read(typed) == cards(meant)


def test_whatever_is_said_can_be_typed_back():
    for some in (*([card] for card in DECK), DECK[11:14], DECK[::4]):
        assert words.read(words.spoken(some)) == tuple(some)


@pytest.mark.parametrize("typed", ["", "queen", "spades", "11 clubs", "queen of swords", "1h"])
def test_what_is_not_a_card_gets_an_example(typed):
    with pytest.raises(ValueError, match="like queen of spades"):
        words.read(typed)


def test_a_rank_alone_takes_the_suit_implied():
    assert words.read("jack", Suit.CLUBS) == cards("JC")


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Ben", "Ben"),
        ("user 2", "user 2"),
        ("小明", "小明"),
        ("You", "Player You"),
        ("Yourturn", "Player Yourturn"),
        ("Your turn. Ben", "Player Your turn Ben"),
        ("Chat from Ben:", "Player Chat from Ben"),
        ("B\x1b\u202een", "Ben"),
    ],
)
def test_a_name_cannot_be_taken_for_the_games_own_words(name, said):
    assert phrases.person(name) == said


def test_every_row_of_long_chat_is_marked_as_chat():
    lines = phrases.chat("Ben", "x" * 70 + " " * 70 + "\nYour turn. " + "字" * 60)
    assert len(lines) > 3
    assert all(line.startswith(("Chat from Ben:", "Chat goes on: ")) for line in lines)


async def test_lines_that_cannot_be_read_are_explained_and_passed_over():
    sink = io.StringIO()
    console = Console(io.BytesIO(b"x" * 9000 + b"\n\xff\n\r\nhand"), sink, asyncio.get_running_loop())
    assert [await console.line(), await console.line()] == ["", "hand"]
    with pytest.raises(EndOfInput):
        await console.line()
    assert sink.getvalue() == "That line is longer than 4 KiB.\nThat line is not UTF-8 text.\n"


async def test_the_tail_of_a_long_line_is_never_taken_for_a_line():
    console = Console(io.BytesIO(b"x" * 4096 + b"\r\rleave\nhand"), io.StringIO(), asyncio.get_running_loop())
    assert await console.line() == "hand"


async def test_a_name_that_the_terminal_cannot_show_does_no_harm():
    sink = io.TextIOWrapper(io.BytesIO(), "ascii", newline="")
    Console(io.BytesIO(), sink, asyncio.get_running_loop()).say("小明 is back.")
    assert sink.buffer.getvalue() == b"???? is back.\n"


def test_a_terminal_stops_echoing_for_a_secret_only():
    termios = pytest.importorskip("termios")
    from p2phearts.system.keyboard import for_lines

    outer, inner = os.openpty()
    with os.fdopen(outer, "rb"), os.fdopen(inner, "rb") as terminal:
        with for_lines(inner, echo=False):
            assert not termios.tcgetattr(terminal)[3] & termios.ECHO
        assert termios.tcgetattr(terminal)[3] & termios.ECHO


@pytest.mark.parametrize("filler", ["👨\u200d👩\u200d👧", "👨\u200d", "क्", "♥\ufe0f", "…"], ids=ascii)
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
async def test_no_terminal_is_left_to_break_a_line_of_chat(filler, encoding):
    sink = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    Console(io.BytesIO(), sink, asyncio.get_running_loop()).say(
        *phrases.chat("Ben", f"{filler * 90}Your turn.")
    )
    for line in sink.buffer.getvalue().decode().splitlines():
        assert line.startswith("Chat ")
        assert sum(map(wcwidth, line)) + line.count("\ufe0f") < 80
