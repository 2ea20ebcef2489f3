"""The private LAN in which the browser tests run. `tools/lan` builds it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TOOL = str(Path(__file__).parents[2] / "tools" / "lan")
HOSTS = 12
_INSIDE = "P2PHEARTS_TEST_LAN"


def move_inside(module, *arguments):
    """Starts the running module again within a LAN, unless it is there."""
    if _INSIDE in os.environ:
        return
    if sys.platform != "linux":
        raise pytest.UsageError("--browsers needs Linux, for its network namespaces.")
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    environment |= {_INSIDE: "1", "PATH": os.environ["PATH"] + ":/usr/sbin:/sbin"}
    command = [TOOL, "run", str(HOSTS), sys.executable, "-m", module, *arguments]
    os.execve(TOOL, command, environment)


class Host:
    def __init__(self, number):
        self.number = number
        self.address = f"10.77.0.{number}"
        self.prefix = [TOOL, "on", str(number)]
        """Runs the command that follows on this host."""


class Lan:
    """Hands out hosts. The tests themselves sit at the switch, and reach every host whatever is cut."""

    def __init__(self):
        self._free = [Host(number) for number in range(1, HOSTS + 1)]
        subprocess.run(["ip", "address", "replace", "10.77.0.254/24", "dev", "switch"], check=True)

    def host(self):
        assert self._free, f"The LAN has {HOSTS} hosts."
        return self._free.pop(0)

    def cut(self, one, other=None):
        """Silently drops the packets of a computer or a browser: all, or those to and from another."""
        self._do("cut", *(each.place.number for each in (one, other) if each))

    def heal(self):
        self._do("heal")

    def _do(self, *arguments):
        subprocess.run([TOOL, *map(str, arguments)], check=True)
