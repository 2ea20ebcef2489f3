"""Giving a canvas the whole of a prompt_toolkit application's window."""

from collections.abc import Callable

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import FormattedTextControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent

from .canvas import Canvas
from .painter import Painter
from .style import palette


class Surface(Window):
    """The renderer sets the terminal's modes and is given an empty screen. `paint` follows it.

    Left to draw, it would measure each code point alone, trust the terminal to agree, and compare every cell.
    """

    def __init__(self, draw: Callable[[int, int], Canvas], on_mouse: Callable[[MouseEvent], None]) -> None:
        super().__init__(FormattedTextControl(focusable=True))
        self._draw = draw
        self._on_mouse = on_mouse
        self._painter = Painter()
        self._due: Canvas | None = None

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        self._due = canvas = self._draw(write_position.width, write_position.height)
        for y in range(write_position.height):
            mouse_handlers.mouse_handlers[y].default_factory = lambda: self._on_mouse
        if get_app().renderer.last_rendered_screen is None:
            # It is about to clear the terminal, as it does when the size has changed.
            self._painter.forget()
        screen.height = write_position.height
        screen.set_cursor_position(self, Point(*canvas.caret or (0, 0)))

    def paint(self, app: Application[None]) -> None:
        """For the application's `after_render`."""
        canvas, self._due = self._due, None
        # After its last frame the renderer has given the terminal back.
        if canvas and app.renderer.last_rendered_screen:
            colours = palette(canvas.settings, canvas.display.colours, app.color_depth)
            self._painter.paint(app.output, canvas, colours)
