"""Handing a canvas to prompt_toolkit, which sends the terminal the cells that have changed."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import FormattedTextControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent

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
        before = get_app().renderer.last_rendered_screen
        for y, row in enumerate(canvas.rows):
            mouse_handlers.mouse_handlers[y].default_factory = lambda: self._on_mouse
            if before:
                # The renderer compares two screens cell by cell, so a row that stays is left out of both.
                before.data_buffer[y].clear()
                if row.looks_like(self._shown[y]):
                    continue
                before.data_buffer[y].update(_chars(self._shown[y]))
            screen.data_buffer[y].update(_chars(row))
        self._shown = canvas.rows
        screen.height = height
        screen.show_cursor = canvas.caret is not None
        screen.set_cursor_position(self, Point(*canvas.caret or (0, 0)))


def _chars(row: Row) -> Iterator[tuple[int, Char]]:
    return enumerate(map(_char, row.texts, row.grounds, row.inks))


@lru_cache(maxsize=8192)
def _char(text: str, ground: str, ink: str) -> Char:
    return Char(text, f"class:{ground},{ink}".rstrip(","))
