"""Keeping what is typed off the terminal, for a passphrase."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import IO


def hidden(source: IO[bytes]) -> AbstractContextManager[None]:
    return _without_echo(source.fileno()) if source.isatty() else nullcontext()


if sys.platform == "win32":
    import ctypes
    import msvcrt

    _ENABLE_ECHO_INPUT = 4

    @contextmanager
    def _without_echo(terminal: int) -> Iterator[None]:
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(terminal))
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        kernel.SetConsoleMode(handle, mode.value & ~_ENABLE_ECHO_INPUT)
        try:
            yield
        finally:
            kernel.SetConsoleMode(handle, mode.value)

else:
    import termios

    _LOCAL_FLAGS = 3

    @contextmanager
    def _without_echo(terminal: int) -> Iterator[None]:
        before, quiet = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
        quiet[_LOCAL_FLAGS] &= ~termios.ECHO
        termios.tcsetattr(terminal, termios.TCSANOW, quiet)
        try:
            yield
        finally:
            with suppress(termios.error):  # The terminal has hung up.
                termios.tcsetattr(terminal, termios.TCSANOW, before)
