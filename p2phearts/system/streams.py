"""Standard input, output and error: what they are joined to, and how each system lets them down."""

import errno
import io
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from typing import IO, Any

HELD_LINES = 200
_LONGEST_HELD_LINE = 4096
_SHORTEST_NAP, _LONGEST_NAP = 0.001, 0.02


def is_terminal(stream: IO[Any] | None) -> bool:
    return stream is not None and stream.isatty() and _is_console(stream)


def require_handles() -> None:
    """Raises OSError at the start, since a loop that runs out of them half made goes with a traceback."""
    with ExitStack() as pipes:
        for _ in range(6):
            for end in os.pipe():
                pipes.callback(os.close, end)


def set_up_output() -> None:
    """Windows would give a pipe or a file the code page of its language, which cannot hold all names."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8")


def is_closed_pipe(error: BaseException) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        # That is the C library's word for it there. Windows's own errors have a number besides.
        return error.winerror is None and error.filename is None
    return isinstance(error, BrokenPipeError)


def drop_unwritable() -> None:
    """Python would complain of it when it flushes on its way out."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            # Closing comes first, so that this works with no file handle to spare.
            with suppress(OSError):
                stream.close()


def standard_input() -> IO[bytes]:
    """For a thread to read. At exit Python locks sys.stdin, so this is a file of its own."""
    if not sys.stdin:
        return io.BytesIO()
    return _for_a_thread(os.dup(sys.stdin.fileno()))


@contextmanager
def errors_held() -> Iterator[None]:
    """Keeps standard error off the terminal, whoever writes to it, and then shows its last lines.

    The descriptor itself is led away, since libraries in C and programs that we start write to it too.
    """
    if not is_terminal(sys.stderr):
        yield
        return
    lines: deque[bytes] = deque(maxlen=HELD_LINES)
    outlet, inlet = os.pipe()

    def hold() -> None:
        with os.fdopen(outlet, "rb") as pipe:
            while line := pipe.readline(_LONGEST_HELD_LINE):
                lines.append(line)

    holder = threading.Thread(target=hold, daemon=True)
    holder.start()
    descriptor = sys.stderr.fileno()
    terminal = os.dup(descriptor)
    try:
        with os.fdopen(inlet, "w", 1, "utf-8", "backslashreplace") as held, redirect_stderr(held):
            os.dup2(inlet, descriptor)
            yield
    finally:
        os.dup2(terminal, descriptor)
        os.close(terminal)
        holder.join(0.2)  # A program that we started may still have the pipe.
        with suppress(OSError):
            print(b"".join(lines.copy()).decode(errors="replace"), end="", file=sys.stderr, flush=True)


class Unhurried(io.RawIOBase):
    """Begins to read only once there is something to read, for a read that is waiting does harm on Windows.

    On a pipe it hangs the loading of any library that looks at standard input, as NumPy does (numpy#24290).
    An older console keeps the echo that it had when the read began, and so would show a passphrase.
    """

    def __init__(self, raw: io.RawIOBase, is_ready: Callable[[], bool]) -> None:
        self._raw = raw
        self._is_ready = is_ready
        self._is_mid_line = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()

    def close(self) -> None:
        self._raw.close()
        super().close()

    def readinto(self, buffer: Any) -> int | None:
        nap = _SHORTEST_NAP
        # A console has the rest of a long line at hand, but does not say so.
        while not (self._is_mid_line or self._is_ready()):
            time.sleep(nap)
            nap = min(2 * nap, _LONGEST_NAP)
        count = self._raw.readinto(buffer)
        self._is_mid_line = bool(count and self.isatty() and buffer[count - 1] != ord("\n"))
        return count


if sys.platform == "win32":
    import ctypes
    import msvcrt

    def handle_of(descriptor: int) -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))

    def _is_console(stream: IO[Any]) -> bool:
        """NUL, too, says that it is a terminal."""
        mode = ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle_of(stream.fileno()), ctypes.byref(mode)))

    def _for_a_thread(descriptor: int) -> IO[bytes]:
        raw, waiting = os.fdopen(descriptor, "rb", 0), ctypes.c_ulong()

        def has_bytes() -> bool:
            # It fails for a file, and for a pipe that has ended. Neither keeps a reader waiting.
            peek = ctypes.windll.kernel32.PeekNamedPipe
            return not peek(handle_of(descriptor), None, 0, None, ctypes.byref(waiting), None) or bool(
                waiting
            )

        return io.BufferedReader(Unhurried(raw, msvcrt.kbhit if is_terminal(raw) else has_bytes))

else:

    def _is_console(stream: IO[Any]) -> bool:
        return True

    def _for_a_thread(descriptor: int) -> IO[bytes]:
        return os.fdopen(descriptor, "rb")
