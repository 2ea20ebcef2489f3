"""Opening the player's browser, with small programs in its place."""

import asyncio
import json
import os
import subprocess
import sys

import pytest

from p2phearts.cli import browser as command
from p2phearts.system import browser

pytestmark = pytest.mark.system

URL = "http://127.0.0.1:1/#key"
NOISY = """
import json, os, sys
print("noise"); print("noise", file=sys.stderr)
with open(sys.argv[1], "w", encoding="utf-8") as file:
    json.dump({"url": sys.argv[2], "typed": sys.stdin.read(), "env": dict(os.environ)}, file)
"""


def python(*arguments):
    return " ".join(f'"{word}"' for word in (sys.executable, "-S", *arguments, "%s"))


def test_the_first_that_works_gets_the_address_and_neither_the_terminal_nor_a_secret(
    tmp_path, monkeypatch, capfd
):
    (script := tmp_path / "my browser.py").write_text(NOISY, encoding="utf-8")
    choices = ["no-such-browser", "'unclosed %s", python("-c", "1/0"), python(script, tmp_path / "seen")]
    monkeypatch.setenv("BROWSER", os.pathsep.join(choices))
    monkeypatch.setenv("P2PHEARTS_PASSPHRASE", "sesame")

    assert browser.show(URL)

    seen = json.loads((tmp_path / "seen").read_text(encoding="utf-8"))
    assert (seen["url"], seen["typed"], "P2PHEARTS_PASSPHRASE" in seen["env"]) == (URL, "", False)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("system", "display", "tried"),
    [("linux", ":0", "xdg-open"), ("linux", "", None), ("darwin", "", "/usr/bin/osascript")],
)
def test_each_system_has_its_own_opener_and_no_text_browser(monkeypatch, system, display, tried):
    def popen(words, **_):
        programs.append(words[0])
        raise FileNotFoundError

    programs = []
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", {"DISPLAY": display, "TERM": "xterm"})
        patch.setattr(subprocess, "Popen", popen)
        patch.setattr(sys, "platform", system)
        assert not browser.show(URL)
    assert next((one for one in programs if one not in ("wslview", "termux-open-url")), None) == tried


async def test_having_no_browser_is_one_line_with_the_address(monkeypatch):
    said = asyncio.Queue()
    monkeypatch.setattr(browser, "show", lambda _: False)
    monkeypatch.setattr(command, "print", lambda line, flush: said.put_nowait(line), raising=False)
    command._open(URL)
    assert (await said.get()).startswith(f"Your seat is at {URL}\n")
    assert await said.get() == f"No browser could be opened. In one on this computer, go to {URL}"
