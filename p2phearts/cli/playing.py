"""The commands that sit at a table or replay one: in the full screen, in plain text or in JSON."""

import os
import sys
from argparse import Namespace
from collections.abc import Coroutine
from typing import Any

from p2phearts.api import openings
from p2phearts.api.listings import Failure
from p2phearts.client.services import LONGEST_PASSPHRASE, Services
from p2phearts.coach import Coach
from p2phearts.library import Library
from p2phearts.preferences import Preferences
from p2phearts.school import School
from p2phearts.storage.home import Home
from p2phearts.system import signals, streams
from p2phearts.text import clean

from . import lean, terminal, values, ways
from .running import run
from .tables import LazyTables

_JOIN_SECONDS = 30.0


def play(args: Namespace) -> int:
    with lean.uncollected():
        work = _work(args)
    return run(work)


def _work(args: Namespace) -> Coroutine[Any, Any, None]:
    home = Home.at(args.home)
    preferences = Preferences(home.settings_file, getattr(args, "name", None), **terminal.limits())
    bot = getattr(args, "autoplay", None)
    school = School(home, lambda: preferences.name, None if bot == values.NO_BOT else bot)
    if getattr(args, "json", False):
        if preferences.problem:
            print(f"p2phearts: {preferences.problem}", file=sys.stderr, flush=True)
        tables = _tables(args, home, preferences, _JOIN_SECONDS)
        return tables.closing(_in_json(tables, school, ways.way(args, home, preferences.name)))
    wants_plain = preferences.settings.plain if args.plain is None else args.plain
    in_browser = getattr(args, "browser", False)
    if not (in_browser or wants_plain) and terminal.moves_cursor(sys.stdout):
        lean.import_toolkit()
    in_plain = not in_browser and (wants_plain or not terminal.has_full_screen())
    tables = _tables(args, home, preferences, _JOIN_SECONDS if in_plain else None)
    services = Services(tables, Library(home), preferences, Coach(), school, tables.phones_move_on)
    opening = ways.opening(args, home, preferences)
    if in_browser:
        from . import browser

        return tables.closing(browser.play(services, opening))
    if in_plain:
        from p2phearts.ui import plain

        return tables.closing(plain.run(services, opening, streams.standard_input(), sys.stdout))
    from p2phearts.ui import screen

    return _undisturbed(tables.closing(screen.run(services, opening, display=terminal.full_screen_display())))


async def _undisturbed(full_screen: Coroutine[Any, Any, None]) -> None:
    with streams.errors_held():
        await full_screen


def _tables(args: Namespace, home: Home, preferences: Preferences, usual_wait: float | None) -> LazyTables:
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
    return LazyTables(
        phones=getattr(args, "phones", False),
        phones_port=getattr(args, "phones_port", None),
        home=home,
        player=lambda: preferences.player,
        given=given,
        table_name=getattr(args, "table", None),
        open=getattr(args, "open", False),
        hints=getattr(args, "hints", False),
        wait=usual_wait if wait is None else wait,
        passphrase=passphrase or clean(os.environ.get("P2PHEARTS_PASSPHRASE", "")),
    )


async def _in_json(tables: LazyTables, school: School, way: openings.Way) -> None:
    from p2phearts.ui import json_lines

    async def ask_passphrase() -> str:
        # The prompt holds up the loop, so a signal could not reach it in the usual way.
        with signals.handled(signals.exit_now):
            return _passphrase()

    if isinstance(way, openings.Study):
        session = school.session(way)
    else:
        from p2phearts.phones.carrier import Evening

        session = Evening(tables.loaded, way, ask_passphrase)
    await json_lines.run(session, Coach(), streams.standard_input(), sys.stdout)


def _passphrase() -> str:
    from p2phearts.system import echo

    passphrase = os.environ.get("P2PHEARTS_PASSPHRASE")
    try:
        passphrase = echo.ask_hidden("Passphrase: ") if passphrase is None else passphrase
    except ValueError as error:
        raise Failure(str(error)) from error
    if passphrase is None:
        raise Failure("The table needs a passphrase. Set P2PHEARTS_PASSPHRASE, or use a terminal.")
    passphrase = clean(passphrase)
    if not 1 <= len(passphrase) <= LONGEST_PASSPHRASE:
        raise Failure(f"A passphrase must have 1 to {LONGEST_PASSPHRASE} characters.")
    return passphrase
