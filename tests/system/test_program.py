"""The real program, with each kind of stream and each way of being stopped that a system has."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.e2e.program import LOOPBACK, PYTHON, run
from tests.e2e.room import ONE_HAND, Room, play_on
from tests.system.callers import reset

pytestmark = pytest.mark.system

NAME = "Zoë 李 😀"
NO_TERMINAL = (
    {"creationflags": subprocess.DETACHED_PROCESS} if os.name == "nt" else {"start_new_session": True}
)


def finish(*arguments, **streams):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([*PYTHON, *map(str, arguments)], timeout=90, **streams)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A home with one game, which was killed in the middle. What was told before, and what after."""
    with closing(Room(tmp_path_factory.mktemp("Zoë's home"))) as room:
        host = room.host("--name", NAME, "--bots", "easy", "--hints")
        for _ in range(100):
            reset(socket.create_connection(("127.0.0.1", room.table["port"])))
        guest = room.join("--name", "Ben", "--autoplay", "easy")
        host.expect("ask", what="admit")
        host.send("admit Ben")
        guest.expect("seated")
        host.send("deal")
        host.expect("ask", what="pass")
        # NumPy is loaded for it, while standard input is being waited on.
        host.send("hint")
        host.expect("hint")
        host.kill()

        again = room.start("resume", room.table["id"], "--name", NAME, *LOOPBACK)
        play_on(again, again.expect("ask", what="pass"))
        again.expect("over")
        assert (host.wait()[1], again.wait(), guest.wait()) == ("", (0, ""), (0, ""))
        yield room.home, host, again, guest


def test_resets_and_a_kill_lose_nothing(played):
    _, host, again, guest = played
    assert again.told("dealt") == host.told("dealt")
    assert again.told("over")[0]["totals"] == guest.told("over")[0]["totals"]
    assert (len(guest.told("dealt")), guest.told("voided")) == (1, [])


def test_a_pipe_gets_utf_8(played):
    assert NAME in finish("games", "--home", played[0]).stdout.decode("utf-8")


def test_the_null_device_is_no_terminal(played):
    record = played[2].told("over")[0]["record"]
    for command in (["verify", record], ["arena", "easy", "easy", "--deals", 1, "--jobs", 2]):
        done = finish(*command, "--json", stderr=subprocess.DEVNULL)
        assert done.returncode == 0
        assert json.loads(done.stdout)


@pytest.mark.parametrize(
    "command",
    [
        "settings",
        "--help",
        "solo --plain",
        "solo --json --autoplay easy",
        "arena easy easy --deals 1 --jobs 1",
    ],
)
def test_nothing_is_said_of_a_reader_that_has_gone(tmp_path, command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as gone:
        done = finish(*command.split(), stdout=gone, env=os.environ | {"P2PHEARTS_HOME": str(tmp_path)})
    assert (done.stderr, done.returncode) == (b"", 0 if command == "--help" else 1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["settings", "solo --plain", "solo --json --autoplay easy"])
def test_output_to_a_full_disk_is_one_line(command):
    with Path("/dev/full").open("w") as full:
        done = finish(*command.split(), stdout=full)
    assert done.returncode == 1
    assert done.stderr == b"p2phearts: Cannot write to standard output: No space left on device.\n"


def test_a_passphrase_is_not_waited_for_where_nobody_can_type_it():
    done = finish("host", "--passphrase", "--json", *LOOPBACK, **NO_TERMINAL)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        b"p2phearts: The table needs a passphrase. Set P2PHEARTS_PASSPHRASE, or use a terminal."
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows sets no limit on handles")
@pytest.mark.parametrize("limit", [5, 7, 14])
def test_too_few_handles_is_one_line(tmp_path, limit):
    code = (
        "import resource, sys; from p2phearts.cli import main; "
        f"resource.setrlimit(resource.RLIMIT_NOFILE, ({limit}, {limit})); sys.exit(main())"
    )
    command = ["solo", "--json", "--autoplay", "easy", "--bots", "easy", *ONE_HAND, "--home", tmp_path]
    done = subprocess.run([sys.executable, "-c", code, *command], input="", capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "Too many" in done.stderr


def test_a_signal_to_any_thread_ends_a_loop_that_has_nothing_to_do():
    code = """
import asyncio, signal, sys, threading
from p2phearts.cli.running import run

async def idle():
    asyncio.get_running_loop().call_later(0, threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start)
    try:
        await asyncio.Event().wait()
    finally:
        print("tidied")

sys.exit(run(idle()))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (128 + signal.SIGINT, "tidied\n", "")


def test_a_wrong_bot_is_stopped_with_all_that_it_started(tmp_path):
    (bot := tmp_path / "a bot.py").write_text(
        "import subprocess, sys, time\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(200)'], stderr=sys.stderr)\n"
        "print('no', flush=True)\n"
        "time.sleep(200)\n"
    )
    # They share standard error, so this returns only once both have gone.
    done = run("solo", "--json", "--autoplay", f'exec:"{sys.executable}" "{bot}"', "--home", tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "answered 'no'" in done.stderr
