"""Emulated terminals that differ as real ones do, in what they can show and how wide they draw it."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import pyte
from wcwidth import iter_graphemes, wcswidth, wcwidth

from p2phearts.system.display import Display


@dataclass(frozen=True)
class Make:
    abilities: Display = field(default_factory=Display)
    screen: Callable[[int, int], pyte.Screen] = pyte.Screen


class ByGrapheme(pyte.Screen):
    """As Ghostty and Windows Terminal. Unlike pyte, it wipes the other half of a wide character."""

    def pieces(self, text: str) -> Iterator[tuple[str, int]]:
        return ((grapheme, wcswidth(grapheme)) for grapheme in iter_graphemes(text))

    def draw(self, data: str) -> None:
        row = self.buffer[self.cursor.y]
        for piece, width in self.pieces(data):
            if width <= 0:
                left = max(self.cursor.x - 1, 0)
                if piece.isprintable() and row[left].data.isalpha():
                    row[left] = row[left]._replace(data=row[left].data + piece)
                continue
            x = min(self.cursor.x, self.columns - width)
            if not row[x].data:
                row[x - 1] = row[x - 1]._replace(data=" ")
            if not row[x + width].data:
                row[x + width] = row[x + width]._replace(data=" ")
            for offset, text in enumerate((piece, "")[:width]):
                row[x + offset] = self.cursor.attrs._replace(data=text)
            self.cursor.x = min(x + width, self.columns)


class ByCodePoint(ByGrapheme):
    """As xterm, Alacritty and VTE."""

    def pieces(self, text: str) -> Iterator[tuple[str, int]]:
        for char in text:
            is_narrow = "\U0001f1e6" <= char <= "\U0001f1ff" or unicodedata.category(char) == "Mc"
            yield char, 1 if is_narrow else wcwidth(char)


class Dated(ByGrapheme):
    """It knows no emoji, and gives each of their parts one cell."""

    def pieces(self, text: str) -> Iterator[tuple[str, int]]:
        return ((char, 2 if "\u3000" <= char <= "\ud7a3" else 1) for char in text)


BELIEFS = (ByGrapheme, ByCodePoint, Dated)
