"""What the terminal can do."""

import io
import os
import sys
from typing import IO, Any


def limits() -> dict[str, Any]:
    """The settings that this terminal needs, whatever is saved."""
    needed: dict[str, Any] = {}
    if os.environ.get("NO_COLOR"):
        needed["colours"] = "none"
    if not can_write("♠"):
        needed["ascii"] = True
    return needed


def can_write(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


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
