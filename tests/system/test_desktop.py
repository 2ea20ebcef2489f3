"""Telling a double click from a shell or a script, and finding the program a terminal."""

import os
import subprocess
import sys
from contextlib import closing
from urllib.request import urlopen

import pytest

from p2phearts.system import browser, desktop

pytestmark = pytest.mark.system
linux = pytest.mark.skipif(sys.platform != "linux", reason="the other systems open a terminal themselves")


def asking(question):
    return [sys.executable, "-c", f"from p2phearts.system.desktop import *; print('It is', {question})"]


@linux
@pytest.mark.parametrize(
    ("display", "stdin", "expected"),
    [(":0", subprocess.DEVNULL, True), (":0", subprocess.PIPE, False), ("", subprocess.DEVNULL, False)],
    ids=["a file manager", "a script", "no desktop"],
)
def test_only_a_desktop_that_gives_no_input_needs_a_window(display, stdin, expected):
    env = os.environ | {"DISPLAY": display, "WAYLAND_DISPLAY": ""}
    said = subprocess.check_output(asking("has_no_window()"), stdin=stdin, env=env, text=True)
    assert said == f"It is {expected}\n"


@linux
@pytest.mark.parametrize(
    ("leader", "arguments", "expected"),
    [(["setsid", "--wait"], [], True), (["setsid", "--wait"], ["solo"], False), ([], [], False)],
)
def test_a_terminal_with_no_shell_in_it_will_vanish(leader, arguments, expected):
    from tests.e2e.console import Console

    with closing(Console(program=[*leader, *asking(f"window_will_vanish({arguments})")])) as console:
        assert console.see("It is True", "It is False") == f"It is {expected}"


def test_there_is_no_window_to_keep_for_a_pipe():
    said = subprocess.check_output(asking("window_will_vanish([])"), input="", text=True)
    assert said == "It is False\n"


@pytest.mark.parametrize(
    ("started_as", "arguments", "at_home", "expected"),
    [
        ("whole", [], True, True),
        ("whole", ["solo"], True, False),
        ("whole", [], False, False),
        ("", [], True, False),
    ],
)
def test_finder_starts_the_whole_path_in_the_home_folder(
    tmp_path, monkeypatch, started_as, arguments, at_home, expected
):
    (home := tmp_path / "home").mkdir()
    monkeypatch.chdir(home if at_home else tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(desktop.Path, "home", lambda: home)
        patch.setattr(os, "isatty", lambda _: True)
        patch.setattr(sys, "argv", [str(tmp_path / "p2phearts") if started_as else "./p2phearts"])
        patch.setattr(sys, "platform", "darwin")
        assert desktop.window_will_vanish(arguments) is expected


@linux
def test_terminals_that_are_missing_or_fail_are_passed_over(tmp_path, monkeypatch):
    def install(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (tmp_path / name).chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    install("x-terminal-emulator", "exit 1")
    assert not desktop.open_terminal("/my games/p2phearts")

    for name in ("konsole", "xterm"):
        install(name, f'printf "%s\\n" {name} "$@" >>"{tmp_path}/opened"')
    assert desktop.open_terminal("/my games/p2phearts")
    opened = (tmp_path / "opened").read_text(encoding="utf-8").splitlines()
    assert opened == ["konsole", "-e", "/my games/p2phearts", desktop.OWN_WINDOW]


def test_a_text_is_shown_in_the_browser_whatever_its_folder_is_called(tmp_path, monkeypatch):
    (folder := tmp_path / "Zoë's #1").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    shown = []
    monkeypatch.setattr(browser, "show", shown.append)
    desktop.show_text("Zoë has no room.")
    with urlopen(*shown) as file:
        assert file.read().decode("utf-8-sig") == "Zoë has no room."
