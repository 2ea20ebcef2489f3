"""Measuring, cutting and wrapping text by the cells that it takes on screen."""

import unicodedata

from prompt_toolkit.utils import get_cwidth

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


def width(text: str) -> int:
    return sum(map(get_cwidth, visible(text)))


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
    lines = []
    rest = visible(text).strip()
    while rest:
        line = head(rest, room) or rest[0]
        if line != rest and rest[len(line)] != " " and " " in line:
            line = line.rpartition(" ")[0]
        lines.append(line.rstrip())
        rest = rest[len(line) :].lstrip()
    return lines
