"""What a double click gives a program: a console on Windows, Terminal on macOS, and on Linux nothing."""

import os
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

OWN_WINDOW = "--own-window"
"""Tells the program that the terminal was opened for it alone."""
TERMINALS = (
    ("xdg-terminal-exec",),
    ("x-terminal-emulator", "-e"),
    ("ptyxis", "--"),
    ("gnome-terminal", "--"),
    ("kgx", "--"),
    ("konsole", "-e"),
    ("xfce4-terminal", "-x"),
    ("mate-terminal", "-x"),
    ("alacritty", "-e"),
    ("kitty",),
    ("foot",),
    ("xterm", "-e"),
)
"""The player's own choice comes first. Each takes the program and its arguments apart, with no shell."""
_FAILS_WITHIN = 3.0


def window_will_vanish(arguments: Sequence[str]) -> bool:
    """Whether no shell is waiting in this terminal, to keep it open and take the next command."""
    if not (os.isatty(0) and os.isatty(1)):
        return False
    if sys.platform == "win32":
        import ctypes

        from .streams import is_terminal

        sharing = ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2)
        return bool(sharing == 1 and is_terminal(sys.stdin) and is_terminal(sys.stdout))
    if sys.platform == "darwin":
        # Finder has Terminal run the whole path in the home folder, and then exit.
        with suppress(OSError):
            return not arguments and Path(sys.argv[0]).is_absolute() and Path.home().samefile(".")
        return False
    # A file manager's "Run as a program" opens a terminal in which we, and not a shell, are the leader.
    return not arguments and os.getsid(0) == os.getpid()


def has_no_window() -> bool:
    """Whether a file manager started us. It gives us no input, where a script would give a pipe or a file."""
    on_desktop = sys.platform == "linux" and any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    if not on_desktop or os.isatty(0):
        return False
    try:
        return stat.S_ISCHR(os.fstat(0).st_mode)
    except OSError:
        return True


def open_terminal(program: str) -> bool:
    """Runs the program in a new terminal. False if none would open."""
    import subprocess

    for terminal in TERMINALS:
        try:
            opened = subprocess.Popen([*terminal, program, OWN_WINDOW], start_new_session=True)
            if opened.wait(_FAILS_WITHIN) == 0:
                return True
        except subprocess.TimeoutExpired:
            return True
        except OSError:
            continue
    return False


def show_text(text: str) -> None:
    """For an error that has no terminal to go to."""
    import tempfile

    from . import browser

    with suppress(OSError):
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8-sig", prefix="p2phearts-error-", suffix=".txt", delete=False
        ) as file:
            file.write(text)
        browser.show(Path(file.name).as_uri())


def drop_typed_keys() -> None:
    """A key that was meant for the game must not close the window on an error."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(0, termios.TCIFLUSH)
