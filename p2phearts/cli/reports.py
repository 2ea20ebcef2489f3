"""The commands that print something and exit."""

import json
import shutil
import sys
import textwrap
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from p2phearts.api.lines import plain
from p2phearts.api.listings import Failure, NearbyTable

from . import values

_SHORTEST_SURVEY = 1.0
"""Seconds. In less, `doctor` might not hear even its own packets."""


def _rules(args: Namespace) -> int:
    from p2phearts.engine.explain import explain

    print(f"Hearts: {args.rules.name}, to {args.rules.to}\n")
    for heading, text in explain(args.rules):
        _paragraph(f"{heading:<10}", text)
    return 0


def _referee(_: Namespace) -> int:
    from p2phearts.app.referee import serve

    if sys.stdin:
        serve(sys.stdin.buffer, sys.stdout)
    return 0


def _tables(args: Namespace) -> int:
    import asyncio
    from contextlib import aclosing, suppress

    from p2phearts.app.finding import nearby

    from .running import run

    found: list[NearbyTable] = []

    async def look() -> None:
        async with aclosing(nearby(values.only(args.interface))) as lists:
            with suppress(TimeoutError):
                async with asyncio.timeout(args.wait):
                    async for tables in lists:
                        found[:] = tables

    if status := run(look()):
        return status
    for table in found:
        state = "playing" if table.playing else "not started"
        line = (
            f"{table.id[:6]}  {table.address}:{table.port}  {table.name}: {table.rules} to {table.to}, "
            f"{table.free} free, {state}{', needs a passphrase' if table.locked else ''}"
        )
        print(json.dumps(plain(table)) if args.json else line)
    if not found and not args.json:
        print("No table was found. If there should be one, `p2phearts doctor` may say why.")
    return 0


def _games(args: Namespace) -> int:
    from p2phearts.app.saved import saved_games
    from p2phearts.storage.home import Home

    games = saved_games(Home.at(args.home))
    for game in games:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.saved_at))
        scores = ", ".join(f"{name} {total}" for name, total in zip(game.players, game.totals, strict=False))
        about = f", as {game.you}, after {_hands(game.hands)}: {scores}" if game.players else ""
        print(
            json.dumps(plain(game))
            if args.json
            else f"{game.id[:6]}  {when}  {game.state:<10}  {game.name}{about}"
        )
    if not games and not args.json:
        print("There are no saved games.")
    return 0


def _verify(args: Namespace) -> int:
    from p2phearts.app.verify import verify
    from p2phearts.storage.errors import StorageError
    from p2phearts.storage.records import read_record

    try:
        verified = verify(read_record(Path(args.file)))
    except (Failure, StorageError) as error:
        if args.json:
            print(json.dumps({"ok": False, "why": str(error)}))
        raise Failure(str(error)) from error
    totals = ", ".join(map(str, verified.totals))
    sentence = f"The record is true: {_hands(verified.hands)}, with totals {totals}."
    print(json.dumps({"ok": True, **plain(verified)}) if args.json else sentence)
    return 0


def _doctor(args: Namespace) -> int:
    from p2phearts.app.doctor import examine
    from p2phearts.net.doctor_findings import Section

    from .running import run

    def show(section: Section) -> None:
        print(section.title)
        for finding in section.findings:
            _paragraph(f"  {finding.verdict:<9}", finding.text)
            if finding.advice:
                _paragraph(" " * 11, finding.advice)
        print(flush=True)

    return run(examine(values.only(args.interface), max(args.wait, _SHORTEST_SURVEY), show))


def _hands(count: int) -> str:
    return f"{count} hand{'' if count == 1 else 's'}"


def _paragraph(margin: str, text: str) -> None:
    width = max(40, min(shutil.get_terminal_size().columns, 100) - 1)
    indent = " " * len(margin)
    # Commands and options have hyphens in them, and must stay fit to copy.
    print(textwrap.fill(text, width, initial_indent=margin, subsequent_indent=indent, break_on_hyphens=False))


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "rules": _rules,
    "referee": _referee,
    "tables": _tables,
    "games": _games,
    "verify": _verify,
    "doctor": _doctor,
}
