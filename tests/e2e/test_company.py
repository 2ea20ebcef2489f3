"""Real processes at one table, on loopback and with one home."""

import json

import pytest

from tests.e2e.program import LOOPBACK, answer, run
from tests.e2e.room import failure, linux, play_on

pytestmark = pytest.mark.slow


def names(seated):
    return [seat["name"] for seat in seated["seats"] if seat and not seat["bot"]]


@linux
def test_two_terminals_and_a_spectator_finish_a_game_through_mistakes(room):
    host = room.host("--name", "Ann", "--players", 2, "--autoplay")
    lines = run("tables", "--json", "--wait", 1.5, *LOOPBACK).stdout.splitlines()
    listed = {"name": room.name, "address": "127.0.0.1", "port": room.table["port"], "free": 3}
    assert [
        table.items() >= listed.items() for table in map(json.loads, lines) if table["id"] == room.table["id"]
    ] == [True]

    stranger = room.join("--name", "Eve")
    host.expect("ask", what="admit", name="Eve")
    host.send("deny eve")
    assert "did not let you in" in failure(stranger)
    assert {event["event"] for event in stranger.events} <= {"notice"}

    watcher = room.start("join", room.table["id"][:8], "--watch", "--name", "Wes", *LOOPBACK)
    host.expect("ask", what="admit", name="Wes")
    host.send("admit Wes")
    watcher.expect("seated", you=None)
    guest = room.start("join", room.name.upper(), "--name", "Ann", *LOOPBACK)
    host.expect("ask", what="admit", name="Ann 2")
    host.send("admit Ann 2")

    answer(guest, guest.expect("ask", what="pass"))
    ask = guest.expect("ask", what="play")
    (gone, *_) = guest.told("received")[0]["gave"]
    guest.send(f"play {gone}")
    guest.expect("refused")
    guest.expect("ask", what="play")
    assert "is in use" in failure(room.start("host", "--port", room.table["port"], *LOOPBACK))
    guest.send("say good luck")
    watcher.expect("said", name="Ann 2", text="good luck")
    play_on(guest, ask)

    overs = [program.expect("over") for program in (host, guest, watcher)]
    assert [program.wait() for program in (host, guest, watcher)] == [(0, "")] * 3
    assert overs[0]["totals"] == overs[1]["totals"] == overs[2]["totals"]
    assert len({over["record"] for over in overs}) == 3
    assert host.told("played") == guest.told("played") == watcher.told("played")
    assert names(guest.told("seated")[-1]) == ["Ann", "Ann 2"]
    assert [dealt["cards"] for dealt in watcher.told("dealt")] == [None]
    assert watcher.told("received") == watcher.told("ask") == []


def test_killed_players_come_back_by_resume_and_by_join(room):
    host = room.host("--name", "Ann", "--open", "--players", 2, "--autoplay")
    guest = room.join("--name", "Bob")
    answer(guest, guest.expect("ask", what="pass"))
    legal = guest.expect("ask", what="play")["legal"]
    seat, dealt = guest.told("seated")[-1]["you"], guest.told("dealt")
    guest.kill()
    host.expect("away", seat=seat)
    assert {game["you"]: game["state"] for game in room.games()} == {"Ann": "in use", "Bob": "unfinished"}

    guest = room.start("resume", *LOOPBACK)
    guest.expect("ask", what="play", legal=legal)
    host.expect("back", seat=seat)
    guest.kill()
    host.kill()

    host = room.start("resume", room.name, "--name", "Ann", *LOOPBACK)
    room.table = host.expect("table", addresses=["127.0.0.1"])
    guest = room.join("--autoplay", "easy")
    assert guest.expect("over")["totals"] == host.expect("over")["totals"]
    assert (guest.told("seated")[-1]["you"], guest.told("dealt")) == (seat, dealt)
    assert {ask["what"] for ask in host.told("ask") + guest.told("ask")} <= {"replace"}
    assert guest.wait() == host.wait() == (0, "")
    assert len(room.games()) == 2


def test_a_wrong_passphrase_gets_nothing_and_the_right_one_needs_no_knock(room):
    host = room.host("--name", "Ann", "--passphrase", env={"P2PHEARTS_PASSPHRASE": "open sesame"})
    host.send("say the secret plan")
    host.expect("said")
    wrong = room.join(env={"P2PHEARTS_PASSPHRASE": "open barley"})
    assert "not the table's passphrase" in failure(wrong)
    assert wrong.events == []
    right = room.join("--name", "Bob", env={"P2PHEARTS_PASSPHRASE": "Open Sesame"})
    right.expect("table")
    assert names(host.expect("seated")) == ["Ann", "Bob"]
    assert [ask["what"] for ask in host.told("ask")] == ["deal"]
    host.send("leave")
    assert host.wait() == (0, "")
    assert "table is closed" in failure(right)
    assert room.games() == []


def test_someone_who_watched_can_join_again_to_play(room):
    host = room.host("--name", "Ann", "--open", "--players", 1)
    host.expect("ask", what="pass")
    watcher = room.join("--name", "Wes", "--watch")
    watcher.expect("caught_up")
    watcher.kill()
    assert "take a seat at the next hand" in room.join("--name", "Wes").expect("notice")["text"]
