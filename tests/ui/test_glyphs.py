"""Letters and ASCII take the cells that the symbols took."""

from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.api.settings import Settings
from p2phearts.ui import cells
from p2phearts.ui.glyphs import speller


@settings(derandomize=True, database=None, deadline=None)
@given(st.text() | st.text("♠♥╭─…→山😀é\u0308 aﬁ①"))
def test_ascii_is_pure_and_as_wide_as_what_it_stands_for(text):
    shown = "".join(cells.split(text))
    spelled = speller(Settings(ascii=True))(shown)
    assert spelled.isascii()
    assert len(spelled) == cells.width(shown)


def test_letters_stand_for_suits_but_not_for_a_heart_in_chat():
    letters = Settings(suits="letters")
    assert speller(letters)("Q♠ 10♥ J♦ 2♣") == "QS 10H JD 2C"
    assert speller(letters, quoting=True)("I ♥ you") == "I ♥ you"
    assert speller(Settings())("Q♠") == "Q♠"


def test_ascii_keeps_what_it_can_of_a_name():
    assert speller(Settings(ascii=True))("Zoë 山") == "Zoe ??"
