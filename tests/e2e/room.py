"""Programs that share one home and one table, on loopback."""

import json
import os
import secrets
import sys

import pytest

from tests.e2e.program import LOOPBACK, Program, answer, run

ONE_HAND = ["--to", "1", "--rule", "jack=0", "--rule", "moon=add"]

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
linux = pytest.mark.skipif(
    sys.platform != "linux", reason="finds tables on loopback, as only Linux is known to"
)


class Room:
    def __init__(self, home):
        self.home = home
        # With a space in it, it is never tried as a computer's name.
        self.name = f"Table {secrets.token_hex(6)}"
        self.table = None
        self._programs = []

    def start(self, *arguments, **options):
        self._programs.append(Program(*arguments, "--home", self.home, **options))
        return self._programs[-1]

    def host(self, *arguments, **options):
        host = self.start("host", "--table", self.name, *ONE_HAND, *LOOPBACK, *arguments, **options)
        self.table = host.expect("table")
        return host

    def join(self, *arguments, **options):
        """By its typed address."""
        return self.start("join", f"127.0.0.1:{self.table['port']}", *LOOPBACK, *arguments, **options)

    def games(self):
        return [json.loads(line) for line in run("games", "--json", "--home", self.home).stdout.splitlines()]

    def close(self):
        for program in self._programs:
            program.kill()


def play_on(program, ask):
    """Answers the open ask, and every later one."""
    program.on_event = lambda event: event["event"] == "ask" and answer(program, event)
    answer(program, ask)


def failure(program):
    """The one line with which it failed."""
    status, complaint = program.wait()
    assert (status, complaint.count("\n")) == (1, 1), complaint
    return complaint
