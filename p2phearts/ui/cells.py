"""Measuring, cutting and wrapping text by the cells that it takes on screen.

The unit is the grapheme: what a reader takes for one character, such as a flag, or a letter with its marks.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from wcwidth import iter_graphemes, wcswidth, wcwidth

_HIDDEN = {"Cc", "Cf", "Cs"}
_NON_JOINER, _JOINER = "\u200c", "\u200d"
_SELECTORS = "\ufe0e\ufe0f"
_TAGS = "\U000e0020-\U000e007f"
_STRAY = (
    rf"(\U0001f3f4[{_TAGS}]{{1,7}})"  # Kept: the flag of a region, such as Scotland.
    rf"|[{_TAGS}]"
    rf"|(?<![^\x00-\x7f]){_JOINER}+|{_JOINER}+(?![^\x00-\x7f])"
    rf"|(?<![^\x00-\x7f])(?<![#*0-9])[{_SELECTORS}]+"
)
"""These shape emoji and some scripts. Anywhere else they would only hide in a word."""
_LONGEST_GRAPHEME = 32
"""In code points. No language or emoji needs more, and a heap of marks is drawn over other lines."""


def visible(text: str) -> str:
    """The text without what a terminal would obey, and with one kind of space."""
    if text.isascii() and text.isprintable():
        return text
    shown = "".join(" " if char.isspace() else char for char in text if char.isspace() or _shows(char))
    while any(map(_shapes, shown)) and (tidied := re.sub(_STRAY, r"\1", shown)) != shown:
        shown = tidied
    return shown


def _shows(char: str) -> bool:
    # Persian needs the non-joiner.
    return char == _NON_JOINER or _shapes(char) or unicodedata.category(char) not in _HIDDEN


def _shapes(char: str) -> bool:
    return char == _JOINER or char in _SELECTORS or "\U000e0020" <= char <= "\U000e007f"


def graphemes(text: str) -> list[str]:
    """They join up to the text again, with nothing left out."""
    return list(iter_graphemes(text))


def boundary_before(text: str, index: int) -> int:
    """Where a caret at `index` goes for one step to the left."""
    return max((edge for edge in _boundaries(text) if edge < index), default=0)


def boundary_after(text: str, index: int) -> int:
    return min((edge for edge in _boundaries(text) if edge > index), default=len(text))


def _boundaries(text: str) -> Iterable[int]:
    edge = 0
    for grapheme in iter_graphemes(text):
        yield (edge := edge + len(grapheme))


@lru_cache(maxsize=4096)
def split(text: str) -> tuple[str, ...]:
    """What is visible of the text, a cell at a time. The right half of a wide grapheme is empty."""
    return tuple(cell for grapheme in iter_graphemes(visible(text)) for cell in _cells(grapheme))


@lru_cache(maxsize=4096)
def _cells(grapheme: str) -> tuple[str, ...]:
    # Every terminal can draw é and 한, but not all can make them from their parts. And some would join
    # whatever they are sent next to a joiner at the end.
    drawn = unicodedata.normalize("NFC", grapheme)[:_LONGEST_GRAPHEME]
    parts = [drawn]
    if len(drawn) > 2 and drawn[0].isalpha() and _widest(drawn) > 2:
        # In two cells, most terminals would lose the vowel of क्षि. So each of its letters gets its own.
        starts = [at for at, char in enumerate(drawn) if char.isalpha()]
        parts = [drawn[start:end] for start, end in pairwise([*starts, len(drawn)])]
    return tuple(cell for part in parts for cell in (part.rstrip(_JOINER), "")[: max(wcswidth(part), 0)])


def _widest(grapheme: str) -> int:
    """In a terminal that draws each code point by itself, or has to have … spelled out."""
    marks = (char for char in grapheme if unicodedata.category(char) == "Mn" and char not in _SELECTORS)
    return sum(3 if char in "…±" else max(wcwidth(char), 1) for char in grapheme) - len(list(marks))


def width(text: str) -> int:
    return len(split(text))


def head(text: str, room: int) -> str:
    """As much of the start of the text as fits."""
    parts = graphemes(visible(text))
    return "".join(parts[: _fitting(parts, room)])


def tail(text: str, room: int) -> str:
    """As much of the end of the text as fits."""
    parts = graphemes(visible(text))
    return "".join(parts[len(parts) - _fitting(parts[::-1], room) :])


def _fitting(parts: Sequence[str], room: int, measure: Callable[[str], int] = width) -> int:
    for count, grapheme in enumerate(parts):
        room -= measure(grapheme)
        if room < 0:
            return count
    return len(parts)


def clip(text: str, room: int) -> str:
    return text if width(text) <= room else head(text, room - 1).rstrip() + "…"


def clip_start(text: str, room: int) -> str:
    return text if width(text) <= room else "…" + tail(text, room - 1).lstrip()


def ljust(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def rjust(text: str, room: int) -> str:
    return " " * (room - width(text)) + text


def wrap(text: str, room: int) -> list[str]:
    """Breaks at spaces where it can, and inside a word that is longer than a line."""
    return list(_wrapped(text, room, width))


def wrap_for_any_terminal(text: str, room: int) -> list[str]:
    """For lines that a terminal must never break, however wide it draws them."""
    return list(_wrapped(text, room, _widest))


@lru_cache(maxsize=1024)
def _wrapped(text: str, room: int, measure: Callable[[str], int]) -> tuple[str, ...]:
    lines = []
    # Only a grapheme that no line could hold is taken apart.
    whole = graphemes(visible(text).strip())
    rest = [part for grapheme in whole for part in ([grapheme] if measure(grapheme) <= room else grapheme)]
    while rest:
        count = _fitting(rest, room, measure) or 1
        if count < len(rest) and " " in rest[: count + 1]:
            count -= rest[count::-1].index(" ")
        lines.append("".join(rest[:count]).rstrip())
        while rest[count : count + 1] == [" "]:
            count += 1
        rest = rest[count:]
    return tuple(lines)
