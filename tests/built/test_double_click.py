"""The built program started as a file manager would, on a desktop of its own. It needs xterm and xdotool."""

import os
import shutil
import subprocess
import time
from contextlib import closing

import pytest

from p2phearts.ui.screen.repeats import FIRST_REPEAT
from tests.built.download import HERE
from tests.e2e.room import ONE_HAND
from tests.page.waiting import until

pytestmark = pytest.mark.browser

NOWHERE = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)


class Desktop:
    def __init__(self, folder):
        self.folder = folder
        for tool in ("Xvfb", "xterm", "xdotool"):
            assert shutil.which(tool), f"{tool} is missing: apt-get install xvfb xterm xdotool"
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.env = {"DISPLAY": f":{int(self._server.stdout.readline())}", "LANG": "C.UTF-8"}

    def windows(self):
        return self._xdotool("search", "--onlyvisible", "--name", ".").split()

    def type(self, text):
        for window in self.windows()[-1:]:
            self._xdotool("windowfocus", window, "type", text)

    def press_enter(self):
        """Any sooner after the last, the game would take it for a key that is held down."""
        time.sleep(FIRST_REPEAT + 0.2)
        self.type("\r")

    def close(self):
        self._server.terminate()
        self._server.communicate()

    def _xdotool(self, *words):
        return subprocess.run(["xdotool", *words], env=os.environ | self.env, capture_output=True).stdout


class Linux(Desktop):
    """It has one terminal, xterm, which writes what it shows to a file when F12 is pressed."""

    def double_click(self, program, home, *opener):
        (self.folder / "xterm").symlink_to(shutil.which("xterm"))
        new, screen = self.folder / "new", self.folder / "screen"
        (self.folder / "resources").write_text(
            # xterm refuses a command that does not begin with a program.
            f"*printerCommand: /bin/cat >{new} && /bin/mv {new} {screen}\n"
            "*printerAutoClose: true\n*printAttributes: 0\n"
            "*VT100.translations: #override <Key>F12: print()\n"
        )
        screen.touch()
        env = {"PATH": str(self.folder), "HOME": self.folder, "XENVIRONMENT": self.folder / "resources"}
        # xterm gives its terminal to the group tty, which the LAN's own namespace lacks.
        user = [shutil.which("unshare"), "--map-user=1000", "--map-group=tty"]
        subprocess.Popen(
            [*user, *opener, program], env=self.env | env | {"P2PHEARTS_HOME": home}, **NOWHERE
        ).poll()

    def look(self):
        self._xdotool("windowfocus", until(self.windows, "a window")[-1], "key", "F12")
        return (self.folder / "screen").read_text(encoding="utf-8", errors="replace")

    def see(self, text):
        until(lambda: text in self.look(), text, instead=self.look)

    def press_enter_until(self, text):
        until(lambda: text in self.look() or self.press_enter(), text, instead=self.look)


class Windows(Desktop):
    """Wine's console garbles the full screen, so what happens in it is known by the files that it leaves."""

    def __init__(self, download, folder, monkeypatch):
        super().__init__(folder)
        # Wine has one desktop, on the display that it is started with.
        monkeypatch.setenv("DISPLAY", self.env["DISPLAY"])
        self._computer = download.computer(HERE, folder)
        monkeypatch.setenv("P2PHEARTS_HOME", f"Z:{self._computer.home}")

    def double_click(self, *arguments):
        *wine, program = self._computer.command
        subprocess.run([*wine, "start", "/unix", program, *arguments], check=True, **NOWHERE)

    def has_a_game(self):
        return any(self._computer.home.glob("games/*.sqlite"))

    def close(self):
        self._computer.close()
        super().close()


@pytest.fixture
def desktop(download, tmp_path):
    if download.wine:
        pytest.skip("the Windows program has tests of its own")
    with closing(Linux(tmp_path)) as desktop:
        yield desktop


@pytest.fixture
def explorer(download, tmp_path, monkeypatch):
    if not download.wine:
        pytest.skip("the Linux program has tests of its own")
    with closing(Windows(download, tmp_path, monkeypatch)) as desktop:
        yield desktop


def test_it_leads_to_a_game(desktop, download, tmp_path):
    desktop.double_click(download.program, tmp_path / "home")
    desktop.see("call you?")
    desktop.type("Ann\r")
    desktop.see("Play the bots")
    desktop.press_enter_until("Choose three cards to pass")


@pytest.mark.parametrize(
    "opener", [[], ["xterm", "-e"]], ids=["with no terminal", "in a terminal of its own"]
)
def test_an_error_stays_until_enter_and_a_command_can_be_typed(desktop, download, tmp_path, opener):
    shutil.copytree(
        download.folder, tmp_path / "part", ignore=shutil.ignore_patterns("msgspec"), symlinks=True
    )
    desktop.double_click(tmp_path / "part" / download.program.name, tmp_path / "home", *opener)
    desktop.see("call you?")
    desktop.type("Ann\r")
    desktop.see("Press Enter to close")
    assert "cannot be loaded" in desktop.look()

    shutil.copytree(download.folder / "_internal" / "msgspec", tmp_path / "part" / "_internal" / "msgspec")
    desktop.type("p2phearts games\r")
    desktop.see("saved games")
    until(lambda: desktop.look().count("Press Enter to close") == 2, "the prompt", instead=desktop.look)
    desktop.type("\r")
    until(lambda: not desktop.windows(), "the window to close")


def test_on_windows_it_leads_to_a_game(explorer):
    explorer.double_click()
    # Enter takes the login's name, then the bots, and then deals.
    until(lambda: explorer.has_a_game() or explorer.press_enter(), "a saved game", 120)


def test_on_windows_the_window_outlasts_an_error_and_takes_a_command(explorer):
    explorer.double_click("verify", "missing.hearts")
    command = f"p2phearts solo --json --autoplay easy {' '.join(ONE_HAND)}\r"
    until(lambda: explorer.has_a_game() or explorer.type(command), "a saved game", 120)
    until(lambda: not explorer.windows() or explorer.type("\r"), "the window to close", 120)
