"""The surface and its painter, between prompt_toolkit's real renderer and terminals that differ on widths."""

import re
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import Layout

from p2phearts.api import events as ev
from p2phearts.api.settings import Settings
from p2phearts.ui.screen.canvas import Canvas
from p2phearts.ui.screen.surface import Surface
from tests.client.script import Script
from tests.ui.screen.makes import BELIEFS, ByGrapheme, Make
from tests.ui.screen.rig import PATIENCE, Display
from tests.ui.screen.script import seated
from tests.ui.test_cells import WIDTHS

# A terminal answers a question only when it has drawn all that came before.
SHOW = r"stty raw -echo; cat sent; printf '\033[5n'; head -c 4 >/dev/null"


class Easel:
    def __init__(self, screen=ByGrapheme):
        self.display, self.theme, self.caret = Display(12, 4, make=Make(screen=screen)), "dark", None
        self._surface = Surface(self._draw, lambda event: None)
        self._app = Application(
            Layout(self._surface), full_screen=True, input=DummyInput(), output=self.display
        )

    def show(self, *writes):
        """Returns what was sent to the terminal."""
        self._writes, start = writes, len(self.display.written)
        with set_app(self._app):
            self._app.renderer.render(self._app, self._app.layout)
        self._surface.paint(self._app)
        return self.display.written[start:]

    def _draw(self, width, height):
        self.canvas = Canvas(width, height, Settings(theme=self.theme))
        self.canvas.caret = self.caret
        for x, y, text in self._writes:
            self.canvas.area.write(x, y, text)
        return self.canvas


texts = st.lists(st.sampled_from([*WIDTHS, "x", "yz", " "]), max_size=6).map("".join)
writes = st.lists(st.tuples(st.integers(0, 11), st.integers(0, 2), texts), max_size=4)
sizes = st.sampled_from([(4, 12)] * 4 + [(3, 12), (4, 14)])
themes = st.sampled_from(["dark"] * 4 + ["light"])
carets = st.sampled_from([None, (11, 2), (3, 1)])


@pytest.mark.parametrize("belief", BELIEFS)
@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(writes, sizes, themes, carets), min_size=2, max_size=5))
async def test_no_cell_strays_through_changes_of_text_size_and_style(belief, frames):
    easel = Easel(belief)
    screen = easel.display.screen
    for written, size, easel.theme, easel.caret in frames:
        screen.resize(*size)
        easel.show(*written)
        assert (screen.cursor.x, screen.cursor.y) == (easel.caret or (0, 0))
        assert screen.cursor.hidden == (easel.caret is None)
        for y, row in enumerate(easel.canvas.rows):
            for x, wanted in enumerate(row.texts):
                cell, grapheme = screen.buffer[y][x], wanted or row.texts[x - 1]
                if belief is ByGrapheme or grapheme.isascii():
                    assert (cell.data, cell.bg) == (wanted, "1c1c1c" if easel.theme == "dark" else "eeeeee")
                else:
                    assert set(cell.data) <= set(f" {grapheme}")


async def test_only_changed_cells_are_sent():
    easel = Easel()
    easel.show((0, 0, "north"), (0, 1, "queen"), (0, 2, "🇩🇪 south"))
    sent = easel.show((0, 0, "north"), (0, 1, "queXn"), (0, 2, "🇩🇪 south"))
    assert re.sub(r"\x1b\[[\d;?]*\w|\r", "", sent) == "X"


@pytest.mark.parametrize("belief", BELIEFS[:2])
async def test_a_cluster_of_letters_loses_none_of_them(belief):
    easel = Easel(belief)
    easel.show((0, 0, "क्षिति!"))
    assert "".join(easel.display.screen.buffer[0][x].data for x in range(12)).strip() == "क्षिति!"


async def chatter(make):
    """The screen after each kind of grapheme has gone through the chat and under a dialog."""
    async with seated(make=make) as client:
        await client.tell(Script().dealt)
        for index, grapheme in enumerate(WIDTHS):
            await client.tell(ev.Said("Ben", f"{'w' * (index % 3)}{grapheme * 9} ok{index}"))
        await client.press("?")
        await client.tell(ev.Said("Ben", "".join(WIDTHS)))
        await client.tell(*[ev.Said("Ben", "so")] * 20)
        return client.lines, client.display.written


@pytest.mark.parametrize("belief", BELIEFS[1:])
async def test_chat_in_any_script_scrolls_away_and_leaves_nothing(belief):
    assert (await chatter(Make(screen=belief)))[0] == (await chatter(Make(screen=ByGrapheme)))[0]


@pytest.mark.skipif(not shutil.which("tmux"), reason="It needs tmux.")
async def test_tmux_with_widths_of_its_own_is_left_with_nothing_astray(tmp_path):
    lines, written = await chatter(Make(screen=ByGrapheme))
    (tmp_path / "sent").write_bytes(written.encode())

    def tmux(*arguments):
        command = ["tmux", "-u", "-S", "socket", "-f", "/dev/null", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, check=True, timeout=PATIENCE
        ).stdout.decode()

    tmux("new-session", "-d", "-x", "80", "-y", "24", f"{SHOW}; tmux wait-for -S drawn; cat")
    try:
        tmux("wait-for", "drawn")
        assert tmux("capture-pane", "-p").splitlines() == [line.rstrip() for line in lines]
    finally:
        tmux("kill-server")
