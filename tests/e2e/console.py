"""The real program in a pseudo-terminal, with an emulator to read its screen. It needs Linux or macOS."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time

import pyte

from tests.e2e.program import PYTHON

PATIENCE = 60


class Console:
    def __init__(self, *arguments, size=(80, 24), env=None, program=PYTHON):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.started = time.perf_counter()
        self.read_at = self.started
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm-256color", "NO_COLOR": ""} | (env or {}),
        )
        os.close(theirs)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def type(self, keys):
        os.write(self._ours, keys.encode(errors="surrogateescape"))

    def read(self, within):
        """What the program writes next, unseen by the emulator. Empty if it is silent for that long."""
        return os.read(self._ours, 1 << 16) if select.select([self._ours], [], [], within)[0] else b""

    def see(self, *texts):
        """Waits until one of the texts is on screen, and returns it."""
        deadline = time.monotonic() + PATIENCE
        while not (seen := [text for text in texts if text in self.text]):
            data = self.read(max(deadline - time.monotonic(), 0))
            self.read_at = time.perf_counter()
            assert data, f"{texts} never came:\n{self.text}"
            self._stream.feed(data)
        return seen[0]

    def watch(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._stream.feed(self.read(left))

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
