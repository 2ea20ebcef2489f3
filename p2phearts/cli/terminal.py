"""What the terminal can do."""

import io
import os
import sys
from typing import IO, Any

from p2phearts.system import display
from p2phearts.ui.stand_ins import STAND_INS


def limits() -> dict[str, Any]:
    """The settings that this terminal needs, whatever is saved."""
    return {"colours": "none"} if os.environ.get("NO_COLOR") else {}


def full_screen_display() -> display.Display:
    return display.measured(display.of(sys.stdout), sys.stdin, sys.stdout)


def use_stand_ins() -> None:
    """For whatever is printed that the encoding lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=display.encoding_of(stream), errors=STAND_INS)


def shown(text: str) -> str:
    """Fit for standard output's font too, and ready to be measured."""
    from p2phearts.ui.glyphs import spelled_out

    return spelled_out(text, display.of(sys.stdout))


def moves_cursor(stream: IO[str] | None) -> bool:
    return bool(stream and stream.isatty()) and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def has_full_screen() -> bool:
    if not (moves_cursor(sys.stdin) and moves_cursor(sys.stdout)):
        return False
    if sys.platform == "win32":
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            create_output()
        except NoConsoleScreenBufferError:
            return False
    return True


def standard_input() -> IO[bytes]:
    # A file of its own: at exit Python locks sys.stdin, which the thread that reads may still hold.
    return os.fdopen(os.dup(sys.stdin.fileno()), "rb") if sys.stdin else io.BytesIO()
