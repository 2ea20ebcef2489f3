"""What a terminal can show: which characters, how wide, and in how many colours."""

import codecs
import os
import re
import sys
import unicodedata
from collections.abc import Container
from dataclasses import replace
from typing import IO, Literal

from p2phearts.frozen import frozen

from . import fonts
from .streams import is_terminal

Colours = Literal[0, 8, 256]

_COLOURLESS = r"vt\d+.*|dumb|unknown|sun|xterm-r\d|rxvt-basic|.*-(m|mono)"
_EIGHT_COLOURS = (
    r"(linux|screen|tmux|rxvt|putty|cygwin|cons25|wsvt25|hurd|(pc)?ansi|eterm)\b.*|xterm|.*-(8|16|)color"
)
_FULL_COLOUR = r"256|direct|truecolor|24bit|rxvt-unicode"
_FORCED: dict[str, Colours] = {"DEPTH_1_BIT": 0, "DEPTH_4_BIT": 8, "DEPTH_8_BIT": 256, "DEPTH_24_BIT": 256}
_ANSWER_SECONDS = 1.0


@frozen
class Display:
    encoding: str = "utf-8"
    font: Container[str] | None = None
    """None where a character that one font lacks is taken from another."""
    wide_symbols: bool = False
    """It gives two cells to ─, ♠ and all else of "ambiguous" width, as is the custom in East Asia."""
    colours: Colours = 256

    @property
    def shows_everything(self) -> bool:
        return self.encoding == "utf-8" and self.font is None and not self.wide_symbols

    def shows(self, text: str) -> bool:
        """Whether it has every character, and at the width that Unicode gives it."""
        return self.shows_everything or all(char.isascii() or self._shows(char) for char in text)

    def _shows(self, char: str) -> bool:
        try:
            size = len(char.encode(self.encoding))
        except UnicodeError:
            return False
        kind = unicodedata.east_asian_width(char)
        if self.encoding == "utf-8":
            swollen = self.wide_symbols and kind == "A"
        else:
            # In Shift-JIS, EUC, GBK and Big5, what takes two bytes takes two cells.
            swollen = size > 1 and kind not in ("W", "F", "H")
        return not swollen and (self.font is None or char in self.font)


def of(stream: IO[str] | None) -> Display:
    """A pipe or a file has only an encoding."""
    display = Display(encoding_of(stream))
    if stream is None or not is_terminal(stream):
        return display
    term = os.environ.get("TERM", "").lower()
    encoding, font = fonts.of(stream.fileno(), term)
    return replace(display, encoding=encoding or display.encoding, font=font, colours=_colours(term))


def encoding_of(stream: IO[str] | None) -> str:
    encoding = codecs.lookup(getattr(stream, "encoding", None) or "utf-8").name
    is_guess = sys.flags.utf8_mode and not any(map(os.environ.get, ("PYTHONUTF8", "PYTHONIOENCODING")))
    # Under LANG=C, or a locale that is not installed, Python writes UTF-8 whatever the terminal reads.
    if is_guess and not re.search("^$|utf-?8", _locale()) and is_terminal(stream):
        return encoding if sys.platform == "win32" else "ascii"
    return encoding


def measured(display: Display, source: IO[str], sink: IO[str]) -> Display:
    """Asks an East Asian player's terminal how wide its symbols are. Others are spared the wait."""
    is_in_doubt = display.shows_everything and _locale().startswith(("ja", "ko", "zh"))
    return replace(display, wide_symbols=_cells_taken("─", source, sink) == 2) if is_in_doubt else display


def _locale() -> str:
    names = [os.environ.get(name, "").lower() for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] in ("c.utf-8", "c.utf8", "utf-8"):
        del names[1]  # Python has put it there.
    return next(filter(None, names), "")


def _colours(term: str) -> Colours:
    return _FORCED.get(os.environ.get("PROMPT_TOOLKIT_COLOR_DEPTH", ""), _colours_of(term))


def _colours_of(term: str) -> Colours:
    # Some that call themselves xterm say in COLORTERM that they can do more. screen only inherits that.
    if re.search(_FULL_COLOUR, term) or (term == "xterm" and os.environ.get("COLORTERM")):
        return 256
    return 0 if re.fullmatch(_COLOURLESS, term) else 8 if re.fullmatch(_EIGHT_COLOURS, term) else 256


if sys.platform == "win32":

    def _cells_taken(symbol: str, source: IO[str], sink: IO[str]) -> int | None:
        """There the console's code page has told."""
        return None

else:

    def _cells_taken(symbol: str, source: IO[str], sink: IO[str]) -> int | None:
        import select
        import termios
        import tty

        keyboard, answer = source.fileno(), b""
        before = termios.tcgetattr(keyboard)
        tty.setcbreak(keyboard, termios.TCSANOW)
        try:
            print(f"\r{symbol}\x1b[6n\r\x1b[K", end="", file=sink, flush=True)
            while not (place := re.search(rb"\x1b\[\d+;(\d+)R", answer)):
                if not select.select([keyboard], [], [], _ANSWER_SECONDS)[0]:
                    return None
                if not (more := os.read(keyboard, 1)):
                    return None
                answer += more
            return int(place[1]) - 1
        finally:
            termios.tcsetattr(keyboard, termios.TCSANOW, before)
