"""The modes in which a terminal's keys and clicks are read: for the full screen, and for typed lines."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

SIZE_POLL_SECONDS = 0.25 if sys.platform == "win32" else None
"""Windows has no signal for a window that has been resized."""

if sys.platform == "win32":
    import ctypes

    from .streams import handle_of

    _ECHO, _MOUSE, _QUICK_EDIT, _EXTENDED = 0x04, 0x10, 0x40, 0x80

    @contextmanager
    def for_screen(terminal: int, raw: AbstractContextManager[None]) -> Iterator[None]:
        """With QuickEdit a click selects text instead, and holds up the next write until a key is pressed."""
        # QuickEdit changes only in a call that has the extended flag.
        with raw, _changed(terminal, on=_MOUSE | _EXTENDED, off=_QUICK_EDIT):
            yield

    def for_lines(terminal: int, *, echo: bool) -> AbstractContextManager[None]:
        return _changed(terminal, on=0, off=0 if echo else _ECHO)

    @contextmanager
    def _changed(terminal: int, on: int, off: int) -> Iterator[None]:
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = handle_of(terminal)
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        kernel.SetConsoleMode(handle, (mode.value | on) & ~off)
        try:
            yield
        finally:
            kernel.SetConsoleMode(handle, mode.value | (on & _EXTENDED))

else:
    import termios

    from . import jobs

    _INPUT_FLAGS, _LOCAL_FLAGS = 0, 3
    _IUTF8 = 0x4000
    """On Linux and macOS alike. Python names it only from 3.13."""

    @contextmanager
    def for_screen(terminal: int, raw: AbstractContextManager[None]) -> Iterator[None]:
        raw.__enter__()
        ours = _modes(terminal)
        try:
            yield
        finally:
            if _is_still_ours(terminal, ours):
                raw.__exit__(None, None, None)

    @contextmanager
    def for_lines(terminal: int, *, echo: bool) -> Iterator[None]:
        """Backspace erases a whole character, and Ctrl-S cannot hold up the output, and the table with it."""
        found, wanted = _modes(terminal), _modes(terminal)
        if wanted:
            wanted[_INPUT_FLAGS] = (wanted[_INPUT_FLAGS] | _IUTF8) & ~termios.IXON
            wanted[_LOCAL_FLAGS] &= ~(0 if echo else termios.ECHO)
        _set(terminal, wanted)
        try:
            yield
        finally:
            if _is_still_ours(terminal, wanted):
                _set(terminal, found)

    def _is_still_ours(terminal: int, modes: list[Any] | None) -> bool:
        """The shell may have taken the terminal by now, and set modes of its own."""
        return not jobs.in_background(terminal) or _modes(terminal) == modes

    def _modes(terminal: int) -> list[Any] | None:
        """None once the terminal has hung up."""
        try:
            return termios.tcgetattr(terminal)
        except termios.error:
            return None

    def _set(terminal: int, modes: list[Any] | None) -> None:
        if modes:
            with suppress(termios.error):
                termios.tcsetattr(terminal, termios.TCSANOW, modes)
