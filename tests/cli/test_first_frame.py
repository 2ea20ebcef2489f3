"""What is loaded before the first screen is drawn. benchmarks/start.py has the time that this saves."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

from tests.e2e.program import LOOPBACK
from tests.e2e.room import posix

SCRIPT = """
import io, os, sys

class Watched(io.BufferedWriter):
    def write(self, data):
        if b"Enter" in data:
            loaded = list(sys.modules)
            import json
            with open(os.environ["LOADED"], "w") as file:
                json.dump(loaded, file)
            os.write(1, b"Listed")
            os.read(0, 1)
        return super().write(data)

sys.stdout = io.TextIOWrapper(Watched(io.FileIO(1, "w")), encoding="utf-8")
from p2phearts.cli import main
main()
"""
LIBRARIES = {"platformdirs", "prompt_toolkit", "wcwidth"}
LATER = (
    *("ctypes", "importlib.metadata", "importlib.resources", "json", "sqlite3", "webbrowser"),
    *("prompt_toolkit.shortcuts", "prompt_toolkit.widgets"),
    *(f"p2phearts.{name}" for name in ("bots", "crypto", "lessons", "live", "net", "table", "wire")),
    *(f"p2phearts.api.{name}" for name in ("advice", "events", "review", "stats")),
    *("p2phearts.engine.hand", "p2phearts.library.saved", "p2phearts.ui.screen.table"),
)
MOST_OF_OURS = 85


@posix
@pytest.mark.parametrize("settings", ["", 'name = "Ann"\n'], ids=["first run", "start screen"])
def test_the_first_frame_waits_only_for_what_it_shows(tmp_path, settings):
    from tests.e2e.console import Console

    (tmp_path / "settings.toml").write_text(settings)
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "a.sqlite").touch()
    env, program = {"LOADED": str(tmp_path / "loaded")}, [sys.executable, "-c", SCRIPT]
    with closing(Console("--home", tmp_path, *LOOPBACK, program=program, env=env)) as console:
        console.see("Listed")
    loaded = json.loads((tmp_path / "loaded").read_text())
    others = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names - {"p2phearts"}
    # Those with an underscore are Python's own, and the hooks of a virtual environment.
    assert {name for name in others if not name.startswith("_") and name != "sitecustomize"} == LIBRARIES
    assert [name for name in LATER if name in loaded] == []
    assert len([name for name in loaded if name.startswith("p2phearts")]) <= MOST_OF_OURS


def test_what_was_put_off_of_prompt_toolkit_is_there_when_it_is_wanted():
    code = (
        "from p2phearts.cli import lean; lean.import_toolkit()\n"
        "from prompt_toolkit import PromptSession, widgets; print(PromptSession.__name__, widgets.__name__)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["PromptSession", "prompt_toolkit.widgets"]
