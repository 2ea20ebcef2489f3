"""A whole game in plain mode, by a player who knows only what it says."""

import re
import subprocess

from tests.e2e.program import PYTHON, run
from tests.e2e.room import ONE_HAND


def test_a_game_is_played_reviewed_and_replayed_on_pipes(tmp_path):
    command = [*PYTHON, "solo", "--plain", "--name", "Ann", "--bots", "easy", "--home", tmp_path, *ONE_HAND]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    heard, held = [], []
    with subprocess.Popen(command, encoding="utf-8", bufsize=1, **pipes) as program:
        for line in program.stdout:
            heard.append(line.rstrip("\n").lstrip("\a"))
            answer = None
            if suit := re.fullmatch(r"(Clubs|Diamonds|Hearts|Spades): (.*)\.", heard[-1]):
                held += [f"{rank} of {suit[1]}" for rank in suit[2].split(", ")]
            elif legal := re.match(r"You (?:may|must) play the (\w+).*? of (\w+)", heard[-1]):
                answer = f"{legal[1]} of {legal[2]}"
            elif heard[-1].startswith("Pass three cards"):
                answer = " and ".join(held[-3:])
            elif heard[-1] == "Enter deals.":
                answer = ""
            elif heard[-1].startswith("Type rematch"):
                answer = "review\ntrick 13\nquit"
            if answer is not None:
                print(answer, file=program.stdin, flush=True)
        assert (program.wait(), program.stderr.read()) == (0, "")

    assert all(line.isascii() and line.isprintable() for line in heard)
    assert len(held) == sum(line.startswith("Your turn") for line in heard) == 13
    assert sum(line.startswith("Game over. ") for line in heard) == 1

    (record,) = tmp_path.rglob("*.hearts")
    replayed = run("replay", record, "--plain", "--home", tmp_path, stdin="trick 13\n")
    assert replayed.returncode == 0
    assert replayed.stdout.splitlines()[-2:] == [re.sub(r"\b[Yy]ou\b", "Ann", line) for line in heard[-2:]]
