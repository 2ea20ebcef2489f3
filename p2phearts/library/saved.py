"""Listing a home's saved games."""

from contextlib import suppress
from pathlib import Path

from p2phearts.api.listings import SavedGame
from p2phearts.api.owners import THE_HOST, belongs, folded
from p2phearts.engine.seats import NO_POINTS
from p2phearts.storage.errors import Damaged, StorageError, TooNew
from p2phearts.storage.games import is_in_use, summary_of
from p2phearts.storage.home import Home


def state_of(path: Path) -> str | None:
    """None if nothing has been saved there. A game that cannot be read is taken to be unfinished."""
    with suppress(StorageError, OSError):
        return summary_of(path).state if path.is_file() else None
    return "unfinished"


def saved_games(home: Home, name: str | None = None) -> list[SavedGame]:
    """The latest first. With a name, only that player's, and also those that they played from a phone."""
    games = []
    for path in (*home.game_files(), *(home.phones.game_files() if name else ())):
        with suppress(OSError):
            games.append(_listed(path))
    wanted = (game for game in games if name is None or (game.you != THE_HOST and belongs(game, name)))
    return sorted(wanted, key=lambda game: game.saved_at, reverse=True)


def is_named(target: str, table_id: str, name: str) -> bool:
    """Whether a person who typed `target` could mean this table."""
    typed = folded(target)
    return bool(typed) and (typed == folded(name) or table_id.startswith(typed))


def _listed(path: Path) -> SavedGame:
    # An open game changes only in SQLite's log. An empty log has had nothing saved in it.
    log = path.with_name(path.name + "-wal")
    saved_at = max(
        file.stat().st_mtime
        for file in (path, log)
        if file.exists() and (file is path or file.stat().st_size)
    )
    try:
        summary = summary_of(path)
    except StorageError as error:
        fault = {Damaged: "damaged", TooNew: "too new"}.get(type(error), "unreadable")
        state = "in use" if is_in_use(path) else fault
        return SavedGame(
            path.stem.partition("-")[0], path.name, "", (), NO_POINTS, 0, state, saved_at, str(path)
        )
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
