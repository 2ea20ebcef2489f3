"""Listing a home's saved games."""

from contextlib import suppress
from pathlib import Path

from p2phearts.api.listings import Failure, SavedGame
from p2phearts.api.owners import THE_HOST, belongs, folded
from p2phearts.engine.seats import NO_POINTS
from p2phearts.storage.database import is_in_use
from p2phearts.storage.errors import Damaged, StorageError, TooNew
from p2phearts.storage.games import summary_of
from p2phearts.storage.home import Home
from p2phearts.system.files import is_missing, is_special
from p2phearts.text import clean


def state_of(path: Path) -> str | None:
    """None if nothing has been saved there. A game that cannot be read is taken to be unfinished."""
    with suppress(StorageError):
        return None if is_missing(path) or is_special(path) else summary_of(path).state
    return "unfinished"


def saved_games(home: Home, name: str | None = None) -> list[SavedGame]:
    """The latest first. With a name, only that player's, those from a phone included. Raises Failure."""
    try:
        paths = [*home.game_files(), *(home.phones.game_files() if name else ())]
    except StorageError as error:
        raise Failure(str(error)) from error
    games = [_listed(path) for path in paths if not is_missing(path)]
    wanted = (game for game in games if name is None or (game.you != THE_HOST and belongs(game, name)))
    return sorted(wanted, key=lambda game: game.saved_at, reverse=True)


def is_named(target: str, table_id: str, name: str) -> bool:
    """Whether a person who typed `target` could mean this table."""
    typed = folded(target)
    return bool(typed) and (typed == folded(name) or table_id.startswith(typed))


def _saved_at(path: Path) -> float:
    """An open game changes only in SQLite's log. Windows cannot word a time before 1970."""
    times = [0.0]
    with suppress(OSError):
        times.append(path.stat().st_mtime)
        if (log := path.with_suffix(".sqlite-wal").stat()).st_size:
            times.append(log.st_mtime)
    return max(times)


def _listed(path: Path) -> SavedGame:
    saved_at = _saved_at(path)
    try:
        summary = summary_of(path)
    except StorageError as error:
        fault = {Damaged: "damaged", TooNew: "too new"}.get(type(error), "unreadable")
        state = "in use" if is_in_use(path) else fault
        table, why = path.stem.partition("-")[0], "" if state == "in use" else clean(str(error))
        return SavedGame(table, path.name, "", (), NO_POINTS, 0, state, saved_at, str(path), why)
    state = "in use" if summary.state == "unfinished" and is_in_use(path) else summary.state
    return SavedGame(
        summary.table.hex(),
        summary.name,
        summary.you,
        summary.players,
        summary.totals,
        summary.hands,
        state,
        saved_at,
        str(path),
    )
