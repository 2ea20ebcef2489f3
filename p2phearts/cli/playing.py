"""The commands that sit at a table, in the full screen or in JSON."""

import getpass
import io
import os
import sys
import warnings
from argparse import Namespace
from contextlib import suppress
from typing import IO

from p2phearts.api.listings import Failure
from p2phearts.app.tables import Tables
from p2phearts.storage.home import Home
from p2phearts.text import LONGEST_NAME, clean
from p2phearts.ui.services import LONGEST_PASSPHRASE

from . import signals, values
from .running import run

_JOIN_SECONDS = 30.0


def play(args: Namespace) -> int:
    if not args.json and not _has_terminal():
        raise Failure("The full screen needs a terminal. For a script or a pipe, add --json.")
    given = {
        name: value
        for name in ("players", "port", "interface", "autoplay", "replace_after", "watch")
        if (value := getattr(args, name, None)) is not None and value is not False
    }
    for name, nothing in (("interface", values.ANY_INTERFACE), ("autoplay", values.NO_BOT)):
        if given.get(name) == nothing:
            given[name] = None
    passphrase = _passphrase() if getattr(args, "passphrase", False) else None
    if passphrase and args.command != "join":
        given["passphrase"] = passphrase
    wait = getattr(args, "wait", None)
    tables = Tables(
        home=Home.at(args.home),
        called=lambda: args.name or _login_name(),
        name_given=args.name is not None,
        given=given,
        table_name=getattr(args, "table", None),
        open=getattr(args, "open", False),
        wait=_JOIN_SECONDS if wait is None and args.json else wait,
        passphrase=passphrase or clean(os.environ.get("P2PHEARTS_PASSPHRASE", "")),
    )
    return run(_in_json(tables, args) if args.json else _on_screen(tables, args))


async def _in_json(tables: Tables, args: Namespace) -> None:
    from p2phearts.ui import json_lines

    async def ask_passphrase() -> str:
        # The prompt holds up the loop, so a signal could not reach it in the usual way.
        with signals.handled(signals.exit_now):
            return _passphrase()

    match args.command:
        case "solo":
            session = tables.solo(args.rules, args.bots)
        case "host":
            session = tables.host(args.rules, args.bots)
        case "join":
            session = tables.join(args.target, ask_passphrase)
        case _:
            session = tables.resume(args.target)
    await json_lines.run(session, _standard_input(), sys.stdout, lambda: session.bot is not None)


async def _on_screen(tables: Tables, args: Namespace) -> None:
    from p2phearts.ui import opening as openings
    from p2phearts.ui import screen

    opening: openings.Opening
    match args.command:
        case "solo":
            opening = openings.Solo(args.rules, args.bots)
        case "host":
            opening = openings.Host(args.rules, args.bots)
        case "join":
            opening = openings.Join(args.target)
        case "resume":
            opening = openings.Resume(args.target or "")
        case _:
            opening = openings.Start(args.rules, args.bots)
    await screen.run(tables, opening)


def _has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) and os.environ.get("TERM") != "dumb"


def _standard_input() -> IO[bytes]:
    # A file of its own: at exit Python locks sys.stdin, which the thread that reads may still hold.
    return os.fdopen(os.dup(sys.stdin.fileno()), "rb") if sys.stdin else io.BytesIO()


def _login_name() -> str:
    with suppress(OSError, KeyError, ImportError):
        return clean(clean(getpass.getuser())[:LONGEST_NAME]) or "Player"
    return "Player"


def _passphrase() -> str:
    passphrase = os.environ.get("P2PHEARTS_PASSPHRASE")
    if passphrase is None:
        try:
            with warnings.catch_warnings():
                # Without a terminal, getpass would warn and then read the script's commands.
                warnings.simplefilter("error", getpass.GetPassWarning)
                passphrase = getpass.getpass("Passphrase: ")
        except (getpass.GetPassWarning, EOFError):
            raise Failure(
                "The table needs a passphrase. Set P2PHEARTS_PASSPHRASE, or use a terminal."
            ) from None
    passphrase = clean(passphrase)
    if not 1 <= len(passphrase) <= LONGEST_PASSPHRASE:
        raise Failure(f"A passphrase must have 1 to {LONGEST_PASSPHRASE} characters.")
    return passphrase
