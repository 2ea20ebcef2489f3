"""A shell with job control in a pseudo-terminal of its own. It needs Linux or macOS."""

import os
import shlex
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from fcntl import ioctl

from tests.e2e.console import PATIENCE, Console
from tests.e2e.program import PYTHON

_LOG_IN = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"
_TAKEN = {"alternate screen": 1049, "mouse": 1000, "bracketed paste": 2004}


class Shell(Console):
    """`sh` is dash on Debian, which unlike bash tidies up after nobody."""

    def __init__(self, env):
        program = [sys.executable, "-S", "-c", _LOG_IN]
        super().__init__("sh", "-i", program=program, env={"PS1": "ready> ", "ENV": "", **env})
        self.job = None
        self.see("ready>")

    @property
    def modes(self):
        return termios.tcgetattr(self._ours)

    @property
    def taken(self):
        """What a full screen has switched on."""
        return {name for name, mode in _TAKEN.items() if mode << 5 in self.screen.mode}

    def enter(self, keys, *texts):
        """Types on a blank screen, and waits for each of the texts."""
        self.screen.erase_in_display(2)
        self.type(keys)
        for text in texts:
            self.see(text)

    def start(self, *arguments, after=""):
        """Under a launcher that waits for it, as `uv run` does."""
        game = shlex.join([*PYTHON, *map(str, arguments)])
        self.enter(f"sh -c {shlex.quote(f'echo job $$ is; {game}; exit $?')} {after}\r")
        self.until(lambda: any(word.isdecimal() for word in self._after("job")))
        self.job = next(int(word) for word in self._after("job") if word.isdecimal())

    def has_stopped(self):
        """All of the job. The shell knows only of the launcher."""
        listed = subprocess.run(["ps", "-Ao", "pgid=,stat="], capture_output=True, text=True, check=True)
        rows = (line.split() for line in listed.stdout.splitlines())
        return {state[0] for group, state in rows if int(group) == self.job} == {"T"}

    def signal(self, number):
        self.screen.erase_in_display(2)
        os.killpg(self.job, number)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def until(self, holds):
        """For what no output need announce."""
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, self.text
            self.watch(0.02)

    def close(self):
        if self.job:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.job, signal.SIGKILL)
        super().close()

    def _after(self, word):
        words = self.text.split()
        return [words[at + 1] for at, each in enumerate(words[:-1]) if each == word]
