"""What the terminal can do."""

import io
import os
import sys
from typing import IO, Any

from p2phearts.system import display
from p2phearts.system.streams import is_terminal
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
    return is_terminal(stream) and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def has_full_screen() -> bool:
    return moves_cursor(sys.stdin) and moves_cursor(sys.stdout)
