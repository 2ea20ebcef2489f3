"""The built program's first steps, run from the source. tests/built has the built program itself."""

import io
import subprocess
import sys

import pytest

from p2phearts import cli, launcher
from p2phearts.arena import WORKER_FLAG, worker
from p2phearts.system import built, desktop


@pytest.fixture
def launch(monkeypatch):
    """`launch(*words, typed=...)` gives the exit status. What is typed comes after the game has ended."""

    def launch(*words, typed=""):
        monkeypatch.setattr(sys, "argv", ["p2phearts", *words])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return launcher.main()

    monkeypatch.setattr(built, "hide_libraries", lambda: None)
    monkeypatch.setattr(desktop, "drop_typed_keys", lambda: None)
    monkeypatch.setattr(desktop, "window_will_vanish", lambda _: False)
    monkeypatch.setattr(desktop, "has_no_window", lambda: False)
    return launch


def raising(error):
    def main(_):
        raise error

    return main


def test_in_a_shell_it_is_the_installed_program(launch, capsys):
    assert launch("rules") == 0
    said = capsys.readouterr().out
    assert "queen" in said
    assert launcher.LAST_PROMPT not in said


def test_it_can_be_one_of_the_arenas_workers(launch, monkeypatch):
    worked = []
    monkeypatch.setattr(worker, "main", lambda: worked.append(True))
    assert (launch(WORKER_FLAG), worked) == (0, [True])


@pytest.mark.parametrize(
    ("words", "status", "why"), [(["verify", "missing.hearts"], 1, "missing.hearts"), (["deal"], 2, "deal")]
)
def test_a_window_that_would_vanish_waits_after_a_refusal(launch, monkeypatch, capsys, words, status, why):
    monkeypatch.setattr(desktop, "window_will_vanish", lambda _: True)
    assert launch(*words, typed="\n") == status
    said = capsys.readouterr()
    assert why in said.err
    assert (said.out, sys.stdin.read()) == (launcher.LAST_PROMPT, "")


@pytest.mark.parametrize(
    ("error", "told"),
    [(ZeroDivisionError("A fault"), "ZeroDivisionError: A fault"), (ImportError("No msgspec"), "Unpack")],
)
def test_it_waits_after_a_fault_or_a_missing_part_too(launch, monkeypatch, capsys, error, told):
    monkeypatch.setattr(cli, "main", raising(error))
    assert launch(desktop.OWN_WINDOW) == 1
    said = capsys.readouterr()
    assert (said.out, told in said.err) == (launcher.LAST_PROMPT, True)


@pytest.mark.parametrize(("status", "waits"), [(129, False), (143, False), (130, True)])
def test_it_does_not_wait_in_a_window_that_is_being_closed(launch, monkeypatch, capsys, status, waits):
    monkeypatch.setattr(cli, "main", raising(SystemExit(status)))
    assert launch(desktop.OWN_WINDOW) == status
    assert (capsys.readouterr().out == launcher.LAST_PROMPT) is waits


def test_commands_are_taken_however_they_are_written_until_an_empty_line(launch, monkeypatch, capsys):
    ran = []
    monkeypatch.setattr(cli, "main", lambda _: 0)
    monkeypatch.setattr(subprocess, "run", lambda command, check: ran.append(command[1:]))
    lines = ["doctor", " `p2phearts resume 'Our table'` ", "join 'Ann", "./P2Phearts.exe", "", "games"]

    assert launch(desktop.OWN_WINDOW, typed="\n".join(lines)) == 0

    assert ran == [["doctor"], ["resume", "Our table"], ["start"]]
    assert capsys.readouterr().err == "p2phearts: No closing quotation.\n"


@pytest.mark.parametrize(("opens", "played"), [(True, []), (False, [["--browser"]])])
def test_with_no_window_it_opens_a_terminal_or_else_the_browser(launch, monkeypatch, opens, played):
    games = []
    monkeypatch.setattr(cli, "main", lambda words: games.append(words) or 0)
    monkeypatch.setattr(desktop, "has_no_window", lambda: True)
    monkeypatch.setattr(desktop, "open_terminal", lambda _: opens)
    assert (launch(), games) == (0, played)


def test_with_no_terminal_at_all_an_error_is_shown_in_the_browser(launch, monkeypatch):
    shown = []
    monkeypatch.setattr(cli, "main", raising(ImportError("No msgspec")))
    monkeypatch.setattr(desktop, "has_no_window", lambda: True)
    monkeypatch.setattr(desktop, "open_terminal", lambda _: False)
    monkeypatch.setattr(desktop, "show_text", shown.append)
    assert launch() == 1
    assert ["No msgspec" in text for text in shown] == [True]
