import io
import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from p2phearts.system.streams import HELD_LINES, Unhurried, is_terminal
from tests.e2e.room import posix

pytestmark = pytest.mark.system


def test_neither_a_pipe_nor_the_null_device_is_a_terminal():
    reader, writer = os.pipe()
    with os.fdopen(reader) as pipe, os.fdopen(writer, "w"), Path(os.devnull).open("w") as null:
        assert [is_terminal(stream) for stream in (pipe, null, io.StringIO(), None)] == [False] * 4


class Typed(io.BytesIO):
    """A console, which says that it is ready only when a line begins."""

    def __init__(self, text, answers):
        super().__init__(text)
        self.answers = answers

    def isatty(self):
        return True

    def is_ready(self):
        return self.answers.pop(0)


def test_a_read_begins_only_when_it_will_not_wait():
    console = Typed(b"a long line\nnext\n", [False, False, True, False, True])
    reader = Unhurried(console, console.is_ready)
    assert (reader.read(4), console.answers) == (b"a lo", [False, True])
    assert (reader.read(8), console.answers) == (b"ng line\n", [False, True])
    assert (reader.read(8), console.answers) == (b"next\n", [])


NOISY = """
import asyncio, os, subprocess, sys
from p2phearts.cli import main
from p2phearts.ui.screen import surface

def make_noise():
    for number in range(1000):
        print(f"line {number}.", file=sys.stderr)
    os.write(2, b"From a library\\n")
    subprocess.run(["sh", "-c", "echo From a child >&2"])
    asyncio.get_running_loop().call_soon(divmod, 1, 0)

def paint(*arguments, real=surface.Surface.write_to_screen, noises=[make_noise], **named):
    while noises:
        noises.pop()()
    return real(*arguments, **named)

surface.Surface.write_to_screen = paint
main()
"""


@posix
def test_no_traceback_lands_on_the_full_screen_and_none_is_lost(tmp_path):
    from tests.e2e.console import Console

    program = [sys.executable, "-c", NOISY]
    with closing(Console("solo", "--name", "Ann", "--home", tmp_path, program=program)) as console:
        console.see("[ Deal ]")
        assert [word for word in ("Traceback", "line 9", "From a") if word in console.text] == []
        console.screen.resize(2 * HELD_LINES, 80)
        console.process.terminate()
        console.see("ZeroDivisionError")
        assert all(words in console.text for words in ("line 999.", "From a library", "From a child"))
        assert "line 1." not in console.text
