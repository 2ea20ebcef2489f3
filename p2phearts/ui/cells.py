"""Measuring, cutting and wrapping text by the cells that it takes on screen."""

import unicodedata
from functools import lru_cache

from wcwidth import wcwidth

_HIDDEN = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_NON_JOINER = "\u200c"
_PRESENTATION_SELECTORS = "\ufe0e\ufe0f"


def visible(text: str) -> str:
    """The text without what a terminal would obey, or would draw at a width that we cannot know."""
    return "".join(" " if char.isspace() else char for char in text if char.isspace() or _shows(char))


def _shows(char: str) -> bool:
    # Persian needs the non-joiner, and it changes no widths.
    if char == _NON_JOINER:
        return True
    return unicodedata.category(char) not in _HIDDEN and char not in _PRESENTATION_SELECTORS


@lru_cache(maxsize=4096)
def split(text: str) -> tuple[str, ...]:
    """What is visible of the text, a cell at a time. The right half of a wide character is empty."""
    cells: list[str] = []
    for char in visible(text):
        if (size := wcwidth(char)) > 0:
            cells += [char, ""][:size]
        elif cells:
            cells[-1 if cells[-1] else -2] += char
    return tuple(cells)


def width(text: str) -> int:
    return len(split(text))


def head(text: str, room: int) -> str:
    """As much of the start of the text as fits."""
    for index, char in enumerate(text):
        room -= width(char)
        if room < 0:
            return text[:index]
    return text


def clip(text: str, room: int) -> str:
    return text if width(text) <= room else head(text, room - 1).rstrip() + "…"


def wrap(text: str, room: int) -> list[str]:
    """Breaks at spaces where it can, and inside a word that is longer than a line."""
    return list(_wrapped(text, room))


@lru_cache(maxsize=1024)
def _wrapped(text: str, room: int) -> tuple[str, ...]:
    lines = []
    rest = visible(text).strip()
    while rest:
        line = head(rest, room) or rest[0]
        if line != rest and rest[len(line)] != " " and " " in line:
            line = line.rpartition(" ")[0]
        lines.append(line.rstrip())
        rest = rest[len(line) :].lstrip()
    return tuple(lines)
