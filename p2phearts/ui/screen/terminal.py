"""The terminal itself: it shows one page at a time, and hands that page the keys and clicks."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.input import Input
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import DynamicStyle, Style

from p2phearts.client.clock import Callback, Clock, Timer
from p2phearts.client.services import Preferences
from p2phearts.frozen import frozen
from p2phearts.ui.cells import wrap

from .canvas import Area, Canvas
from .keys import bindings
from .repeats import RepeatFilter
from .style import style
from .surface import Surface
from .text_box import TextBox

SMALLEST = (50, 16)
LARGEST = (160, 50)


@frozen
class Page:
    draw: Callable[[Area], None]
    press: Callable[[str], None]
    typing: Callable[[], TextBox | None]
    """Where pasted text goes. Anywhere else it would act as so many commands."""


class Terminal:
    """It is also the pages' Clock, so that whatever a timer changes gets drawn."""

    def __init__(
        self, clock: Clock, preferences: Preferences, source: Input | None, output: Output | None
    ) -> None:
        self.farewell = ""
        """A line to leave behind, once the terminal is as it was found."""
        self._preferences = preferences
        self._clock = clock
        self._page = Page(lambda area: None, lambda key: None, lambda: None)
        self._canvas = Canvas(0, 0)
        self._drawn = asyncio.Event()
        self._repeats = RepeatFilter(self)
        self._app: Application[None] = Application(
            Layout(Surface(self._draw, self._on_mouse)),
            style=DynamicStyle(self._style),
            # One bit would drop the black and white of a QR code, so it is the style that omits colour.
            color_depth=lambda: ColorDepth.DEPTH_4_BIT if self._is_monochrome else None,
            key_bindings=bindings(
                lambda key: self._do(partial(self._press, key)),
                lambda text: self._do(partial(self._paste, text)),
            ),
            include_default_pygments_style=False,
            full_screen=True,
            mouse_support=True,
            # By default a frame may be put off for 10 ms while anything else is going on.
            max_render_postpone_time=None,
            terminal_size_polling_interval=None if hasattr(signal, "SIGWINCH") else 0.5,
            input=source,
            output=output,
        )
        # Esc cannot be told from the start of an arrow key until this long has passed.
        self._app.ttimeoutlen = 0.05

    @property
    def size(self) -> tuple[int, int]:
        """As it was last drawn."""
        return self._canvas.area.width, self._canvas.area.height

    @property
    def page(self) -> Page:
        return self._page

    async def run(self) -> None:
        """Runs until it is cancelled or the input ends."""
        with suppress(EOFError):
            await self._app.run_async(handle_sigint=False, set_exception_handler=False)

    def say_farewell(self) -> None:
        if self.farewell:
            self._app.output.write(f"{self.farewell}\r\n")
            self._app.output.flush()

    async def show(self, page: Page) -> None:
        """Returns once the page is on screen."""
        self._page = page
        self._drawn.clear()
        self.redraw()
        await self._drawn.wait()

    def redraw(self) -> None:
        self._app.invalidate()

    def bell(self) -> None:
        self._app.output.bell()

    def time(self) -> float:
        return self._clock.time()

    def call_later(self, delay: float, callback: Callback, /) -> Timer:
        return self._clock.call_later(delay, partial(self._do, callback))

    @property
    def _is_monochrome(self) -> bool:
        return self._app.output.get_default_color_depth() is ColorDepth.DEPTH_1_BIT

    def _style(self) -> Style:
        settings = self._preferences.settings
        return style(settings.theme, "none" if self._is_monochrome else settings.colours)

    def _draw(self, width: int, height: int) -> Canvas:
        self._canvas = canvas = Canvas(width, height, self._preferences.settings)
        if self._fits:
            self._attempt(partial(self._page.draw, canvas.area.centred(*LARGEST)))
        else:
            _draw_too_small(canvas.area)
        self._drawn.set()
        return canvas

    def _on_mouse(self, mouse_event: MouseEvent) -> None:
        match mouse_event.event_type:
            case MouseEventType.MOUSE_DOWN if mouse_event.button is MouseButton.LEFT:
                self._do(partial(self._click, mouse_event.position))
            case MouseEventType.SCROLL_UP:
                self._do(partial(self._press, "page up"))
            case MouseEventType.SCROLL_DOWN:
                self._do(partial(self._press, "page down"))

    @property
    def _fits(self) -> bool:
        area = self._canvas.area
        return area.width >= SMALLEST[0] and area.height >= SMALLEST[1]

    def _press(self, key: str) -> None:
        # Nobody should play a card that they cannot see, but the way out stays open.
        if self._fits or key == "ctrl-c":
            self._repeats.press(key, partial(self._page.press, key))

    def _paste(self, text: str) -> None:
        if text_box := self._page.typing():
            text_box.insert(text)

    def _click(self, position: Point) -> None:
        if action := self._canvas.action_at(*position):
            self._repeats.click(*position, action)

    def _do(self, action: Callback) -> None:
        self._attempt(action)
        self.redraw()

    def _attempt(self, action: Callback) -> None:
        """The event loop would only log a fault, over a screen that then no longer matches the game."""
        try:
            action()
        except Exception as fault:
            if not self._app.is_running or self._app.is_done:
                raise
            self._app.exit(exception=fault)


def _draw_too_small(area: Area) -> None:
    text = (
        f"Hearts needs a window of {SMALLEST[0]}×{SMALLEST[1]}, and this one is {area.width}×{area.height}. "
        "Make it larger, or the font smaller. Ctrl-C twice quits."
    )
    lines = wrap(text, min(area.width, 44))
    for y, line in enumerate(lines, max(0, (area.height - len(lines)) // 2)):
        area.centre(y, line)
