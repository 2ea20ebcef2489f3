"""The commands that print something and exit."""

import json
import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from p2phearts.api.lines import as_json
from p2phearts.api.listings import Failure, Hindrance, NearbyTable

from . import terminal, values

_SHORTEST_SURVEY = 1.0
"""Seconds. In less, `doctor` might not hear even its own packets."""


def _rules(args: Namespace) -> int:
    from p2phearts.engine.explain import explain

    print(f"Hearts: {args.rules.name}, to {args.rules.to}\n")
    for heading, text in explain(args.rules):
        _paragraph(f"{heading:<10}", text)
    return 0


def _referee(_: Namespace) -> int:
    from p2phearts.referee import serve

    if sys.stdin:
        serve(sys.stdin.buffer, sys.stdout)
    return 0


def _arena(args: Namespace) -> int:
    from p2phearts.arena.match import Match, Round
    from p2phearts.arena.match_log import MatchLog
    from p2phearts.arena.pool import play_rounds
    from p2phearts.arena.result import Result
    from p2phearts.system.children import cores

    from .progress import progress_bar
    from .running import run

    match = Match((args.bot, args.rival), args.rules, args.seed, "games" if args.games else "deals")
    numbers = range(1, 1 + (args.games or args.deals or values.DEFAULT_DEALS))
    log = None if args.log is None else MatchLog(Path(args.log), match)
    rounds = [played for played in log.earlier.values() if played.number in numbers] if log else []
    missing = sorted(set(numbers).difference(played.number for played in rounds))

    with progress_bar("Playing") as progress:

        def finished(played: Round) -> None:
            if log:
                log.add(played)
            rounds.append(played)
            progress(len(rounds) / len(numbers))

        progress(len(rounds) / len(numbers))
        if status := run(play_rounds(match, missing, args.jobs or cores(), finished)):
            return status
    result = Result.of(match, rounds)
    print(json.dumps(result.fields()) if args.json else "\n".join(result.lines()))
    return 0


def _tables(args: Namespace) -> int:
    import asyncio
    from contextlib import aclosing, suppress

    from p2phearts.live.finding import nearby

    from .running import run

    found: list[NearbyTable] = []
    hindrances = [""]

    async def look() -> None:
        async with aclosing(nearby(values.only(args.interface))) as lists:
            with suppress(TimeoutError):
                async with asyncio.timeout(args.wait):
                    async for tables in lists:
                        if isinstance(tables, Hindrance):
                            hindrances.append(tables.why)
                        else:
                            found[:] = tables

    if status := run(look()):
        return status
    for table in found:
        state = "playing" if table.playing else "not started"
        line = (
            f"{table.id[:6]}  {table.address}:{table.port}  {table.name}: {table.rules} to {table.to}, "
            f"{table.free} free, {state}{', needs a passphrase' if table.locked else ''}"
        )
        print(json.dumps(as_json(table)) if args.json else line)
    if hindrances[-1]:
        print(f"p2phearts: {hindrances[-1]}", file=sys.stderr)
    elif not found and not args.json:
        print("No table was found. If there should be one, `p2phearts doctor` may say why.")
    return 0


def _games(args: Namespace) -> int:
    from p2phearts.library.saved import saved_games
    from p2phearts.storage.home import Home

    if args.delete is not None:
        return _delete(args)
    games = saved_games(Home.at(args.home), args.name)
    for game in games:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.saved_at))
        scores = ", ".join(f"{name} {total}" for name, total in zip(game.players, game.totals, strict=False))
        about = f", as {game.you}, after {_hands(game.hands)}: {scores}" if game.players else ""
        print(
            json.dumps(as_json(game))
            if args.json
            else f"{game.id[:6]}  {when}  {game.state:<10}  {game.name}{about}"
        )
    for why in (game.why for game in games if game.state == "unreadable" and not args.json):
        print(why)
    if not games and not args.json:
        print(f"{args.name} has no saved games." if args.name else "There are no saved games.")
    return 0


def _delete(args: Namespace) -> int:
    from p2phearts.library import Library
    from p2phearts.library.choosing import to_delete
    from p2phearts.preferences import Preferences
    from p2phearts.storage.home import Home

    home = Home.at(args.home)
    game = to_delete(home, args.delete, Preferences(home.settings_file, args.name).player)
    Library(home).delete(game)
    print(json.dumps({"deleted": game.id}) if args.json else f"Deleted {game.name} ({game.id[:6]}).")
    return 0


def _stats(args: Namespace) -> int:
    from .stats import report

    report(args, _width())
    return 0


def _settings(args: Namespace) -> int:
    from p2phearts.preferences import Preferences
    from p2phearts.preferences.writing import line, written
    from p2phearts.storage.home import Home

    preferences = Preferences(Home.at(args.home).settings_file)
    preferences.change()
    settings, problems = written(preferences.settings), preferences.problems
    if args.json:
        print(json.dumps({"path": preferences.path, "settings": settings, "problems": problems}))
    else:
        print(f"# {preferences.path}", *(line(key, value) for key, value in settings.items()), sep="\n")
    sys.stdout.flush()
    for problem in problems:
        print(f"p2phearts: {problem}", file=sys.stderr)
    return 1 if problems else 0


def _verify(args: Namespace) -> int:
    from p2phearts.records.verify import open_record, verify

    from .progress import progress_bar

    try:
        record = open_record(Path(args.file))
        with progress_bar("Checking") as progress:
            verified = verify(record, progress)
    except Failure as error:
        if args.json:
            print(json.dumps({"ok": False, "why": str(error)}))
        raise
    totals = ", ".join(map(str, verified.totals))
    sentence = f"The record is true: {_hands(verified.hands)}, with totals {totals}."
    print(json.dumps({"ok": True, **as_json(verified)}) if args.json else sentence)
    return 0


def _doctor(args: Namespace) -> int:
    from p2phearts.doctor import examine
    from p2phearts.doctor.findings import Section

    from .running import run

    def show(section: Section) -> None:
        print(section.title)
        for finding in section.findings:
            _paragraph(f"  {finding.verdict:<9}", finding.text)
            if finding.advice:
                _paragraph(" " * 11, finding.advice)
        print(flush=True)

    return run(examine(values.only(args.interface), max(args.wait, _SHORTEST_SURVEY), show))


def _completion(args: Namespace) -> int:
    from .completion import script

    print(script(args.shell))
    return 0


def _hands(count: int) -> str:
    return f"{count} hand{'' if count == 1 else 's'}"


def _width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100) - 1)


def _paragraph(margin: str, text: str) -> None:
    from p2phearts.ui.cells import wrap

    lines = wrap(terminal.shown(text), _width() - len(margin))
    print(margin + f"\n{' ' * len(margin)}".join(lines))


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "rules": _rules,
    "referee": _referee,
    "arena": _arena,
    "tables": _tables,
    "games": _games,
    "stats": _stats,
    "settings": _settings,
    "verify": _verify,
    "doctor": _doctor,
    "completion": _completion,
}
