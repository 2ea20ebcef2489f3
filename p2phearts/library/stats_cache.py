"""What each saved game adds to the figures, kept so that a game is read only once after it changes."""

from contextlib import suppress
from pathlib import Path

import msgspec

from p2phearts.storage.errors import Damaged, StorageError, TooNew, refused
from p2phearts.storage.home import Home
from p2phearts.system.files import is_missing, is_special

from . import caches

_VERSION = 3
"""Raise it when what counts changes, and every game is read again."""


class Finish(msgspec.Struct, frozen=True):
    """Of a game that is over, and whose last hand the player played."""

    win: float
    place: int
    leads: dict[str, int]
    """By name, how far the player finished ahead of each other person."""


class Performance(msgspec.Struct, frozen=True):
    """The hands that a player played in one game."""

    rules: str
    bots: str
    finish: Finish | None
    points: tuple[int, ...]
    """In each hand."""
    others: int
    """The points of the other three seats together."""
    queens: int
    moons: int
    unaided: tuple[bytes, ...]
    """The mark of each hand in which they had no advice."""


class _Known(msgspec.Struct, frozen=True):
    stamp: tuple[int, ...]
    """The game's files as they were when it was read."""
    performance: Performance | None


def performances(*homes: Home) -> dict[Path, Performance]:
    """The oldest first. Raises StorageError."""
    games = [(home.games / name, game) for home in homes for name, game in _known(home).items()]
    games.sort(key=lambda game: game[1].stamp)
    return {path: game.performance for path, game in games if game.performance}


def _known(home: Home) -> dict[str, _Known]:
    """A damaged game is passed over. Without one that is only out of reach, the figures would be false."""
    before = caches.load(home.stats_cache, _VERSION, _Known)
    known: dict[str, _Known] = {}
    for path in home.game_files():
        try:
            stamp, kept = _stamp(path), before.get(path.name)
            known[path.name] = kept if kept and kept.stamp == stamp else _Known(stamp, _read(path))
        except (Damaged, TooNew):
            continue
        except (OSError, StorageError) as error:
            if not is_missing(path) and not is_special(path):
                raise refused("read", path, error) if isinstance(error, OSError) else error from None
    if known != before:
        caches.keep(home.stats_cache, _VERSION, known)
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
