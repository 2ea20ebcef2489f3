"""Stand-ins for what a terminal cannot show, or a player would rather not see."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from p2phearts.api.settings import Settings
from p2phearts.system.display import Display

from . import cells

SUITS = "♣♦♥♠"

FAMILIES = {
    SUITS: ("CDHS",),
    "┌┐└┘├┤┬┴┼─│": ("+++++++++-|",),
    "╭╮╰╯": ("┌┐└┘", "++++"),
    "╔╗╚╝═║": ("####=#",),
    "┏┓┗┛━┃": ("******",),
    "┄┆": (".:",),
    "←→↑↓": ("<>^v",),
    "◀▶": ("◄►", "<>"),
    "▲▼": ("^v",),
    "▀▄": ("'-",),
    "▁▂▃▅▆▇": (".__o==",),
    "█": ("#",),
    "░": (".",),
    "▒": (":",),
    "■": ("#",),
    "●": ("•", "*"),
    "○": ("o",),
    "•": ("*",),
    "★": ("*",),
    "·": (".",),
    "…": (".",),
    "✓": ("√", "v"),
    "×": ("x",),
    "±": ("~",),
    "–—−": ("---",),
    "‘’“”": ("''\"\"",),
}
"""Our own symbols, with what may stand for them, the best first. A family gives way as one."""

_FAMILY_OF = {symbol: family for family in FAMILIES for symbol in family}
_AT_LENGTH = {"…": "...", "±": "+/-"}
"""For lines of text, where nothing has to keep its width."""
_BARE = str.maketrans("ıłŁøØđĐðÐħĦßæÆœŒþÞ", "ilLoOdDdDhHsaAoOtT")
"""Latin letters that Unicode does not take apart."""


class Speller:
    def __init__(self, display: Display, *, letters: bool = False) -> None:
        self.shows = display.shows
        self._letters = letters
        self._is_idle = display.shows_everything and not letters
        self._stand_in = lru_cache(maxsize=2048)(self._find_stand_in)

    def spell(self, text: str) -> str:
        """Nothing changes its width."""
        if self._is_idle or text.isascii():
            return text
        return "".join(map(self._stand_in, filter(None, cells.split(text))))

    def spell_out(self, text: str) -> str:
        """For whole lines, which keep their line ends."""
        if self._is_idle or text.isascii():
            return text
        return "".join(
            part if self.shows(part) else _AT_LENGTH.get(part) or self.spell(part).rstrip()
            for part in cells.graphemes(text)
        )

    def _find_stand_in(self, grapheme: str) -> str:
        room = cells.width(grapheme)
        fitting = (way for way in self._ways(grapheme) if self.shows(way) and 0 < cells.width(way) <= room)
        return cells.ljust(next(fitting, "?" * room), room)

    def _ways(self, grapheme: str) -> Iterator[str]:
        base = grapheme[0]
        if family := _FAMILY_OF.get(base):
            if self.shows(family) and not (self._letters and family == SUITS):
                yield from (grapheme, base)
            yield from (way[family.index(base)] for way in FAMILIES[family] if self.shows(way))
        elif "\U0001f1e6" <= base <= "\U0001f1ff":
            yield grapheme
            # A flag is its country's two letters in disguise.
            yield "".join(
                chr(ord(half) - 0x1F1E6 + ord("A")) for half in grapheme[:2] if half >= "\U0001f1e6"
            )
        else:
            yield from (grapheme, base)
            if base == "❤":
                yield "<3"
            if (bare := unicodedata.normalize("NFKD", base)[0].translate(_BARE)).isascii():
                yield bare


def speller(settings: Settings, display: Display, *, quoting: bool = False) -> Speller:
    """`quoting` is for what people wrote: a heart in a chat line is no suit."""
    return _speller(None if settings.ascii else display, settings.suits == "letters" and not quoting)


@lru_cache(maxsize=16)
def _speller(display: Display | None, letters: bool) -> Speller:
    return Speller(display or Display("ascii"), letters=letters)


def spelled_out(text: str, display: Display) -> str:
    return _speller(display, False).spell_out(text)
