"""Asking for a passphrase at the terminal, without showing it."""

import getpass
import sys
import warnings

from . import streams


def ask_hidden(prompt: str) -> str | None:
    """Asks at the terminal, even if standard input is a script's. None if there is nobody to ask.

    Raises ValueError.
    """
    # Windows would wait for a key at a console that nobody can see.
    if sys.platform == "win32" and not any(map(streams.is_terminal, (sys.stdin, sys.stdout, sys.stderr))):
        return None
    try:
        with warnings.catch_warnings():
            # Without a terminal, getpass would warn and then read the script's commands.
            warnings.simplefilter("error", getpass.GetPassWarning)
            typed = getpass.getpass(prompt)
    except (getpass.GetPassWarning, EOFError):
        return None
    except UnicodeDecodeError as error:
        raise ValueError(f"What was typed is not {error.encoding} text, as the locale says it is.") from error
    # Windows hands over the two halves of an emoji apart.
    return typed.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
