"""Spelling suits in letters, and everything in ASCII, for those who ask. Nothing changes its width."""

import unicodedata
from collections.abc import Callable
from functools import cache

from p2phearts.api.settings import Settings

from .cells import split, width

_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_STAND_INS = {
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼",
    "-": "─–—−▄",
    "|": "│▌▐",
    "#": "╔╗╚╝║█▓■",
    "=": "═▆▇",
    "*": "┏┓┗┛━┃•●★◆",
    ".": "┄…░·▁",
    ":": "┆▒",
    "_": "▂▃",
    "<": "←◀",
    ">": "→▶",
    "^": "↑▲",
    "v": "↓▼✓",
    "x": "×✗",
    "o": "○◇▅",
    "/": "╱",
    "\\": "╲",
    "'": "‘’▀",
    '"': "“”",
}
_ASCII = _LETTERS | {ord(char): ord(plain) for plain, chars in _STAND_INS.items() for char in chars}


def speller(settings: Settings, *, quoting: bool = False) -> Callable[[str], str]:
    """`quoting` is for what people wrote: a heart in a chat line is no suit."""
    if settings.ascii:
        return _in_ascii
    return _in_letters if settings.suits == "letters" and not quoting else str


def _in_letters(text: str) -> str:
    return text.translate(_LETTERS)


def _in_ascii(text: str) -> str:
    return text if text.isascii() else "".join(map(_stand_in, filter(None, split(text))))


@cache
def _stand_in(char: str) -> str:
    if char.isascii():
        return char
    bare = unicodedata.normalize("NFKD", char.translate(_ASCII))[0]
    return (bare if bare.isascii() and bare.isprintable() else "?").ljust(2, "?")[: width(char)]
