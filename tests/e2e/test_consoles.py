"""The real program on a console that has few characters and few colours."""

from contextlib import closing

import pytest

from tests.e2e.room import posix
from tests.ui.screen.palettes import NAMES


@posix
@pytest.mark.parametrize(
    ("env", "corner"),
    [({"TERM": "linux", "LC_ALL": "C.UTF-8"}, "┌"), ({"TERM": "xterm", "LC_ALL": "C"}, "+")],
)
def test_a_lobby_keeps_to_what_the_console_has(tmp_path, env, corner):
    from tests.e2e.console import Console

    env = env | {"COLORTERM": "", "PYTHONIOENCODING": ""}
    with closing(Console("practice", "--home", tmp_path, "--name", "Zoë 山", env=env)) as console:
        console.see("? help")
        cells = [cell for row in console.screen.buffer.values() for cell in row.values()]
        assert {colour for cell in cells for colour in (cell.fg, cell.bg)} <= {*NAMES, "brown"}
        assert not [cell for cell in cells if cell.fg == cell.bg]
        assert f"{corner}{'-' if corner == '+' else '─'} How shall" in console.text
        assert {char for char in console.text if not char.isascii()} <= set(
            "" if corner == "+" else "┌┐└┘─│·↑↓ë"
        )
