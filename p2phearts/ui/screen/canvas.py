"""A grid of cells to draw on, which also remembers what a click on each of them does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from p2phearts.api.settings import Settings
from p2phearts.client.clock import Callback
from p2phearts.system.display import Display
from p2phearts.ui import cells
from p2phearts.ui.glyphs import speller

Span: TypeAlias = str | tuple[str, str]
"""Text, or an ink from style.py and text."""


def span_width(*spans: Span) -> int:
    return sum(cells.width(span if isinstance(span, str) else span[1]) for span in spans)


class Row:
    """One line's cells, as a list for each thing about them, so that a run of cells is set in one step."""

    def __init__(self, width: int) -> None:
        self.texts = [" "] * width
        """Empty in the right half of a wide character."""
        self.grounds = ["page"] * width
        self.inks = [""] * width
        self.actions: list[Callback | None] = [None] * width

    def put(self, x: int, texts: Sequence[str], ink: str) -> None:
        if not texts:
            return
        end = x + len(texts)
        # Half of a wide character cannot be shown, so the other half goes too.
        if not self.texts[x]:
            self.texts[x - 1] = " "
        if end < len(self.texts) and not self.texts[end]:
            self.texts[end] = " "
        self.texts[x:end] = texts
        self.inks[x:end] = [ink] * len(texts)

    def width_at(self, x: int) -> int:
        return 2 if x + 1 < len(self.texts) and not self.texts[x + 1] else 1

    def looks_like(self, other: Row) -> bool:
        return (self.texts, self.grounds, self.inks) == (other.texts, other.grounds, other.inks)


class Canvas:
    def __init__(
        self, width: int, height: int, settings: Settings | None = None, display: Display | None = None
    ) -> None:
        self.rows = [Row(width) for _ in range(height)]
        self.area = Area(self, 0, 0, width, height)
        self.caret: tuple[int, int] | None = None
        self.settings = settings or Settings()
        self.display = display or Display()
        self._speller = speller(self.settings, self.display)
        self._quoter = speller(self.settings, self.display, quoting=True)

    def shows(self, symbols: str) -> bool:
        """For a picture that stand-ins would spoil."""
        return self._speller.shows(symbols)

    def spelled(self, text: str, ink: str) -> str:
        """What people wrote is drawn in an ink with `quoted` in it."""
        return (self._quoter if "quoted" in ink else self._speller).spell(text)

    def action_at(self, x: int, y: int) -> Callback | None:
        inside = 0 <= x < self.area.width and 0 <= y < self.area.height
        return self.rows[y].actions[x] if inside else None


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
        for row in self._rows:
            row.put(self.left, " " * self.width, "")
            row.grounds[self.left : self.left + self.width] = [ground] * self.width
        return self

    def frame(self, ink: str, edge: str = "╭╮╰╯─│") -> Area:
        """Draws round the area, and clears what is inside."""
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(edge)
        inner = self.width - 2
        self.write(0, 0, (ink, top_left + across * inner + top_right))
        for y in range(1, self.height - 1):
            self.write(0, y, (ink, down + " " * inner + down))
        self.write(0, self.height - 1, (ink, bottom_left + across * inner + bottom_right))
        return self

    def paste(self, picture: Canvas) -> None:
        """Copies a canvas of the area's own size. What a click there does stays as it is."""
        cut = slice(self.left, self.left + self.width)
        for row, source in zip(self._rows, picture.rows, strict=True):
            row.put(self.left, source.texts, "")
            row.grounds[cut], row.inks[cut] = source.grounds, source.inks

    def on_click(self, action: Callback | None) -> None:
        for row in self._rows:
            row.actions[self.left : self.left + self.width] = [action] * self.width

    def place_caret(self, x: int, y: int) -> None:
        self.canvas.caret = (self.left + x, self.top + y)

    def write(self, x: int, y: int, *spans: Span, click: Callback | None = None) -> int:
        """Writes on one line, ending in … if there is no room. Returns the column after the text."""
        if not 0 <= y < self.height or x >= self.width:
            return x
        start = x = max(x, 0)
        for span in spans:
            ink, text = ("", span) if isinstance(span, str) else span
            if x < self.width:
                texts = cells.split(self.canvas.spelled(cells.clip(text, self.width - x), ink))
                self.canvas.rows[self.top + y].put(self.left + x, texts, ink)
                x += len(texts)
        if click:
            self.part(start, y, x - start, 1).on_click(click)
        return x

    def centre(self, y: int, *spans: Span) -> None:
        self.write((self.width - span_width(*spans)) // 2, y, *spans)

    def right(self, y: int, *spans: Span, click: Callback | None = None) -> int:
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

    @property
    def _rows(self) -> list[Row]:
        return self.canvas.rows[self.top : self.top + self.height]
