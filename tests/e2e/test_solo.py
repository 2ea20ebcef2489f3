"""One real process against the bots."""

import json
import re
import signal
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from p2phearts.api.events import Ask
from p2phearts.api.listings import Failure
from p2phearts.cli import main
from p2phearts.exec_bot import ExecBot
from p2phearts.storage.records import read_record, write_record
from tests.e2e.program import PYTHON, run
from tests.e2e.room import ONE_HAND, failure, play_on, posix


def test_a_game_in_order_with_refusals_and_its_record(room, capsys):
    solo = room.start("solo", *ONE_HAND, "--name", "Ann")
    assert solo.expect("table")["port"] is None
    solo.expect("ask", what="deal")
    solo.send("deal")
    ask = solo.expect("ask", what="pass")
    held = ask["cards"]
    mistakes = {
        "shuffle": "not a command",
        "pass 1X 2X 3X": "1X",
        f"pass {held[0]} {held[0]} {held[1]}": "different",
        f"play {held[0]}": "Pass three cards first",
        "deal": "dealt already",
        "say " + "x" * 70_000: "64 KiB",
    }
    for line, words in mistakes.items():
        solo.send(line)
        assert words in solo.expect("refused")["why"]
        solo.expect("ask", what="pass", cards=held)
    play_on(solo, ask)
    over = solo.expect("over")
    assert solo.wait() == (0, "")

    order = " ".join(event.get("what", event["event"]) for event in solo.events)
    hand = r"(((play )?played ){4}trick ){13}"
    assert re.fullmatch(
        rf"table seated deal dealt pass (refused pass ){{6}}received {hand}scored over", order
    )
    legal = [ask["legal"] for ask in solo.told("ask") if ask["what"] == "play"]
    assert (len(legal), len(legal[-1])) == (13, 1)
    assert [(game["state"], game["totals"]) for game in room.games()] == [("over", over["totals"])]

    assert main(["verify", over["record"], "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"ok": True, "hands": 1, "totals": over["totals"]}
    record = read_record(path := Path(over["record"]))
    write_record(path, replace(record, entries=record.entries[1:]))
    assert main(["verify", over["record"], "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["ok"] is False


@posix
def test_every_way_of_stopping_keeps_the_seat_but_leave(room):
    solo = room.start("solo", *ONE_HAND)
    solo.expect("ask", what="deal")
    solo.send("deal")
    cards = solo.expect("ask", what="pass")["cards"]
    for number, status in ((signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9), (None, 0)):
        if number:
            solo.process.send_signal(number)
        else:
            solo.process.stdin.close()
        assert solo.wait() == (status, "")
        solo = room.start("resume")
        solo.expect("ask", what="pass", cards=cards)
        assert [event["event"] for event in solo.events] == ["table", "seated", "dealt", "caught_up", "ask"]
    assert "open in another window" in failure(room.start("resume"))
    solo.send("leave")
    assert solo.wait() == (0, "")
    assert [game["state"] for game in room.games()] == ["left"]


def test_commands_that_come_with_the_end_of_input_are_answered(room):
    done = run("solo", "--json", "--home", room.home, stdin="shuffle\nsay bye")
    assert (done.returncode, done.stderr) == (0, "")
    assert {"refused", "said"} <= {json.loads(line)["event"] for line in done.stdout.splitlines()}


@posix
def test_a_disk_that_fills_stops_the_game_and_resume_finishes_it(room):
    limit = "import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (500_000,) * 2); "
    limited = [sys.executable, "-c", limit + "os.execv(sys.argv[1], sys.argv[1:])", *PYTHON]
    cramped = room.start("solo", *ONE_HAND, "--autoplay", python=limited)
    assert "free space" in failure(cramped)
    (damaged := room.home / "games" / "0123456789ab-012345.sqlite").write_bytes(b"shopping list" * 100)

    resumed = room.start("resume")
    resumed.process.stdin.close()
    assert f"{damaged} is damaged" in resumed.expect("notice")["text"]
    resumed.expect("over")
    assert resumed.wait() == (0, "")
    assert resumed.told("dealt") == cramped.told("dealt")
    assert resumed.told("played")[: len(cramped.told("played"))] == cramped.told("played")
    assert not resumed.told("ask")


@posix
def test_a_reader_that_goes_away(room):
    solo = room.start("solo", prefix=["sh", "-c", '"$@" --autoplay | true', "sh"])
    assert solo.wait()[1] == ""


FIRST_LEGAL = """
import json, sys
for line in sys.stdin:
    event = json.loads(line)
    print(event["event"], file=sys.stderr)
    if event["event"] == "ask":
        print(event["what"], *(event.get("legal", [])[:1] or event["cards"][:3]), flush=True)
"""


def outside(tmp_path, source):
    (script := tmp_path / "my bot.py").write_text(source)
    return f'exec:"{sys.executable}" "{script}"'


async def test_a_silent_outside_bot_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr("p2phearts.exec_bot.SILENCE_SECONDS", 0.1)
    async with ExecBot(outside(tmp_path, "import sys; sys.stdin.read()")) as bot:
        with pytest.raises(Failure, match="gave no answer"):
            await bot.answer(Ask("moon"), None)


def test_an_outside_bot_plays_and_a_given_option_wins_on_resume(room, tmp_path):
    quitter = room.start("solo", *ONE_HAND, "--autoplay", outside(tmp_path, ""))
    assert re.search(r"The bot .*my bot\.py.* exited", failure(quitter))
    by_hand = room.start("resume", "--autoplay", "off")
    by_hand.expect("ask", what="pass")
    by_hand.kill()
    solo = room.start("resume", "--autoplay", outside(tmp_path, FIRST_LEGAL))
    solo.expect("over")
    status, seen = solo.wait()
    assert (status, seen.split()[:3], seen.count("ask")) == (0, ["table", "seated", "dealt"], 14)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import sys; print('play 2C', flush=True); sys.stdin.read()", "It was asked for a pass"),
        ("import sys; print('x' * 300_000, flush=True); sys.stdin.read()", "longer than 64 KiB"),
        (None, "cannot be started"),
    ],
    ids=["wrong answer", "long line", "missing"],
)
def test_a_bad_outside_bot_is_named(room, tmp_path, source, words):
    bot = outside(tmp_path, source) if source else "exec:no-such-bot"
    assert re.search(f"The bot .*exec:.*{words}", failure(room.start("solo", "--autoplay", bot)))
