"""The second verifier on games that the vectors do not cover: bots, several hands and other rules."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from p2phearts.engine import PRESETS
from p2phearts.storage.records import write_record
from tests.sim.world import World

ALONE = (
    "import runpy, sys; sys.modules['p2phearts'] = None; runpy.run_module('verifier', run_name='__main__')"
)


def test_it_finds_the_tables_totals_with_the_package_out_of_reach(tmp_path):
    world = World(0)
    nodes = world.table(2, replace(PRESETS["omnibus"], passing=("hold", "across"), to=26))
    totals = world.finish()
    assert len(nodes[0].scene.sheet) > 1
    write_record(tmp_path / "game.hearts", nodes[0].record)

    command = [sys.executable, "-c", ALONE, tmp_path / "game.hearts"]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])

    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout == f"Totals by seat: {' '.join(map(str, totals))}\n"
