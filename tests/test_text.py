"""Names and chat cannot steer a terminal."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.text import LONGEST_NAME, clean, require_clean, unique


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("  Zoë ♥ 李  ", "Zoë ♥ 李"),
        ("a\x1b[31mb\x9b0m", "a[31mb0m"),
        ("one\ntwo\tthree\u2028four", "one two three four"),
        ("\u202egnp.exe\u2066", "gnp.exe"),
        ("\ufeff a\u200b\udc80", "a"),
        ("👩\u200d👧", "👩\u200d👧"),
    ],
)
def test_cleaning(typed, cleaned):
    assert clean(typed) == cleaned


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(max_codepoint=0x2100) | st.characters(categories=["Cc", "Cs", "Cf", "Zs"])))
def test_cleaned_text_passes_the_check_and_has_no_controls(text):
    cleaned = clean(text)
    require_clean(cleaned)
    assert not {unicodedata.category(character) for character in cleaned} & {"Cc", "Cs", "Zl", "Zp"}


@pytest.mark.parametrize("text", [" Ann", "Ann ", "A\x00", "A\nB"])
def test_unclean_text_is_refused(text):
    with pytest.raises(ValueError, match="control characters"):
        require_clean("fine", text)


def test_names_are_made_unique_within_their_limit():
    assert unique("Ann", ["Bob"]) == "Ann"
    assert unique("Ann", ["ANN", "ann 2"]) == "Ann 3"
    longest = "n" * LONGEST_NAME
    assert unique(longest, [longest]) == "n" * (LONGEST_NAME - 2) + " 2"
