"""Each part of the built program, which may have been left out of it, on one computer."""

import json
import re
import shlex
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.built.download import output, verified
from tests.e2e.program import LOOPBACK
from tests.e2e.room import ONE_HAND

SOURCE = Path(__file__).parents[2] / "p2phearts"
BOT = """
import json, os, sys
open("inherited", "w").write(str([*os.environ.items()]))
for event in map(json.loads, sys.stdin):
    if event["event"] == "ask":
        print(event["what"], *(event.get("legal", [])[:1] or event.get("cards", ["add"])[:3]), flush=True)
"""


def test_the_download_is_small_enough_and_says_what_to_do(download):
    assert download.archive.stat().st_size < 70e6
    assert "double-click" in (download.folder / "README.txt").read_text(encoding="utf-8")
    licences = download.folder / "_internal" / "licences"
    assert {"python", "numpy", "zeroconf", "cffi"} <= {file.stem for file in licences.iterdir()}


def test_a_game_with_hard_bots_leaves_a_record_that_verifies_and_a_changed_one_does_not(alone):
    game = alone.start("solo", "--bots", "hard", "--autoplay", "hard", "--name", "Zoë", *ONE_HAND)
    over = game.expect("over")
    assert game.wait() == (0, "")
    (record,) = alone.home.glob("records/*.hearts")
    assert verified(alone, record) == over["totals"]
    assert "Zoë" in output(alone, "games", "--home", alone.home)

    changed = bytearray(record.read_bytes())
    changed[len(changed) // 2] ^= 1
    record.write_bytes(changed)
    assert "Traceback" not in output(alone, "verify", record, status=1)


def test_the_arena_has_workers(alone):
    result = json.loads(output(alone, "arena", "hard", "easy", "--deals", 2, "--jobs", 2, "--json"))
    assert (result["hands"], result["gap"] > 0) == (8, True)


def test_a_bot_in_another_program_plays_and_inherits_none_of_our_libraries(alone, download):
    (alone.home / "bot.py").write_text(BOT, encoding="utf-8")
    python = f"Z:{download.wine}/win/python.exe" if download.wine else Path(sys.executable).as_posix()
    bot = f"exec:{shlex.quote(python)} -S bot.py"
    assert json.loads(output(alone, "arena", bot, "easy", "--deals", 1, "--json"))["hands"] == 4
    assert not re.search("_internal|_PYI_", (alone.home / "inherited").read_text(encoding="latin-1"))


def test_a_lesson_begins(alone):
    assert "Hearts is a game for four" in alone.start("learn").expect("lesson")["text"]


def test_practice_gives_a_hint(alone):
    game = alone.start("practice")
    game.expect("ask", what="deal")
    game.send("deal")
    held = game.expect("ask", what="pass")["cards"]
    game.send("hint")
    assert len(set(game.expect("hint")["cards"]) & set(held)) == 3


def test_the_page_is_served(alone):
    host = alone.host("--phones", "--interface", alone.place.address)
    address = host.expect("phones")["address"]
    with build_opener(ProxyHandler({})).open(f"http://{address}/", timeout=60) as page:
        assert b"<script" in page.read()


def test_no_file_of_the_page_the_lessons_or_the_bots_is_left_out(download):
    files = [
        file for file in SOURCE.rglob("*") if file.is_file() and file.suffix not in (".py", ".pyc", ".typed")
    ]
    inside = download.folder / "_internal" / "p2phearts"
    assert files
    assert [file for file in files if not (inside / file.relative_to(SOURCE)).exists()] == []


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["doctor", "--wait", "0.2", *LOOPBACK], "key works within this computer"),
        (["completion", "bash"], "complete "),
        (["solo", "--plain", "--name", "Ann"], "deal"),
    ],
    ids=["doctor", "completion", "plain"],
)
def test_the_other_commands(alone, command, said):
    assert said in output(alone, *command)
