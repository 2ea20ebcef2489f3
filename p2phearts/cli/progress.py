"""A progress bar on standard error, for a person who is watching."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from p2phearts.system import display

from . import terminal

_LONGEST_BAR = 40


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the fraction done. The bar is wiped at the end."""
    if not terminal.moves_cursor(sys.stderr):
        yield lambda _: None
        return
    columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
    length = max(0, min(_LONGEST_BAR, columns - len(doing) - len("  100% ")))
    full, empty = "█░" if display.of(sys.stderr).shows("█░") else "#-"
    shown = ""

    def show(done: float) -> None:
        nonlocal shown
        filled = int(done * length)
        line = f"{doing} {full * filled}{empty * (length - filled)} {done:4.0%}"
        if line != shown:
            shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
