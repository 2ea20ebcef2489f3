"""Reading keys, clicks and pastes out of what a terminal sends.

A typed character is its own name, and every other name is longer: `left`, `ctrl-w`, `alt-backspace`.
A sequence is first found whole, by the grammar of ECMA-48, and only then looked up. So one that is unknown
comes to nothing, and none of its letters is ever taken for a key.
"""

import re
from collections.abc import Iterator
from typing import TypeAlias

from p2phearts.frozen import frozen

PATIENCE = 2.0
"""After this long a silence, the rest of a sequence or a paste is not coming."""
LONGEST_PASTE = 8192
"""In characters. It is more than any field takes."""
_LONGEST_SEQUENCE = 256


@frozen
class Click:
    x: int
    y: int


@frozen
class Paste:
    text: str


Stroke: TypeAlias = str | Click | Paste

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# The patterns are compiled when first used, which is after the first frame.
_SEQUENCE = r"""(?x)\x1b(?:
        \[\[[A-E]                       # The Linux console's F1 to F5.
      | \[[0-9]+\$                      # rxvt's Shift, which breaks the grammar.
      | \[(?!\[)[0-?]*[ -/]*[@-~]
      | O[0-9;]*[ @-~]
    )"""
_BEGUN = r"\x1b(?:\[\[|\[[0-?]*[ -/]*|O[0-9;]*|[]P_^X])?"
_REPLY = r"\x1b(?:\][0-9lL]|P[0-9>!+$=|]|_G|[_^X][ -~]{2})"
"""The start of an OSC, DCS or other string. The introducer alone is also Alt and a key."""
_REPLY_END = "[\x00-\x1f\x9c]"
_TORN_OFF = r"\[|O[0-9;]*[A-DFHMP-Sa-dj-y]"
"""What is taken for the rest of a sequence, when its Esc has come so early that it passed for the key."""
_HALVES = "[\ud800-\udbff][\udc00-\udfff]"

_CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\b": "backspace",
    "\x7f": "backspace",
    _ESC: "escape",
}
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "P": "f1"}
_BY_NUMBER = {
    1: "home",
    3: "delete",
    4: "end",
    5: "page up",
    6: "page down",
    7: "home",
    8: "end",
    11: "f1",
    62: "page up",
    63: "page down",  # The wheel, where it has no position.
}
_KEYPAD = {"M": "enter", **dict(zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True))}
_KITTY_KEYPAD = {
    **dict(enumerate([*"0123456789./*-+", "enter", "=", ",", "left", "right", "up", "down"], 57399)),
    57421: "page up",
    57422: "page down",
    57423: "home",
    57424: "end",
    57426: "delete",
}
_ODD = {"[[A": "f1", "[Z": "shift-tab", "[~": "shift-tab"}
_SHIFT, _ALT, _CTRL, _CAPS_LOCK, _NUM_LOCK = 1, 2, 4, 64, 128
_RXVT = {"$": _SHIFT, "^": _CTRL, "@": _CTRL | _SHIFT}
_RELEASE = 3
_MOUSE_MODIFIERS = 4 | 8 | 16
_WHEEL = {64: "page up", 65: "page down"}


class Decoder:
    """`feed` it text as it comes, and call `idle` when nothing more has come for a moment."""

    def __init__(self) -> None:
        self._held = ""
        self._in_reply = False
        self._pasted: int | None = None
        """During a paste, how much of it has been handed on."""
        self._idle_since: float | None = None
        self._after_escape = False

    def feed(self, text: str, now: float) -> list[Stroke]:
        if not text:
            return []
        # Only a silence that was seen counts: a busy computer may be late to read what came at once.
        overdue = self._idle_since is not None and now - self._idle_since > PATIENCE
        if overdue or (text == "\x03" and self._pasted is not None):
            self._held, self._in_reply, self._pasted = "", False, None
        elif self._after_escape and (re.match(_TORN_OFF, text) or re.match(_REPLY, _ESC + text)):
            self._held = _ESC
        elif self._idle_since is not None and self._held[1:] in tuple("]P_^X"):
            self._held *= bool(re.match(_REPLY, self._held + text))
        self._idle_since, self._after_escape = None, False
        # Windows hands over the halves of an emoji one at a time.
        self._held = re.sub(_HALVES, _joined, self._held + text)
        return list(self._strokes())

    def idle(self, now: float) -> list[Stroke]:
        """Esc is told from the start of a sequence only by the silence after it."""
        if self._idle_since is None:
            self._idle_since = now
        if self._pasted is not None:
            return self._paste_so_far()
        if self._in_reply or self._held.strip(_ESC) or not self._held:
            return []
        count, self._held, self._after_escape = len(self._held), "", True
        return ["escape"] * count

    def _strokes(self) -> Iterator[Stroke]:
        while self._held:
            before = self._held, self._in_reply
            if self._pasted is not None:
                yield from self._in_paste()
            elif self._in_reply:
                self._skip_reply()
            elif stroke := self._next():
                yield stroke
            if (self._held, self._in_reply) == before:
                return

    def _in_paste(self) -> list[Stroke]:
        text, ended, rest = self._held.partition(_PASTE_END)
        if not ended:
            return self._paste_so_far() if len(text) > LONGEST_PASTE else []
        strokes = self._hand_on(text)
        self._held, self._pasted = rest, None
        return strokes

    def _paste_so_far(self) -> list[Stroke]:
        """It keeps back what may turn out to be the end: a line break, part of the mark, half a character."""
        text = self._held
        cut = next((size for size in range(len(_PASTE_END), 0, -1) if text.endswith(_PASTE_END[:size])), 0)
        text = re.sub(r"(?:\r\n|[\r\n\ud800-\udbff])\Z", "", text[: len(text) - cut])
        self._held = self._held[len(text) :]
        return self._hand_on(text)

    def _hand_on(self, text: str) -> list[Stroke]:
        so_far = self._pasted or 0
        text = text[: LONGEST_PASTE - so_far]
        self._pasted = so_far + len(text)
        return [Paste(text)] if text else []

    def _skip_reply(self) -> None:
        """Any control ends it, so that Enter and Ctrl-C get through one that was cut short."""
        end = re.search(_REPLY_END, self._held)
        self._held = self._held[end.start() :] if end else ""
        if end and self._held != _ESC:
            self._in_reply = False
            self._held = re.sub(r"\A(?:\x1b\\|\x07|\x9c)", "", self._held)

    def _next(self) -> Stroke | None:
        """Takes one key or sequence off what is held, unless more of it is still to come."""
        held = self._held
        if held[0] in "\x9b\udc9b":
            held = f"{_ESC}[{held[1:]}"
        if held[0] != _ESC:
            is_half = len(held) == 1 and "\ud800" <= held <= "\udbff"
            return None if is_half else self._take(held, 1, _character(held[0]))
        if held.startswith("\x1b[M"):
            return self._old_mouse(held)
        if held.startswith(_ESC * 2):
            return self._after_two_escapes(held)
        if whole := re.match(_SEQUENCE, held):
            self._pasted = 0 if whole[0] == _PASTE_START else None
            return self._take(held, whole.end(), _meaning(whole[0][1:]))
        if re.match(_REPLY, held):
            self._in_reply = True
            return self._take(held, 2, None)
        begun = re.match(_BEGUN, held)
        assert begun is not None
        if begun.end() == len(held):
            # One without end takes no memory, and is still too long to mean anything when it does end.
            self._held = held[: _LONGEST_SEQUENCE + 1]
            return None
        if begun.end() > 1:
            return self._take(held, begun.end(), None)
        # The Linux console sends Shift-Tab as Alt-Tab.
        return self._take(held, 2, "shift-tab" if held[1] == "\t" else _modified(_character(held[1]), _ALT))

    def _after_two_escapes(self, held: str) -> Stroke | None:
        """rxvt and PuTTY send Alt and an arrow as Esc and the arrow. Anything else is Esc, and then more."""
        if re.fullmatch(_BEGUN, held[1:]) and len(held) < _LONGEST_SEQUENCE:
            return None
        second = re.match(_SEQUENCE, held[1:])
        if second and (key := _meaning(second[0][1:])) in ("left", "right", "up", "down", "delete"):
            return self._take(held, second.end() + 1, f"alt-{key}")
        return self._take(held, 1, "escape")

    def _old_mouse(self, held: str) -> Stroke | None:
        """It ends in three raw bytes, and two of those may have been decoded as one character."""
        raw = b""
        for end, char in enumerate(held[3:6], 4):
            raw += char.encode(errors="surrogateescape" if "\udc80" <= char <= "\udcff" else "replace")
            if len(raw) >= 3:
                return self._take(held, end, _mouse(raw[0] - 32, raw[1] - 32, raw[2] - 32))
        return None

    def _take(self, held: str, count: int, stroke: Stroke | None) -> Stroke | None:
        self._held = held[count:]
        return stroke


def _joined(halves: re.Match[str]) -> str:
    return halves[0].encode("utf-16", "surrogatepass").decode("utf-16")


def _character(char: str) -> str | None:
    if char < " " or char == "\x7f":
        return _CONTROLS.get(char, f"ctrl-{chr(ord(char) + 64).lower()}")
    return None if "\x80" <= char <= "\x9f" or "\ud800" <= char <= "\udfff" else char


def _meaning(sequence: str) -> Stroke | None:
    """Of a whole sequence, less its Esc."""
    kind, body, last = sequence[0], sequence[1:-1], sequence[-1]
    if sequence in _ODD or len(sequence) >= _LONGEST_SEQUENCE:
        return _ODD.get(sequence)
    if kind == "[" and (report := re.fullmatch(r"(<?)([0-9]+);([0-9]+);([0-9]+)M", body + last)):
        button, x, y = map(int, report.groups()[1:])
        return _mouse(button if report[1] else button - 32, x, y)
    if not re.fullmatch("[0-9;:]*", body):
        return None
    fields = [[int(part or 0) for part in field.split(":")] for field in f"{body};;".split(";")]
    (number, *others), (modifiers, *event), (third, *_) = fields[:3]
    if kind == "O" and ";" not in body:
        number, modifiers = 1, number
    held = max(modifiers - 1, 0)
    if event == [_RELEASE]:
        return None
    if kind == "O" and last in _KEYPAD:
        return _modified(_KEYPAD[last], held)
    if last in _BY_LETTER and number <= 1:
        return _modified(_BY_LETTER[last], held)
    if last in "abcd" and not body:
        return _modified(_BY_LETTER[last.upper()], _CTRL if kind == "O" else _SHIFT)
    if kind == "O":
        return None
    if last == "u":
        return _by_code(number, held, *others[:2])
    if last == "~" and number == 27:
        return _by_code(third, held)
    return _modified(_BY_NUMBER.get(number), held | _RXVT.get(last, 0)) if last in "~$^@" else None


def _by_code(code: int, held: int, shifted: int = 0, latin: int = 0) -> str | None:
    """kitty's form, and xterm's modifyOtherKeys. A program that crashed may have left either switched on."""
    if code in _KITTY_KEYPAD:
        return _modified(_KITTY_KEYPAD[code], held)
    if held & (_CTRL | _ALT):
        code = latin or code
    elif held & _SHIFT:
        code = shifted or code
    if not 0 < code < 0x110000 or 0xE000 <= code <= 0xF8FF or (key := _character(chr(code))) is None:
        return None
    if len(key) == 1 and held & (_CTRL | _ALT):
        key = key.lower()
    elif len(key) == 1 == len(key.upper()) and bool(held & _SHIFT) != bool(held & _CAPS_LOCK):
        key = key.upper()
    return _modified(key, held)


def _modified(key: str | None, held: int) -> str | None:
    """Shift changes only Tab. With Super, Hyper or two modifiers at once, it is no key of ours."""
    if key == "tab" and held & _SHIFT:
        key = "shift-tab"
    prefix = {0: "", _ALT: "alt-", _CTRL: "ctrl-"}.get(held & ~(_SHIFT | _CAPS_LOCK | _NUM_LOCK))
    return None if key is None or prefix is None else prefix + key


def _mouse(button: int, x: int, y: int) -> Stroke | None:
    button &= ~_MOUSE_MODIFIERS
    return Click(x - 1, y - 1) if button == 0 else _WHEEL.get(button)
