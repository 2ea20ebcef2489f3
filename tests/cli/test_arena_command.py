"""`arena` with real workers and real outside bots."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from p2phearts.cli import main

MANUAL = Path(__file__).parents[2] / "docs" / "arena.md"


def outside(tmp_path, source):
    (script := tmp_path / "my bot.py").write_text(source)
    return f'exec:"{sys.executable}" -S "{script}"'


@pytest.fixture
def arena(capfd):
    def run(*arguments):
        assert main(["arena", "--json", *map(str, arguments)]) == 0
        out, err = capfd.readouterr()
        assert err == ""
        return json.loads(out)

    return run


def test_the_result_is_the_same_with_more_workers_or_in_parts(arena, tmp_path):
    log = tmp_path / "log"
    whole = arena("--deals", 4, "--jobs", 2, "medium", "easy")
    part = arena("--deals", 2, "--jobs", 1, "--log", log, "medium", "easy")
    resumed = arena("--deals", 4, "--jobs", 1, "--log", log, "medium", "easy")
    assert (resumed["deals"], resumed["gap"], resumed["stderr"]) == (4, whole["gap"], whole["stderr"])
    assert arena("--deals", 2, "--log", log, "medium", "easy") == part != resumed
    assert [json.loads(line).get("number") for line in log.read_text().splitlines()] == [None, 1, 2, 3, 4]


def test_the_manuals_bot_draws_with_itself(arena, tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    bot = outside(tmp_path, source)
    result = arena("--deals", 2, "--jobs", 1, bot, bot)
    assert (result["hands"], result["gap"], result["stderr"]) == (8, 0, 0)


def test_an_illegal_answer_names_the_bot_once(tmp_path, capfd):
    bot = outside(tmp_path, "import sys; print('pass 2C 2C 2C', flush=True); sys.stdin.read()")
    assert main(["arena", "--jobs", "2", bot, "easy"]) == 1
    out, err = capfd.readouterr()
    assert out == ""
    assert re.fullmatch(r"p2phearts: The bot .*my bot\.py.* Choose three different cards to pass\.\n", err)


STUCK = """
import os, signal, sys
print(os.getppid(), os.environ["OPENBLAS_NUM_THREADS"], file=sys.stderr, flush=True)
signal.pause()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")
@pytest.mark.parametrize("fault", ["ctrl-c", "dead worker"])
def test_nothing_is_left_running(tmp_path, fault):
    command = [sys.executable, "-m", "p2phearts", "arena", "--jobs", "1", outside(tmp_path, STUCK), "easy"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        worker, threads = process.stderr.readline().split()
        if fault == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            os.kill(int(worker), signal.SIGKILL)
        # The worker and its bot hold this pipe too, so it ends only once both are gone.
        _, err = process.communicate(timeout=20)
    assert threads == "1"
    if fault == "ctrl-c":
        assert (process.returncode, err) == (130, "")
    else:
        assert process.returncode == 1
        assert re.fullmatch(r"p2phearts: One of the arena's workers stopped\..*\n", err)
