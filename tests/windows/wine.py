"""A Windows computer on the tests' LAN. `tools/windows` has set up its Python."""

import shutil
import subprocess
from pathlib import Path

from tests.page.computer import Computer


class WindowsComputer(Computer):
    def __init__(self, place, folder, windows, program=None):
        """`program` is a built p2phearts.exe, to run in place of Python."""
        windows, prefix = Path(windows).resolve(), folder / "prefix"
        # The prefix decides which of Wine's servers, and so which host, owns a program's sockets.
        shutil.copytree(windows / "prefix", prefix, symlinks=True, ignore=lambda *_: ["drive_c"])
        (prefix / "drive_c").symlink_to(windows / "prefix" / "drive_c")
        self._wine = ["env", f"WINEPREFIX={prefix}"]
        command = [windows / "wine", program] if program else [windows / "python", "-m", "p2phearts"]
        super().__init__(place, folder / "home", [*self._wine, *map(str, command)])
        # Left to the game to start, Wine's own programs would hold its pipes open.
        self._run("wineserver", "--persistent")
        self._run(windows / "wine", "cmd", "/c", "exit")

    def close(self):
        super().close()
        self._run("wineserver", "--kill")

    def _run(self, *command):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run([*self.place.prefix, *self._wine, *command], check=True, timeout=120, **nowhere)
