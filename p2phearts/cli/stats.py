"""The `stats` command."""

import dataclasses
import json
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from itertools import chain

from p2phearts.api.stats import Stats
from p2phearts.library.stats import while_rating
from p2phearts.preferences import Preferences
from p2phearts.storage.home import Home
from p2phearts.system import display
from p2phearts.system.streams import is_terminal
from p2phearts.ui import cells, figures

from . import terminal
from .progress import progress_bar

_WORTH_TELLING = 4
"""Hands. Where there can be no bar, fewer are judged in silence."""


def report(args: Namespace, width: int) -> None:
    home = Home.at(args.home)
    settings = Preferences(home.settings_file, **terminal.limits()).settings
    plain = settings.plain if args.plain is None else args.plain
    later = while_rating(home, args.name)
    found = next(later)

    def say(*sentences: str) -> None:
        wrapped = (line for each in sentences for line in cells.wrap(terminal.shown(each), width))
        lines = sentences if plain else wrapped
        print(*lines, sep="\n", flush=True)

    if args.json:
        if not args.quick:
            watched = is_terminal(sys.stderr)
            found = _rated(found, later, plain=plain) if watched else deque(chain([found], later), 1)[0]
        print(json.dumps(dataclasses.asdict(found)))
        return
    if plain or not found.overall.hands:
        print(*figures.sentences(found), sep="\n", flush=True)
    else:
        print(*figures.table(found, width), "", sep="\n")
        if record := figures.record(found):
            say(*record)
            print()
        has_bars = not settings.ascii and display.of(sys.stdout).shows(figures.BARS)
        if bars := figures.sparkline(found, width - 28, ascii_only=not has_bars):
            print(f"By game, lower is better:  {bars}")
        say(figures.trend(found))
        print(flush=True)
    if found.overall.hands:
        say(*figures.rating(found if args.quick else _rated(found, later, plain=plain)))


def _rated(first: Stats, later: Iterator[Stats], *, plain: bool) -> Stats:
    """A screen reader or a log is told of each quarter, in place of a bar."""
    found, total = first, first.unrated
    if not total:
        return first
    if not plain and terminal.moves_cursor(sys.stderr):
        with progress_bar("Judging your hands") as progress:
            progress(0)
            for found in later:
                progress(1 - found.unrated / total)
        return found
    told = {total * quarters // 4 for quarters in (1, 2, 3, 4)} if total >= _WORTH_TELLING else set()
    while True:
        if found.unrated in told and sys.stderr:
            print(figures.judging(found), file=sys.stderr, flush=True)
        if not found.unrated:
            return found
        found = next(later)
