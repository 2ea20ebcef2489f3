"""Ctrl-Z, `bg` and `fg` under a real shell."""

import signal
from contextlib import closing

import pytest

termios = pytest.importorskip("termios", reason="Windows has no job control")

from tests.e2e.program import LOOPBACK, Program  # noqa: E402
from tests.e2e.shell import Shell  # noqa: E402

PAUSED = "Hearts is paused. Type fg to go on."
ALL = {"alternate screen", "mouse", "bracketed paste"}


@pytest.fixture
def shell():
    with closing(Shell({})) as shell:
        yield shell


def test_the_full_screen_gives_the_terminal_back_and_takes_it_again(shell, tmp_path):
    found = shell.modes

    def comes_back():
        shell.enter("fg\r", "Deal")
        shell.enter("?", "Strategy")
        shell.enter("?\x0c", "Deal")
        assert shell.taken == ALL

    shell.start("solo", "--name", "Ann", "--home", tmp_path, after="&")
    shell.see(PAUSED)
    shell.until(shell.has_stopped)
    assert (shell.modes, shell.taken) == (found, set())
    comes_back()

    shell.enter("\x13\x1c\x1a", PAUSED, "ready>")
    assert (shell.modes, shell.taken) == (found, set())
    assert not shell.screen.cursor.hidden
    shell.resize(100, 30)
    comes_back()
    assert "Esc" in shell.text.splitlines()[29]

    shell.signal(signal.SIGTSTP)
    shell.see(PAUSED)
    shell.until(shell.has_stopped)
    assert (shell.modes, shell.taken) == (found, set())
    shell.enter("bg; sleep 0.3; jobs\r", "Running")
    assert (shell.modes, shell.taken) == (found, set())
    comes_back()

    shell.signal(signal.SIGSTOP)
    shell.see("ready>")
    shell.enter("stty sane; clear; echo $((6 * 7))\n", "42")
    comes_back()

    shell.enter("\x03\x03", "ready>")
    assert (shell.modes, shell.taken) == (found, set())


def test_plain_mode_hides_a_passphrase_again_and_warns_that_the_table_waits(shell, tmp_path):
    secret = {"P2PHEARTS_PASSPHRASE": "opén"}
    host = Program("host", "--name", "Ben", "--home", tmp_path / "b", "--passphrase", *LOOPBACK, env=secret)
    try:
        address = f"127.0.0.1:{host.expect('table')['port']}"
        found = shell.modes
        shell.start("join", address, "--plain", "--name", "Ann", "--home", tmp_path / "a", *LOOPBACK)
        shell.see("Type the table's passphrase")
        shell.enter("\x1a", PAUSED)
        shell.until(shell.has_stopped)
        assert shell.modes == found
        shell.enter("fg\r")
        shell.until(lambda: not shell.modes[3] & termios.ECHO)
        shell.enter("opéñ\x7fn\r", "Ben")
        assert "opé" not in shell.text

        shell.enter("\x13say helo\x1b[Dl\r", "Nothing was done")
        shell.enter("\x1a", "the table is waiting for you")
        shell.until(shell.has_stopped)
        shell.enter("bg\r")
        host.send("say still there?")
        shell.see("still there?")
        shell.enter("fg\r")
        shell.until(lambda: shell.modes != found)
        shell.enter("say yes\r")
        host.expect("said", text="yes")

        shell.enter("\x1c", "ready>")
        shell.until(lambda: shell.modes == found)
    finally:
        host.kill()


def test_a_seat_in_the_browser_warns_too(tmp_path):
    with closing(Shell({"BROWSER": "true"})) as shell:
        shell.start("solo", "--browser", "--home", tmp_path)
        shell.see("Your seat is at")
        shell.enter("\x1a", "any table are waiting")
        shell.until(shell.has_stopped)
        shell.enter("fg\r")
        shell.until(lambda: not shell.has_stopped())


def test_a_passphrase_in_another_encoding_is_one_line(tmp_path):
    with closing(Shell({"LC_ALL": "C.UTF-8"})) as shell:
        shell.start("host", "--passphrase", "--json", "--home", tmp_path, *LOOPBACK)
        shell.see("Passphrase:")
        shell.enter("op\udce9n\r", "p2phearts: What was typed is not utf-8 text")
        assert "Traceback" not in shell.text
