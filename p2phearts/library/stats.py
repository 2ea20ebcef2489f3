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
from .stats_cache import Known, Performance

_BOTS_IN_ORDER = (*LEVELS, "mixed", "none")


def stats(home: Home, name: str | None = None) -> Stats:
    """With a name, of that player's games alone."""
    by_file = _performances(home, home.phones) if name else _performances(home)
    if name is not None:
        from .saved import saved_games

        own = {Path(game.file).name for game in saved_games(home, name)}
        by_file = {file: performance for file, performance in by_file.items() if file in own}
    performances = list(by_file.values())
    grouped: dict[tuple[str, str], list[Performance]] = defaultdict(list)
    for performance in performances:
        grouped[performance.rules, performance.bots].append(performance)
    order = sorted(grouped, key=lambda key: (key[0], _BOTS_IN_ORDER.index(key[1])))
    return Stats(
        _tally(performances),
        tuple(Group(*key, _tally(grouped[key])) for key in order),
        tuple((game.points - game.others / 3) / game.hands for game in performances if game.finished),
    )


def _tally(performances: Sequence[Performance]) -> Tally:
    return Tally(
        games=sum(performance.finished for performance in performances),
        wins=sum(performance.win for performance in performances),
        hands=sum(performance.hands for performance in performances),
        points=sum(performance.points for performance in performances),
        queens=sum(performance.queens for performance in performances),
        moons=sum(performance.moons for performance in performances),
    )


def _performances(*homes: Home) -> dict[str, Performance]:
    """By file name, the oldest first."""
    games = sorted((game for home in homes for game in _known(home).items()), key=lambda game: game[1].stamp)
    return {file: game.performance for file, game in games if game.performance}


def _known(home: Home) -> dict[str, Known]:
    """A game that cannot be read is passed over."""
    before = stats_cache.load(home.stats_cache)
    known: dict[str, Known] = {}
    for path in home.game_files():
        with suppress(OSError, StorageError):
            stamp, kept = _stamp(path), before.get(path.name)
            known[path.name] = kept if kept and kept.stamp == stamp else Known(stamp, _read(path))
    if known != before:
        stats_cache.keep(home.stats_cache, known)
    return known


def _read(path: Path) -> Performance | None:
    # With every game in the cache, the cryptography need not load.
    from .performance import performance_in

    return performance_in(path)


def _stamp(path: Path) -> tuple[int, ...]:
    """The time of the last change, then the sizes. An open game changes only in SQLite's log."""
    files = [path.stat()]
    with suppress(FileNotFoundError):
        if (log := path.with_suffix(".sqlite-wal").stat()).st_size:
            files.append(log)
    return max(file.st_mtime_ns for file in files), *(file.st_size for file in files)
