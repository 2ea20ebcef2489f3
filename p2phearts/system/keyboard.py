"""The modes in which a terminal's keys and clicks are read."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

SIZE_POLL_SECONDS = 0.25 if sys.platform == "win32" else None
"""Windows has no signal for a window that has been resized."""

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _MOUSE, _QUICK_EDIT, _EXTENDED = 0x10, 0x40, 0x80

    @contextmanager
    def taken(terminal: int, raw: AbstractContextManager[None]) -> Iterator[None]:
        """With QuickEdit a click selects text instead, and holds up the next write until a key is pressed."""
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(terminal))
        with raw:
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            # QuickEdit changes only in a call that has the extended flag.
            kernel.SetConsoleMode(handle, (mode.value | _MOUSE | _EXTENDED) & ~_QUICK_EDIT)
            try:
                yield
            finally:
                kernel.SetConsoleMode(handle, mode.value | _EXTENDED)

else:
    import termios

    from . import jobs

    @contextmanager
    def taken(terminal: int, raw: AbstractContextManager[None]) -> Iterator[None]:
        """`raw` is not undone if the shell has the terminal by then, and has set modes of its own."""
        raw.__enter__()
        ours = _modes(terminal)
        try:
            yield
        finally:
            if not jobs.in_background(terminal) or _modes(terminal) == ours:
                raw.__exit__(None, None, None)

    def _modes(terminal: int) -> list[Any] | None:
        try:
            return termios.tcgetattr(terminal)
        except termios.error:  # It has hung up.
            return None
