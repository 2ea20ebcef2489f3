"""A grid of cells to draw on, which also remembers what a click on each of them does."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.utils import get_cwidth

from p2phearts.ui import cells

from .clock import Action

Span: TypeAlias = str | tuple[str, str]
"""Text, or an ink from style.py and text."""


def span_width(*spans: Span) -> int:
    return sum(cells.width(span if isinstance(span, str) else span[1]) for span in spans)


@dataclass(slots=True)
class _Cell:
    text: str = " "
    """Empty in the right half of a wide character."""
    ground: str = "page"
    ink: str = ""
    action: Action | None = None


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.rows = [[_Cell() for _ in range(width)] for _ in range(height)]
        self.area = Area(self, 0, 0, width, height)
        self.caret: tuple[int, int] | None = None

    def line(self, y: int) -> StyleAndTextTuples:
        runs = groupby(self.rows[y], lambda cell: f"class:{cell.ground},{cell.ink}".rstrip(","))
        return [(style, "".join(cell.text for cell in run)) for style, run in runs]

    @property
    def cursor(self) -> tuple[int, int] | None:
        """The caret as prompt_toolkit counts: in characters, not cells."""
        if self.caret is None:
            return None
        x, y = self.caret
        return sum(len(cell.text) for cell in self.rows[y][:x]), y

    def column(self, index: int, y: int) -> int:
        """The cell that holds a line's character number `index`."""
        for x, cell in enumerate(self.rows[y]):
            index -= len(cell.text)
            if index < 0:
                return x
        return self.area.width - 1

    def action_at(self, x: int, y: int) -> Action | None:
        return self.rows[y][x].action

    def put(self, x: int, y: int, text: str, ink: str) -> None:
        row = self.rows[y]
        # Half of a wide character cannot be shown, so the other half goes too.
        if not row[x].text:
            row[x - 1].text = " "
        if x + 1 < len(row) and not row[x + 1].text:
            row[x + 1].text = " "
        row[x].text, row[x].ink = text, ink


@dataclass(frozen=True, slots=True)
class Area:
    """A rectangle of a canvas with coordinates of its own. Nothing drawn in it spills out."""

    canvas: Canvas
    left: int
    top: int
    width: int
    height: int

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> Area:
        """The part from (x, y), by default as far as the edges."""
        x, y = min(max(x, 0), self.width), min(max(y, 0), self.height)
        width = self.width - x if width is None else min(width, self.width - x)
        height = self.height - y if height is None else min(height, self.height - y)
        return Area(self.canvas, self.left + x, self.top + y, max(width, 0), max(height, 0))

    def row(self, y: int) -> Area:
        return self.part(0, y, height=1)

    def inset(self, x: int, y: int = 0) -> Area:
        return self.part(x, y, self.width - 2 * x, self.height - 2 * y)

    def centred(self, width: int, height: int) -> Area:
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def fill(self, ground: str) -> Area:
        for x, y in self._places():
            self.canvas.put(x, y, " ", "")
            self.canvas.rows[y][x].ground = ground
        return self

    def on_click(self, action: Action | None) -> None:
        for x, y in self._places():
            self.canvas.rows[y][x].action = action

    def place_caret(self, x: int, y: int) -> None:
        self.canvas.caret = (self.left + x, self.top + y)

    def write(self, x: int, y: int, *spans: Span, click: Action | None = None) -> int:
        """Writes on one line, ending in … if there is no room. Returns the column after the text."""
        if not 0 <= y < self.height or x >= self.width:
            return x
        start = x = max(x, 0)
        for span in spans:
            ink, text = ("", span) if isinstance(span, str) else span
            if x < self.width:
                x = self._write(x, y, cells.clip(cells.visible(text), self.width - x), ink)
        if click:
            self.part(start, y, x - start, 1).on_click(click)
        return x

    def centre(self, y: int, *spans: Span) -> None:
        self.write((self.width - span_width(*spans)) // 2, y, *spans)

    def right(self, y: int, *spans: Span, click: Action | None = None) -> int:
        """Writes against the right edge. Returns the column where the text starts."""
        x = max(0, self.width - span_width(*spans))
        self.write(x, y, *spans, click=click)
        return x

    def paragraph(self, y: int, text: str, ink: str = "") -> int:
        """Returns the row after the last one."""
        lines = cells.wrap(text, self.width)
        for offset, line in enumerate(lines):
            cut_short = y + offset == self.height - 1 and offset < len(lines) - 1
            self.write(0, y + offset, (ink, line + "…" * cut_short))
        return y + len(lines)

    def _write(self, x: int, y: int, text: str, ink: str) -> int:
        row, last = self.top + y, None
        for char in text:
            size = get_cwidth(char)
            if size:
                last = self.left + x
                for half in range(size):
                    self.canvas.put(last + half, row, " ", ink)
                for half in range(size):
                    self.canvas.rows[row][last + half].text = "" if half else char
                x += size
            elif last is not None:
                self.canvas.rows[row][last].text += char
        return x

    def _places(self) -> list[tuple[int, int]]:
        columns = range(self.left, self.left + self.width)
        return [(x, y) for y in range(self.top, self.top + self.height) for x in columns]
