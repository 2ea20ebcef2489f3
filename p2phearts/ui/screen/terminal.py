"""The terminal itself: it shows one page at a time, and hands that page the keys and clicks."""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

from p2phearts.client.clock import Callback, Clock, Timer
from p2phearts.client.services import Preferences
from p2phearts.frozen import frozen
from p2phearts.system.display import Display
from p2phearts.system.keyboard import SIZE_POLL_SECONDS
from p2phearts.ui.cells import wrap
from p2phearts.ui.glyphs import spelled_out
from p2phearts.ui.sequences import Click, Paste, Stroke

from .canvas import Area, Canvas
from .job import Job
from .keys import Keyboard
from .repeats import RepeatFilter
from .surface import Surface
from .text_box import COMMANDS, TextBox

if TYPE_CHECKING:
    from p2phearts.ui.sounds import Sounder

SMALLEST = (50, 16)
LARGEST = (160, 50)
_NOTICE_SECONDS = 6
_CLICKS_ONLY = "\x1b[?1003l\x1b[?1000h"
"""prompt_toolkit asks for every move of the mouse too, which floods a slow link and spills into the shell."""


@frozen
class Page:
    draw: Callable[[Area], None]
    press: Callable[[str], None]
    typing: Callable[[], TextBox | None]
    """Where pasted text goes. Anywhere else it would act as so many commands."""
    forgiving: Callable[[], bool] = lambda: True
    """Whether a wrong letter costs nothing now, so that one in another script may be guessed at."""


class Terminal:
    """It is also the pages' Clock, so that whatever a timer changes gets drawn."""

    def __init__(
        self,
        clock: Clock,
        preferences: Preferences,
        source: Input | None,
        output: Output | None,
        display: Display,
    ) -> None:
        self.farewell = ""
        """A line to leave behind, once the terminal is as it was found."""
        self._preferences = preferences
        self._clock = clock
        self._page = Page(lambda area: None, lambda key: None, lambda: None)
        self._canvas = Canvas(0, 0, preferences.settings, display)
        self._drawn = asyncio.Event()
        self._repeats = RepeatFilter(self)
        self._notice: tuple[str, Timer] | None = None
        descriptor = sys.stdin.fileno() if source is None else None
        surface = Surface(self._draw, self._on_mouse)
        self._app: Application[None] = Application(
            Layout(surface),
            after_render=surface.paint,
            include_default_pygments_style=False,
            full_screen=True,
            mouse_support=True,
            # By default a frame may be put off for 10 ms while anything else is going on.
            max_render_postpone_time=None,
            terminal_size_polling_interval=SIZE_POLL_SECONDS,
            input=Keyboard(source or create_input(), descriptor, clock, self._take),
            output=output,
        )
        # Esc cannot be told from the start of an arrow key until this long has passed.
        self._app.ttimeoutlen = 0.15 if "SSH_CONNECTION" in os.environ else 0.05
        self.job = Job(self._app, descriptor, self._say)

    @property
    def size(self) -> tuple[int, int]:
        """As it was last drawn."""
        return self._canvas.area.width, self._canvas.area.height

    @property
    def canvas(self) -> Canvas:
        return self._canvas

    @property
    def page(self) -> Page:
        return self._page

    async def run(self) -> None:
        """Runs until it is cancelled or the input ends."""
        with suppress(EOFError):
            await self.job.run()

    def say_farewell(self) -> None:
        if self.farewell:
            self._say(self.farewell)

    def _say(self, line: str) -> None:
        self._app.output.write(f"{spelled_out(line, self._canvas.display)}\r\n")
        self._app.output.flush()

    async def show(self, page: Page) -> None:
        """Returns once the page is on screen."""
        self._page = page
        self._drawn.clear()
        self.redraw()
        await self._drawn.wait()

    def redraw(self) -> None:
        self._app.invalidate()

    @cached_property
    def sounder(self) -> "Sounder":
        from p2phearts.ui.sounds import Sounder

        return Sounder(self._clock, self._preferences, self._ring)

    def _ring(self) -> None:
        # Output.bell does nothing on the old Windows console.
        self._app.output.write("\a")
        self._app.output.flush()

    def time(self) -> float:
        return self._clock.time()

    def call_later(self, delay: float, callback: Callback, /) -> Timer:
        return self._clock.call_later(delay, partial(self._do, callback))

    def _draw(self, width: int, height: int) -> Canvas:
        self._canvas = canvas = Canvas(width, height, self._preferences.settings, self._canvas.display)
        if self._fits:
            self._attempt(partial(self._page.draw, canvas.area.centred(*LARGEST)))
        else:
            _draw_too_small(canvas.area)
        if self._notice:
            _draw_notice(canvas.area, self._notice[0])
        output = self._app.output
        is_afresh = self._app.renderer.last_rendered_screen is None
        if is_afresh and isinstance(getattr(output, "vt100_output", output), Vt100_Output):
            output.write_raw(_CLICKS_ONLY)
        self._drawn.set()
        return canvas

    def _on_mouse(self, mouse_event: MouseEvent) -> None:
        """Only from a Windows console that sends no sequences."""
        match mouse_event.event_type:
            case MouseEventType.MOUSE_DOWN if mouse_event.button is MouseButton.LEFT:
                self._take(Click(*mouse_event.position))
            case MouseEventType.SCROLL_UP:
                self._take("page up")
            case MouseEventType.SCROLL_DOWN:
                self._take("page down")

    @property
    def _fits(self) -> bool:
        area = self._canvas.area
        return area.width >= SMALLEST[0] and area.height >= SMALLEST[1]

    def _take(self, stroke: Stroke) -> None:
        if not self._app.is_done:
            self._do(partial(self._respond_to, stroke))

    def _respond_to(self, stroke: Stroke) -> None:
        self._notify("")
        text_box = self._page.typing()
        match stroke:
            case Click(x, y):
                if action := self._canvas.action_at(x, y):
                    self._repeats.click(x, y, action)
            case Paste(text):
                if text_box:
                    text_box.insert(text)
            case "ctrl-l":
                # The renderer's `clear` would wipe the shell's screen, and not this one.
                self._app.renderer.erase(leave_alternate_screen=False)
                self._app.output.cursor_goto(0, 0)
            case "ctrl-z" if self.job.can_pause:
                self.job.pause()
            case "ctrl-z" if not text_box:
                self._notify(
                    "There is no shell to go back to from this window. Ctrl-C leads to the ways out."
                )
            case _ if len(stroke) == 1:
                self._press(stroke if text_box else self._key_meant(stroke))
            case _ if stroke == "ctrl-c" or not stroke.startswith(("ctrl-", "alt-")):
                self._press(stroke)
            case _ if text_box and stroke in COMMANDS:
                self._press(stroke)

    def _key_meant(self, char: str) -> str:
        """One that means nothing still goes to the page, where it unchooses a card as any slip does."""
        from p2phearts.ui import layouts

        char = layouts.narrow(char)
        if self._page.forgiving() and (guess := layouts.guess(char)):
            self._notify(f"That key was read as {guess}. Not right? {layouts.SWITCH}.")
            return guess
        self._notify(layouts.why_dead(char))
        return char.lower() if char.isascii() else char

    def _press(self, key: str) -> None:
        # Nobody should play a card that they cannot see, but the way out stays open.
        if self._fits or key == "ctrl-c":
            self._repeats.press(key, partial(self._page.press, key))

    def _notify(self, text: str) -> None:
        if self._notice:
            self._notice[1].cancel()
        self._notice = (text, self.call_later(_NOTICE_SECONDS, partial(self._notify, ""))) if text else None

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


def _draw_notice(area: Area, text: str) -> None:
    """Over the key bar."""
    lines = wrap(text, max(area.width - 2, 1))
    bar = area.part(0, area.height - len(lines)).fill("request")
    bar.on_click(None)
    for y, line in enumerate(lines):
        bar.centre(y, line)


def _draw_too_small(area: Area) -> None:
    text = (
        f"Hearts needs a window of {SMALLEST[0]}×{SMALLEST[1]}, and this one is {area.width}×{area.height}. "
        "Make it larger, or the font smaller. Ctrl-C twice quits."
    )
    lines = wrap(text, min(area.width, 44))
    for y, line in enumerate(lines, max(0, (area.height - len(lines)) // 2)):
        area.centre(y, line)
