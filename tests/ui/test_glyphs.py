"""Everything that is drawn can be shown, in the cells that it was given."""

import ast
import io
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import p2phearts
from p2phearts.api.settings import Settings
from p2phearts.system import fonts
from p2phearts.system.display import Display
from p2phearts.ui import cells
from p2phearts.ui.glyphs import FAMILIES, speller
from p2phearts.ui.stand_ins import STAND_INS
from tests.ui.test_cells import WIDTHS

ENCODINGS = (
    "ascii",
    "cp437",
    "cp850",
    "cp1252",
    "latin-1",
    "koi8-r",
    "shift_jis",
    "euc_jp",
    "euc_kr",
    "gbk",
    "big5",
)
DISPLAYS = {
    **{encoding: Display(encoding) for encoding in ENCODINGS},
    "wide symbols": Display(wide_symbols=True),
    "linux": Display(font=fonts.of_linux("")),
    "consolas": Display(font=fonts.of_windows("Consolas", 850)[1]),
    "raster": Display(font=fonts.of_windows("Terminal", 850)[1]),
}
NEVER_DRAWN = (
    "ui/page",
    "ui/layouts.py",
    "ui/cells.py",
    "ui/glyphs.py",
    "ui/screen/painter.py",
    "system/fonts.py",
    "text.py",
)
ONLY_READ = "♡♢♤♧"


def spell(text, display="ascii", **changes):
    return speller(Settings(**changes), DISPLAYS.get(display, Display())).spell(text)


def test_every_symbol_in_the_program_and_its_lessons_has_a_stand_in():
    root, found = Path(p2phearts.__file__).parent, set()
    for path in root.rglob("*.toml"):
        found |= set(path.read_text("utf-8"))
    for path in root.rglob("*.py"):
        source = path.read_text("utf-8")
        is_plain = source.isascii() and not re.search(r"\\[uUN]", source)
        # What is only read, such as a mark of byte order or a keyboard's layout, has no need of one.
        if not (is_plain or path.relative_to(root).as_posix().startswith(NEVER_DRAWN)):
            nodes = list(ast.walk(ast.parse(source)))
            docs = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docs)
            found |= {char for text in texts if isinstance(text, str) for char in cells.visible(text)}
    symbols = {char for char in found if not (char.isascii() or char.isalpha()) and cells.width(char)}
    assert {"♠", "╭", "±", "✓"} <= symbols
    assert {symbol for symbol in symbols - set(ONLY_READ) if spell(symbol).startswith("?")} == set()


@pytest.mark.parametrize("name", DISPLAYS)
def test_our_symbols_come_out_as_one_known_character_in_one_cell(name):
    display = DISPLAYS[name]
    for symbol in "".join(FAMILIES):
        spelled = spell(symbol, name)
        assert spelled != "?"
        assert display.encoding == "utf-8" or len(spelled.encode(display.encoding)) == 1
        assert spelled.isascii() or display.font is None or spelled in display.font


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        ("utf-8", "╭─╔┏ Q♠J♦ ▶✓·… Zoë Юля 山"),
        ("ascii", "+-#* QSJD >v.. Zoe ??? ??"),
        ("cp437", "┌─╔* QSJD >√·. Zoë ??? ??"),
        ("latin-1", "+-#* QSJD >v·. Zoë ??? ??"),
        ("koi8-r", "┌─╔* QSJD >√·. Zoe Юля ??"),
        ("shift_jis", "+-#* QSJD >v.. Zoe ??? 山"),
        ("euc_kr", "+-#* QSJD >v.. Zoe ??? 山"),
        ("wide symbols", "+-#* QSJD ►✓.. Zoë ??? 山"),
        ("linux", "┌─╔* QSJD >v·. Zoë ??? ??"),
        ("consolas", "┌─╔* Q♠J♦ ►√·… Zoë Юля ??"),
    ],
)
def test_each_terminal_keeps_what_it_has(name, spelled):
    assert spell("╭─╔┏ Q♠J♦ ▶✓·… Zoë Юля 山", name) == spelled


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.text(max_size=8) | st.lists(st.sampled_from([*WIDTHS, *"♠╭…ﬁ①ł "])).map("".join),
    st.sampled_from(list(DISPLAYS)),
)
def test_any_text_can_be_shown_and_is_as_wide_as_it_was(text, name):
    spelled = spell(cells.visible(text), name)
    assert DISPLAYS[name].shows(spelled)
    assert cells.width(spelled) == cells.width(text)


def test_letters_stand_for_suits_but_not_for_a_heart_in_chat():
    assert spell("Q♠ 10♥ J♦ 2♣ ╭", "utf-8", suits="letters") == "QS 10H JD 2C ╭"
    assert speller(Settings(suits="letters"), Display(), quoting=True).spell("I ♥ you") == "I ♥ you"


def test_ascii_keeps_what_it_can_of_what_people_write():
    assert (
        spell("Zoe\u0308 Łukasz 🇩🇪 ❤\ufe0f 1\ufe0f\u20e3 山", "utf-8", ascii=True) == "Zoe Lukasz DE <3 1  ??"
    )


@pytest.mark.parametrize(
    ("encoding", "printed"),
    [
        ("ascii", "Zoe: QS... 2+/-1 DE\n\\udcff"),
        ("latin-1", "Zoë: QS... 2±1 DE\n\\udcff"),
        ("utf-8", "Zoë: Q♠… 2±1 🇩🇪\n\\udcff"),
    ],
)
def test_what_is_printed_has_stand_ins_too(encoding, printed):
    stream = io.TextIOWrapper(io.BytesIO(), encoding, STAND_INS, newline="", write_through=True)
    stream.write("Zoë: Q♠… 2±1 🇩🇪\n\udcff")
    assert stream.buffer.getvalue().decode(encoding) == printed
