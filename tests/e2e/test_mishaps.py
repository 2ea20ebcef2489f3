"""The real program when its home, its reader or its terminal goes, or its bot goes wrong."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from p2phearts.records.verify import verify
from p2phearts.storage.records import read_record
from tests.e2e.program import PYTHON, run
from tests.e2e.room import ONE_HAND, play_on, posix

pytestmark = posix


def test_a_game_outlives_its_home(room):
    solo = room.start("solo", *ONE_HAND, "--bots", "easy")
    solo.expect("ask", what="deal")
    solo.send("deal")
    ask = solo.expect("ask", what="pass")
    shutil.rmtree(room.home)
    play_on(solo, ask)

    over = solo.expect("over")
    assert solo.wait() == (0, "")
    assert list(verify(read_record(Path(over["record"]))).totals) == over["totals"]
    assert [game["state"] for game in room.games()] == ["over"]


@pytest.mark.parametrize(
    "bot", ["exec:yes", "exec:sh -c 'echo no; sleep 200; true'", "exec:sh -c 'yes & wait'"]
)
@pytest.mark.parametrize("command", ["solo --json --autoplay", "arena --jobs 1 easy"])
def test_a_wrong_bot_that_stays_alive_is_named_and_stopped(tmp_path, command, bot):
    # Its children share standard error, so this returns only once all of them have gone.
    done = run(*command.split(), bot, env={"P2PHEARTS_HOME": str(tmp_path)})

    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert done.stderr.startswith(f"p2phearts: The bot {bot!r} answered")


@pytest.mark.parametrize("hangup", [True, False], ids=["with SIGHUP", "without"])
@pytest.mark.parametrize("mode", [[], ["--plain"], ["--json"]], ids=["screen", "plain", "json"])
def test_nothing_is_said_of_a_terminal_that_is_closed(tmp_path, mode, hangup):
    import fcntl
    import termios

    window, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen(
        [*PYTHON, "solo", "--name", "Ann", "--autoplay", "easy", "--home", tmp_path, *mode],
        stdin=terminal,
        stdout=terminal,
        stderr=subprocess.PIPE,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if hangup else None,
    ) as process:
        try:
            os.close(terminal)
            shown = b""
            while not (b"Hand" in shown or b"dealt" in shown):
                shown += os.read(window, 4096)
            os.close(window)
            assert process.communicate(timeout=20)[1].decode() == ""
        finally:
            process.kill()
