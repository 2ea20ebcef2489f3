"""Sending a terminal the cells that have changed, so that it ends up right whatever widths it believes in."""

from collections.abc import Iterable
from functools import lru_cache

from prompt_toolkit.output import Output

from .canvas import Canvas, Row
from .style import Palette

_AGREED = (
    *((0x20, 0x2FF), (0x370, 0x482), (0x48A, 0x52F)),  # Latin, Greek and Cyrillic
    *((0x2010, 0x2027), (0x2190, 0x221A), (0x2500, 0x25FC), (0x2800, 0x28FF)),  # Our symbols
    *((0x2605, 0x2605), (0x2660, 0x2667), (0x2713, 0x2713)),
    *((0x3001, 0x3029), (0x3041, 0x3096), (0x30A0, 0x30FF), (0x4E00, 0x9FA5)),  # Everyday CJK
    *((0xAC00, 0xD7A3), (0xFF01, 0xFF5E)),
)
"""The characters on whose width terminals agree."""


@lru_cache(maxsize=4096)
def _is_disputed(cell: str) -> bool:
    """A family of four is 2 cells wide in one terminal, and 8 or 11 in others."""
    return not all(any(first <= ord(char) <= last for first, last in _AGREED) for char in cell)


class Painter:
    def __init__(self) -> None:
        self._shown: list[Row] = []
        self._palette: Palette | None = None

    def forget(self) -> None:
        self._shown = []

    def paint(self, output: Output, canvas: Canvas, palette: Palette) -> None:
        """The cursor is at the canvas's caret, or else in the top left corner, and is left there."""
        home = canvas.caret or (0, 0)
        brush = _Brush(output, palette, home[1])
        shown = self._shown if palette is self._palette else []
        for y, row in enumerate(canvas.rows):
            if not shown:
                brush.repaint(y, row)
            elif not row.looks_like(shown[y]):
                brush.mend(y, row, shown[y])
        self._shown, self._palette = canvas.rows, palette
        brush.move(*home)
        output.reset_attributes()
        if canvas.caret:
            output.show_cursor()
        output.flush()


class _Brush:
    def __init__(self, output: Output, palette: Palette, y: int) -> None:
        self._output = output
        self._palette = palette
        self._x: int | None = None
        self._y = y
        self._colours: tuple[str, str] | None = None

    def mend(self, y: int, row: Row, old: Row) -> None:
        if any(map(_is_disputed, {*row.texts, *old.texts})):
            self.repaint(y, row)
            return
        now, before = (zip(each.texts, each.grounds, each.inks, strict=True) for each in (row, old))
        self._write(y, row, (x for x, (cell, was) in enumerate(zip(now, before, strict=True)) if cell != was))

    def repaint(self, y: int, row: Row) -> None:
        """Disputed graphemes go first, each on blanks, and the rest then covers whatever they spilled."""
        columns = range(len(row.texts))
        disputed = [x for x in columns if _is_disputed(row.texts[x])]
        for x in disputed:
            self._dip(row, x)
            for text in (" " * row.width_at(x), row.texts[x]):
                self.move(x, y)
                self._output.write(text)
                self._x = None
        self._write(y, row, (x for x in columns if x not in disputed))
        if disputed:
            self._wipe_margin(y, len(columns))

    def move(self, x: int, y: int) -> None:
        """Not by cursor_goto, which counts from 1 in one Output and from 0 in another."""
        if y != self._y:
            (self._output.cursor_down if y > self._y else self._output.cursor_up)(abs(y - self._y))
        if self._x is None or x < self._x:
            self._output.write("\r")
            self._x = 0
        if x > self._x:
            self._output.cursor_forward(x - self._x)
        self._x, self._y = x, y

    def _write(self, y: int, row: Row, columns: Iterable[int]) -> None:
        for x in columns:
            if text := row.texts[x]:
                if x != self._x or y != self._y:
                    self.move(x, y)
                self._dip(row, x)
                self._output.write(text)
                # From the last column the cursor does not move on.
                self._x = after if (after := x + row.width_at(x)) < len(row.texts) else None

    def _dip(self, row: Row, x: int) -> None:
        if (colours := (row.grounds[x], row.inks[x])) != self._colours:
            self._colours = colours
            self._output.set_attributes(self._palette.attributes(*colours), self._palette.depth)

    def _wipe_margin(self, y: int, width: int) -> None:
        """On Windows, prompt_toolkit keeps the window's last column from us."""
        if hasattr(self._output, "get_win32_screen_buffer_info"):
            self.move(width, y)
            self._output.reset_attributes()
            self._output.erase_end_of_line()
            self._colours = None
