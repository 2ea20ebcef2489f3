"""A program that serves no phones does not pay for them."""

import sys
from contextlib import closing

import pytest

from tests.e2e.program import LOOPBACK
from tests.e2e.room import posix

HEAVY = ["aiohttp", "segno", "p2phearts.ui.page"]
SCRIPT = f"""
import atexit, sys
from p2phearts.cli import main
atexit.register(lambda: print("Loaded", [name for name in {HEAVY} if name in sys.modules], file=sys.stderr))
sys.exit(main())
"""
TELLING = [sys.executable, "-c", SCRIPT]


@pytest.mark.parametrize(("flags", "loaded"), [([], []), (["--phones"], ["aiohttp", "p2phearts.ui.page"])])
def test_a_script_loads_the_server_only_with_the_flag(room, flags, loaded):
    host = room.host(*flags, python=TELLING)
    host.expect("ask", what="deal")
    host.process.stdin.close()
    assert host.wait() == (0, f"Loaded {loaded}\n")


@posix
@pytest.mark.parametrize(("flags", "sign", "loaded"), [([], "[ Phones ]", []), (["--phones"], "Scan", HEAVY)])
def test_the_full_screen_loads_it_and_the_qr_code_only_with_the_flag(tmp_path, flags, sign, loaded):
    from tests.e2e.console import Console

    arguments = ["host", "--name", "Ann", "--home", tmp_path, *LOOPBACK, *flags]
    with closing(Console(*arguments, program=TELLING)) as console:
        console.see(sign)
        console.process.terminate()
        console.see(f"Loaded {loaded}")
