"""Listing a home's saved games, and choosing one to take up."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from p2phearts.api.listings import Failure, SavedGame
from p2phearts.engine.seats import NO_POINTS
from p2phearts.storage.errors import Damaged, InUse, StorageError, TooNew
from p2phearts.storage.games import GameFile, is_in_use, summary_of
from p2phearts.storage.home import Home
from p2phearts.wire.saved import Saved


@dataclass(frozen=True, slots=True)
class TakenUp:
    file: GameFile
    records: tuple[Saved, ...]


def saved_games(home: Home) -> list[SavedGame]:
    """The latest first."""
    games = []
    for path in home.game_files():
        with suppress(OSError):
            games.append(_listed(path))
    return sorted(games, key=lambda game: game.saved_at, reverse=True)


def is_named(target: str, table_id: str, name: str) -> bool:
    """Whether a person who typed `target` could mean this table."""
    typed = _folded(target)
    return bool(typed) and (typed == _folded(name) or table_id.startswith(typed))


def to_resume(home: Home, target: str | None) -> list[SavedGame]:
    """The games that `resume` may take up, best first. Raises Failure if there is none."""
    games = saved_games(home)
    if target is None:
        found = [game for game in games if game.state not in ("over", "left")]
        if not found:
            raise Failure("There is no unfinished game to resume.")
        return found
    named = _named(games, target)
    # A finished game can be taken up too: it gives its end to a peer that missed it.
    return [game for game in named if game.state != "over"] or named


def to_delete(home: Home, target: str) -> SavedGame:
    """The one game that `target` names. Raises Failure if it could mean several."""
    named = _named(saved_games(home), target)
    if len(named) > 1:
        stems = ", ".join(Path(game.file).stem for game in named[:5]) + (", ..." if named[5:] else "")
        raise Failure(f"{len(named)} saved games match, so none was deleted. Name one of: {stems}")
    return named[0]


def take_up(games: Iterable[SavedGame]) -> tuple[TakenUp | None, list[str]]:
    """Locks and loads the first that can be. It also gives what was wrong with those before it."""
    faults: list[str] = []
    for game in games:
        file = GameFile(Path(game.file))
        try:
            return TakenUp(file, file.load()), faults
        except InUse:
            continue
        except (Damaged, TooNew) as error:
            faults.append(str(error))
    return None, faults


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


def _named(games: list[SavedGame], target: str) -> list[SavedGame]:
    # Two seats at one table have the same name and id, and differ only in their files.
    named = [game for game in games if target in (game.file, Path(game.file).stem)]
    named = named or [game for game in games if _is_called(game, target)]
    if not named:
        raise Failure(f"No saved game is called {target[:60]!r}. `p2phearts games` lists them.")
    return named


def _is_called(game: SavedGame, target: str) -> bool:
    # Of a file that cannot be read, only the start of the id is known.
    return is_named(target, game.id, game.name) or (not game.players and target.startswith(game.id))


def _folded(text: str) -> str:
    return " ".join(text.replace("’", "'").casefold().split())
