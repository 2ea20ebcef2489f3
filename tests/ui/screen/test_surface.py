"""What the surface relies on in prompt_toolkit's renderer. These fail if a release of it changes that."""

import io

import pyte
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import DynamicStyle, Style

from p2phearts.ui.screen.canvas import Canvas
from p2phearts.ui.screen.surface import Surface

STYLES = {colour: Style.from_dict({"page": colour}) for colour in ("ansired", "ansiblue")}


class Display:
    """The real renderer, writing to an emulated terminal."""

    def __init__(self):
        self.screen, self.colour, self._lines = pyte.Screen(12, 4), "ansired", []
        self._stream, self._written = pyte.Stream(self.screen), io.StringIO()
        self.app = Application(
            Layout(Surface(self._draw, lambda event: None)),
            style=DynamicStyle(lambda: STYLES[self.colour]),
            full_screen=True,
            color_depth=ColorDepth.DEPTH_4_BIT,
            input=DummyInput(),
            output=Vt100_Output(self._written, lambda: Size(self.screen.lines, self.screen.columns)),
        )

    def show(self, *lines):
        """Returns what was sent to the terminal."""
        self._lines, start = lines, self._written.tell()
        with set_app(self.app):
            self.app.renderer.render(self.app, self.app.layout)
        self._stream.feed(sent := self._written.getvalue()[start:])
        return sent

    def _draw(self, width, height):
        canvas = Canvas(width, height)
        for y, line in enumerate(self._lines):
            canvas.area.write(0, y, line)
        return canvas


lines = st.lists(st.sampled_from(["", "ace", "act", "ace of clubs", "♥ two"]), min_size=3, max_size=3)
sizes = st.sampled_from([(4, 12)] * 4 + [(3, 12), (4, 14)])
colours = st.sampled_from(["ansired"] * 4 + ["ansiblue"])


@settings(deadline=None, derandomize=True)
@given(st.lists(st.tuples(lines, sizes, colours), min_size=3, max_size=8))
async def test_the_terminal_shows_each_canvas_through_changes_of_size_and_style(frames):
    display = Display()
    for wanted, size, display.colour in frames:
        display.screen.resize(*size)
        display.show(*wanted)
        assert [line.rstrip() for line in display.screen.display[:3]] == wanted
        for y, line in enumerate(wanted):
            assert not line or f"ansi{display.screen.buffer[y][0].fg}" == display.colour


async def test_only_changed_cells_are_sent_and_only_changed_rows_compared():
    display = Display()
    for _ in range(2):
        display.show("north", "queen", "south")
    sent = display.show("north", "queXn", "south")

    assert "X" in sent
    assert not [text for text in ("north", "que", "south") if text in sent]
    compared = display.app.renderer.last_rendered_screen.data_buffer
    assert [y for y, row in sorted(compared.items()) if len(row) > 1] == [1]
