"""Text is measured, cut and wrapped by whole graphemes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.ui import cells

WIDTHS = {
    "🇩🇪": 2,
    "👨\u200d👩\u200d👧\u200d👦": 2,
    "❤\ufe0f\u200d🔥": 2,
    "👍🏽": 2,
    "♥\ufe0f": 2,
    "1\ufe0f\u20e3": 2,
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f": 2,
    "e\u0301": 1,
    "q\u0323\u0307": 1,
    "\u1112\u1161\u11ab": 2,
    "कि": 2,
    "क्त": 2,
    "क्षि": 3,
    "น้ำ": 2,
    "ที่": 1,
    "山": 2,
}


@pytest.mark.parametrize(("grapheme", "width"), WIDTHS.items(), ids=ascii)
def test_a_grapheme_is_kept_whole_or_not_at_all(grapheme, width):
    text = grapheme * 3
    assert (cells.visible(text), cells.width(text)) == (text, 3 * width)
    assert cells.head(text, 2 * width - 1) == cells.tail(text, 2 * width - 1) == grapheme
    assert cells.clip(text, 2 * width) == f"{grapheme}…"
    assert cells.clip_start(text, 2 * width) == f"…{grapheme}"
    assert cells.wrap(text, 3 * width - 1) == [grapheme * 2, grapheme]
    assert cells.ljust(grapheme, 4) == grapheme + " " * (4 - width)


def test_parts_are_composed_for_terminals_that_cannot_do_it():
    assert cells.split("e\u0301\u1112\u1161\u11ab") == ("é", "한", "")


def test_a_heap_of_marks_is_cut_down():
    assert [len(cell) for cell in cells.split("q" + "\u0301" * 400)] == [32]


@pytest.mark.parametrize(
    "hidden", ["\u200d", "\ufe0f", "\U000e0041", "\u200d\ufe0f\u200d", "\u00ad", "\u202e"], ids=ascii
)
def test_what_shapes_an_emoji_cannot_hide_in_a_word(hidden):
    assert cells.visible(f"Ch{hidden}at") == "Chat"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.sampled_from([*"".join(WIDTHS), *" a\u0600\u200c\x1b"]), max_size=12), st.integers(3, 9))
def test_any_jumble_of_parts_stays_within_its_room(text, room):
    pieces = [cells.clip(text, room), cells.clip_start(text, room), *cells.wrap(text, room)]
    assert max(map(cells.width, pieces)) <= room
