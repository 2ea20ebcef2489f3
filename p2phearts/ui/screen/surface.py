"""Handing a canvas to prompt_toolkit, which sends the terminal the cells that have changed."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import FormattedTextControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent

from p2phearts.ui import cells

from .canvas import Canvas, Row


class Surface(Window):
    """An ordinary Window lays out every cell anew for each frame, which is too slow in a large terminal."""

    def __init__(self, draw: Callable[[int, int], Canvas], on_mouse: Callable[[MouseEvent], None]) -> None:
        super().__init__(FormattedTextControl(focusable=True))
        self._draw = draw
        self._on_mouse = on_mouse
        self._shown: list[Row] = []

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        canvas = self._draw(width, height)
        for y in range(height):
            mouse_handlers.mouse_handlers[y].default_factory = lambda: self._on_mouse
        for y in _narrow_the_comparison(self._shown, canvas.rows):
            screen.data_buffer[y].update(_chars(canvas.rows[y]))
        self._shown = canvas.rows
        screen.height = height
        screen.show_cursor = canvas.caret is not None
        screen.set_cursor_position(self, Point(*canvas.caret or (0, 0)))


def _narrow_the_comparison(shown: list[Row], rows: list[Row]) -> Sequence[int]:
    """Returns the rows that the renderer has to be given, and leaves only those in its last screen.

    It compares two screens cell by cell, and has no public way to be told that a row is the same. Comparing
    every row makes it three times slower at 160×50. This is the one place that changes the renderer's state,
    and the reason for the upper bound on prompt_toolkit in pyproject.toml.
    """
    before = get_app().renderer.last_rendered_screen
    if before is None:
        # It is about to paint everything, as it does when the size or the style has changed.
        return range(len(rows))
    changed = [y for y, row in enumerate(rows) if not row.looks_like(shown[y])]
    before.data_buffer.clear()
    for y in changed:
        before.data_buffer[y].update(_chars(shown[y]))
    return changed


def _chars(row: Row) -> Iterator[tuple[int, Char]]:
    return enumerate(map(_char, row.texts, row.grounds, row.inks))


@lru_cache(maxsize=8192)
def _char(text: str, ground: str, ink: str) -> Char:
    char = Char(text, f"class:{ground},{ink}".rstrip(","))
    # It has measured each code point alone.
    char.width = cells.width(text)
    return char
