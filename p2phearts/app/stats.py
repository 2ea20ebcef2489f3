"""A player's figures over the games saved in a home. docs/commands.md says what counts."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from p2phearts.api.stats import Group, Stats, Tally
from p2phearts.engine import LEVELS
from p2phearts.storage.errors import StorageError
from p2phearts.storage.home import Home

from . import stats_cache
from .stats_cache import Known, Showing

_BOTS_IN_ORDER = (*LEVELS, "mixed", "none")


def stats(home: Home) -> Stats:
    showings = _showings(home)
    grouped: dict[tuple[str, str], list[Showing]] = defaultdict(list)
    for showing in showings:
        grouped[showing.rules, showing.bots].append(showing)
    order = sorted(grouped, key=lambda key: (key[0], _BOTS_IN_ORDER.index(key[1])))
    return Stats(
        _tally(showings),
        tuple(Group(*key, _tally(grouped[key])) for key in order),
        tuple((game.points - game.others / 3) / game.hands for game in showings if game.finished),
    )


def _tally(showings: Sequence[Showing]) -> Tally:
    return Tally(
        games=sum(showing.finished for showing in showings),
        wins=sum(showing.win for showing in showings),
        hands=sum(showing.hands for showing in showings),
        points=sum(showing.points for showing in showings),
        queens=sum(showing.queens for showing in showings),
        moons=sum(showing.moons for showing in showings),
    )


def _showings(home: Home) -> list[Showing]:
    """The oldest first. A game that cannot be read is passed over."""
    before = stats_cache.load(home.stats_cache)
    known: dict[str, Known] = {}
    for path in home.game_files():
        with suppress(OSError, StorageError):
            stamp, kept = _stamp(path), before.get(path.name)
            known[path.name] = kept if kept and kept.stamp == stamp else Known(stamp, _read(path))
    if known != before:
        stats_cache.keep(home.stats_cache, known)
    return [game.showing for game in sorted(known.values(), key=lambda game: game.stamp) if game.showing]


def _read(path: Path) -> Showing | None:
    # With every game in the cache, the cryptography need not load.
    from .showing import showing_in

    return showing_in(path)


def _stamp(path: Path) -> tuple[int, ...]:
    """The time of the last change, then the sizes. An open game changes only in SQLite's log."""
    files = [path.stat()]
    with suppress(FileNotFoundError):
        if (log := path.with_suffix(".sqlite-wal").stat()).st_size:
            files.append(log)
    return max(file.st_mtime_ns for file in files), *(file.st_size for file in files)
