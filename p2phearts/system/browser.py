"""Showing an address in the player's browser.

`webbrowser` is not used. What it starts shares our terminal, it takes an opener that is about to fail for
one that has worked, and with no desktop it starts a text browser, which cannot run the page.
"""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress

_FAILS_WITHIN = 5.0
"""Seconds. An opener that runs for longer has become the browser."""
_ON_A_DESKTOP = ("xdg-open", "gio open", "x-www-browser", "firefox", "chromium", "google-chrome")
_ANYWHERE = ("wslview", "termux-open-url")


def show(url: str) -> bool:
    """Whether a browser took it. It may take seconds to know."""
    if any(_starts(command) for command in _chosen(url)):
        return True
    if sys.platform == "win32":
        with suppress(OSError):
            os.startfile(url)
            return True
        return False
    if sys.platform == "darwin":
        # Other accounts can read the arguments of `open`, and the address holds a key.
        return _starts(["/usr/bin/osascript"], f'open location "{url}"')
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    openers = (*_ANYWHERE, *(_ON_A_DESKTOP if has_desktop else ()))
    return any(_starts([*opener.split(), url]) for opener in openers)


def _chosen(url: str) -> Iterator[list[str]]:
    """BROWSER lists programs, or whole commands with %s for the address."""
    for choice in filter(None, os.environ.get("BROWSER", "").split(os.pathsep)):
        if "%s" not in choice:
            yield [choice, url]
            continue
        words = shlex.shlex(choice, posix=True)
        words.whitespace_split, words.commenters = True, ""
        if sys.platform == "win32":
            words.escape = ""
        with suppress(ValueError):
            yield [word.replace("%s", url) for word in words if word != "&"]


def _starts(command: list[str], script: str = "") -> bool:
    try:
        # In a session of its own, so that Ctrl-C here does not close the player's other tabs.
        opener = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name != "P2PHEARTS_PASSPHRASE"},
            start_new_session=True,
        )
        opener.communicate(script.encode(), _FAILS_WITHIN)
    except subprocess.TimeoutExpired:
        return True
    except OSError:
        return False
    return opener.returncode == 0
