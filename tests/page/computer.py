"""A computer on the LAN, with a home of its own, that runs the real program."""

import json
import subprocess

from tests.e2e.room import ONE_HAND, Room


class Computer(Room):
    def __init__(self, place, home, program):
        super().__init__(home)
        self.place = place
        self._program = program
        self.command = [*place.prefix, *program]

    def start(self, *arguments, **options):
        """Any command, with `--json`. `kill()` on what it returns is `kill -9`."""
        return super().start(*arguments, prefix=self.place.prefix, python=self._program, **options)

    def host(self, *arguments, rules=ONE_HAND, **options):
        host = self.start("host", "--table", self.name, *rules, *arguments, **options)
        self.table = host.expect("table")
        return host

    def join(self, other, *arguments, **options):
        """The table that another computer hosts."""
        return self.start("join", f"{other.place.address}:{other.table['port']}", *arguments, **options)

    def terminal(self, kind, name, *arguments, **options):
        """Any command, in a `kind` of tests.page.terminal, for that player at a fast pace."""
        self.home.mkdir(exist_ok=True)
        (self.home / "settings.toml").write_text(
            f'name = "{name}"\npace = "fast"\nnetwork_explained = true\n'
        )
        self._programs.append(kind(*arguments, "--home", self.home, program=self.command, **options))
        return self._programs[-1]

    def output(self, *arguments):
        """The bytes that a command such as `games` writes to a pipe."""
        command = [*self.command, *arguments, "--home", self.home]
        done = subprocess.run(command, input=b"", capture_output=True, timeout=90)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def report(self, *arguments):
        """What a command such as `stats` prints with `--json`."""
        return json.loads(self.output(*arguments, "--json"))
