"""What terminals send, and what it is read as, however it is cut up on the way."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from p2phearts.ui.sequences import LONGEST_PASTE, PATIENCE, Click, Decoder, Paste

KNOWN = {
    "\x1b[A": "up",
    "\x1bOB": "down",
    "\x1b[1;2C": "right",
    "\x1b[1;5D": "ctrl-left",
    "\x1b[1;3C": "alt-right",
    "\x1b[3;5~": "ctrl-delete",
    "\x1bO5C": "ctrl-right",
    "\x1b[Z": "shift-tab",
    # The keypad in application mode
    "\x1bOM": "enter",
    "\x1bOr": "2",
    "\x1bOk": "+",
    # rxvt and PuTTY
    "\x1b[7~": "home",
    "\x1b[11~": "f1",
    "\x1b[d": "left",
    "\x1bOd": "ctrl-left",
    "\x1b[3^": "ctrl-delete",
    "\x1b[8$": "end",
    # The Linux console
    "\x1b[[A": "f1",
    "\x1b[4~": "end",
    # kitty, and xterm's modifyOtherKeys
    "\x1b[27u": "escape",
    "\x1b[99;5u": "ctrl-c",
    "\x1b[99;133u": "ctrl-c",
    "\x1b[1089::99;5u": "ctrl-c",
    "\x1b[47:63;2u": "?",
    "\x1b[113;2u": "Q",
    "\x1b[127;3u": "alt-backspace",
    "\x1b[9;2u": "shift-tab",
    "\x1b[57414u": "enter",
    "\x1b[57401;129u": "2",
    "\x1b[57417u": "left",
    "\x1b[1;129:1A": "up",
    "\x1b[27;2;13~": "enter",
    "\x1b[27;5;119~": "ctrl-w",
    # The mouse: SGR, urxvt's, and the old one with its raw bytes
    "\x1b[<0;10;5M": Click(9, 4),
    "\x1b[<16;300;5M": Click(299, 4),
    "\x1b[<65;1;1M": "page down",
    "\x1b[32;10;5M": Click(9, 4),
    "\x1b[M *%": Click(9, 4),
    "\x1b[M \udc8a%": Click(105, 4),
    "\x1b[M é": Click(162, 136),
    "\x1b[M`!!": "page up",
    "\x9bA": "up",
    "\ud83d\ude00": "😀",
}
UNKNOWN = [
    *("\x1b[I", "\x1b[O", "\x1b[E", "\x1b[G", "\x1b[2~", "\x1b[2$", "\x1b[15~", "\x1b[24;2~", "\x1b[[E"),
    *("\x1bOQ", "\x1bO2S", "\x1b[1;7C", "\x1b[1;9D", "\x1b[201~", "\x1b[99999999999;5u", "\x1b[55357u"),
    *("\x1b[13;1:3u", "\x1b[1;1:3A", "\x1b[57441;2u", "\x1b[113;9u", "\x1b[65;30;97;1;0;1_"),
    *("\x1b[12;40R", "\x1b[?62;4c", "\x1b[>41;390;0c", "\x1b[?2004;1$y", "\x1b[8;24;80t", "\x1b[?997;1n"),
    *(
        "\x1b]11;rgb:1c1c/2d2d/3a3a\x07",
        "\x1b]52;c;cXM=\x1b\\",
        "\x1bP>|kitty(0.3)\x1b\\",
        "\x1b_Gi=1;OK\x1b\\",
    ),
    *("\x1b[<0;10;5m", "\x1b[<35;10;5M", "\x1b[<2;1;1M", "\x1b[<66;1;1M", "\x1b[<128;1;1M", "\x1b[M#qs"),
    *("\x1b[<0;5M", "\x1b[<;;M", "\x1b[<0;1;2;3M", "\x1b[1m", "\x1b[MCqs", "\udcff", "\udc00", "\x85"),
    "\x1b[" + "2" * 5000 + "~",
]


def read(*pieces, gap=0.3):
    """Each piece is followed by a silence."""
    decoder, strokes = Decoder(), []
    for index, piece in enumerate(pieces):
        strokes += decoder.feed(piece, index * gap) + decoder.idle(index * gap)
    return strokes


def test_known_sequences_are_named_and_unknown_ones_come_to_nothing():
    assert {sequence: read(sequence + "x") for sequence in KNOWN} == {
        sequence: [stroke, "x"] for sequence, stroke in KNOWN.items()
    }
    assert [sequence for sequence in UNKNOWN if read(sequence + "x") != ["x"]] == []


def test_a_sequence_may_be_held_up_at_any_point():
    for sequence in [*KNOWN, *UNKNOWN[:-1]]:
        for cut in range(1, len(sequence)):
            strokes = read(sequence[:cut], sequence[cut:] + "x")
            # Esc has to be prompt, so it cannot be taken back. But no letters follow it.
            early = ["escape"] * (sequence[:cut] == "\x1b")
            assert strokes == early + read(sequence + "x"), (sequence, cut)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*KNOWN, *UNKNOWN[:-1], "q", "\r", "\x1bb", "\x1b[200~2c\r\x1b[201~"])),
    st.data(),
)
def test_how_the_reads_fall_changes_nothing(sequences, data):
    text, decoder = "".join(sequences), Decoder()
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)))))
    pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    strokes = [stroke for piece in pieces for stroke in decoder.feed(piece, 0)]
    assert strokes == [stroke for sequence in sequences for stroke in read(sequence)]


@settings(max_examples=150)
@given(st.lists(st.text("\x1b[]OPM<;:0123$u~A_\\\x07\x9b\ud83d\ude00\udc80é", max_size=12), max_size=5))
@example(["\x9bM\ude00"])
def test_after_any_rubbish_and_a_pause_the_keys_work(pieces):
    assert read(*pieces, "q\x03", gap=PATIENCE + 1)[-2:] == ["q", "ctrl-c"]


@pytest.mark.parametrize(
    ("pieces", "strokes"),
    [
        (["\x1b"], ["escape"]),
        (["\x1b\x1b"], ["escape", "escape"]),
        (["\x1b", "q"], ["escape", "q"]),
        (["\x1b", "O"], ["escape", "O"]),
        (["\x1b\x7f\x1bq\x1b\r"], ["alt-backspace", "alt-q", "alt-enter"]),
        (["\x1b\x1b[D"], ["alt-left"]),
        (["\x1b\x1b[<0;1;1M"], ["escape", Click(0, 0)]),
        (["\x1b\t"], ["shift-tab"]),
        (["\x1bP", "q", "\x1b]", "s"], ["q", "s"]),
        (["\x1b[1;", "\x03"], ["ctrl-c"]),
        (["\x1b[1;\x1b[A"], ["up"]),
        (["\x1b]11;rgb", "\r"], ["enter"]),
        (["\ud83dq"], ["q"]),
    ],
    ids=ascii,
)
def test_esc_alt_and_sequences_that_are_cut_short(pieces, strokes):
    assert read(*pieces) == strokes


def test_a_paste_is_never_keys_however_slowly_it_comes():
    assert read("\x1b[200~qs\r", "\n\x1b[A2c\x1b[2", "01~x") == [Paste("qs"), Paste("\r\n\x1b[A2c"), "x"]


def test_a_paste_without_an_end_gives_way_to_a_pause_or_to_ctrl_c():
    assert read("\x1b[200~qs", "x", gap=PATIENCE + 1) == [Paste("qs"), "x"]
    assert read("\x1b[200~qs", "\x03") == [Paste("qs"), "ctrl-c"]


def test_a_busy_computer_is_not_a_pause():
    decoder = Decoder()
    assert decoder.feed("\x1b[200~q", 0) + decoder.feed("s\r\x1b[201~", 60) == [Paste("qs\r")]


def test_a_huge_paste_is_cut_and_its_rest_is_not_keys():
    *pasted, last = read("\x1b[200~", *["qs\r" * 1000] * 9, "\x1b[201~x")
    assert (sum(len(paste.text) for paste in pasted), last) == (LONGEST_PASTE, "x")
