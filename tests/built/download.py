"""The archive as a player has it: unpacked in a folder of theirs, with no Python to be found."""

import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

from tests.page.computer import Computer
from tests.windows.wine import WindowsComputer

HERE = SimpleNamespace(prefix=[], address="127.0.0.1")


class Download:
    def __init__(self, archive, scratch, windows):
        """`windows` is the folder of tools/windows, for a Windows program that has to run under Wine."""
        self.archive = archive
        shutil.unpack_archive(archive, scratch / "Zoë's games")
        self.folder = scratch / "Zoë's games" / "p2phearts"
        (self.program,) = self.folder.glob("p2phearts*")
        needs_wine = self.program.suffix == ".exe" and sys.platform != "win32"
        assert windows or not needs_wine, "A Windows program needs tools/windows DIR, and --windows=DIR."
        self.wine = windows if needs_wine else None
        if self.wine:
            # Windows has this library itself, and Wine's imitation lacks functions that NumPy calls.
            shutil.copy(windows / "win" / "ucrtbase.dll", self.folder)

    def computer(self, place, folder):
        (home := folder / "home").mkdir(parents=True)
        if self.wine:
            # Wine's PATH is its own, and has Windows's folders alone.
            return WindowsComputer(place, folder, self.wine, self.program)
        if sys.platform == "win32":
            return Computer(place, home, [self.program])
        return Computer(
            place, home, ["env", "-i", f"HOME={home}", f"PATH={home}", "LANG=C.UTF-8", self.program]
        )


def output(computer, *arguments, status=0):
    """All that a command writes."""
    command = [*computer.command, *map(str, arguments)]
    done = subprocess.run(
        command, input="", capture_output=True, encoding="utf-8", cwd=computer.home, timeout=200
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def verified(computer, record):
    """The totals of a record that the built program finds good."""
    verdict = json.loads(output(computer, "verify", record, "--json"))
    assert verdict["ok"]
    return verdict["totals"]
