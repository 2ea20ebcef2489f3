"""Which saved seat `resume`, `join` and `games --delete` mean, and what to say when that is not clear."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from p2phearts.api.listings import Failure, SavedGame
from p2phearts.api.owners import Claim, Player, belongs, claim, folded
from p2phearts.storage.errors import Damaged, InUse, StorageError, TooNew
from p2phearts.storage.games import GameFile, peek
from p2phearts.storage.home import Home
from p2phearts.wire.saved import Admitted, Saved

from .saved import is_named, saved_games

_MOST_NAMED = 5


@dataclass(frozen=True, slots=True)
class TakenUp:
    file: GameFile
    records: tuple[Saved, ...]


def to_resume(home: Home, target: str | None, player: Player) -> tuple[TakenUp, list[str]]:
    """The seat, and what was wrong with any that were passed over. Raises Failure if there is none."""
    games = _with_owners(saved_games(home))
    if target is None:
        games = [game for game in games if game.state not in ("over", "left")]
        if not games:
            raise Failure("There is no unfinished game to resume.")
        claimed = _claim(player, games)
    elif by_file := _by_file(games, target):
        games, claimed = by_file, Claim(tuple(by_file))
    else:
        games = _by_table(games, target)
        claimed = _claim_even_if_over(player, games)
    if claimed.unclear:
        raise Failure(f"It is not clear whose seat you mean. {_choices(claimed.unclear)}")
    taken, faults = _take_up(claimed.own)
    if taken:
        return taken, faults
    if faults:
        why = faults[0]
    elif claimed.own or (player.source == "login" and not _free(games)):
        why = "That game is open in another window."
    else:
        why = f"{player.name} has no {'unfinished game' if target is None else 'saved seat at that table'}."
    others = _free([game for game in games if game not in claimed.own])
    raise Failure(f"{why} {_choices(others)}" if others else why)


def to_rejoin(home: Home, table: bytes, player: Player) -> tuple[TakenUp | None, list[str]]:
    """The player's seat at that table, or None for a newcomer, and what to tell them. Raises Failure."""
    games = _with_owners([game for game in saved_games(home) if table.hex().startswith(game.id)])
    claimed = _claim(player, games)
    if claimed.unclear:
        raise Failure(
            f"It is not clear whose seat you mean. {_choices(claimed.unclear)} "
            "Any other name joins as a new player."
        )
    taken, notices = _take_up(claimed.own)
    waiting = [game for game in games if game.state == "unfinished" and game not in claimed.own]
    if waiting and not taken:
        notices.append(f"You are joining as a new player, {player.name}. {_choices(waiting)}")
    return taken, notices


def to_delete(home: Home, target: str, player: Player) -> SavedGame:
    """The one game that `target` names. Raises Failure if it could mean several, or is somebody else's."""
    from_a_phone = saved_games(home.phones, player.name) if player.source == "given" else []
    games = [*saved_games(home), *from_a_phone]
    if by_file := _by_file(games, target):
        return by_file[0]
    named = _by_table(games, target)
    own = [game for game in named if player.source == "login" or not game.you or belongs(game, player.name)]
    if not own:
        raise Failure(f"That is not {player.name}'s game, so it was kept. Name its file: {_files(named)}")
    meant = own if player.source == "given" else named
    if len(meant) > 1:
        raise Failure(f"{len(meant)} saved games match, so none was deleted. Name one of: {_files(meant)}")
    return meant[0]


def _claim(player: Player, games: Sequence[SavedGame]) -> Claim:
    """A file whose owner cannot be read may be anyone's. It is tried in its turn, to say what is wrong."""
    claimed = claim(player, [game for game in games if game.you])
    own = [game for game in games if game in claimed.own or not game.you]
    return replace(claimed, own=tuple(own))


def _claim_even_if_over(player: Player, games: Sequence[SavedGame]) -> Claim:
    """A finished game gives its end to a peer that missed it. It has no secrets, so any seat will do."""
    going_on = [game for game in games if game.state != "over"]
    claimed = _claim(player, going_on)
    if claimed.own or claimed.unclear:
        return claimed
    own = tuple(game for game in games if game.state == "over" and belongs(game, player.name))
    return Claim(own or (() if going_on else tuple(games)))


def _take_up(games: Sequence[SavedGame]) -> tuple[TakenUp | None, list[str]]:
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


def _with_owners(games: Sequence[SavedGame]) -> list[SavedGame]:
    """A game with no summary to list it by may load all the same, and then its admission names its owner."""
    return [game if game.you else replace(game, you=_admitted_as(Path(game.file))) for game in games]


def _admitted_as(path: Path) -> str:
    with suppress(StorageError):
        for record in peek(path, "admitted"):
            if isinstance(record, Admitted):
                return record.admission.person.name
    return ""


def _by_file(games: Sequence[SavedGame], target: str) -> list[SavedGame]:
    """Two seats at one table have the same name and id. Only a file says which is meant."""
    return [game for game in games if _is_file(target, Path(game.file))]


def _is_file(target: str, file: Path) -> bool:
    """The disk is asked, since it may ignore case, and how an accent is composed."""
    with suppress(OSError, ValueError):
        named = target == str(file) or folded(target) in (folded(file.stem), folded(file.name))
        return named or file.samefile(target)
    return False


def _by_table(games: Sequence[SavedGame], target: str) -> list[SavedGame]:
    if named := [game for game in games if _is_called(game, target)]:
        return named
    if hidden := next((game for game in games if game.state == "unreadable"), None):
        raise Failure(f"No saved game that can be read is called {target[:60]!r}. {hidden.why}")
    raise Failure(f"No saved game is called {target[:60]!r}. `p2phearts games` lists them.")


def _is_called(game: SavedGame, target: str) -> bool:
    # Of a file that cannot be read, only the start of the id is known.
    return is_named(target, game.id, game.name) or (not game.players and target.startswith(game.id))


def _free(games: Sequence[SavedGame]) -> list[SavedGame]:
    return [game for game in games if game.you and game.state != "in use"]


def _choices(games: Sequence[SavedGame]) -> str:
    names = _some([f'"{name}"' for name in dict.fromkeys(game.you for game in games)])
    return f"Seats are saved here for {names}. If one is yours, give its --name, or pick it from Saved games."


def _files(games: Sequence[SavedGame]) -> str:
    return _some([Path(game.file).stem + (f" ({game.you})" if game.you else "") for game in games])


def _some(texts: Sequence[str]) -> str:
    return ", ".join(texts[:_MOST_NAMED]) + (", ..." if texts[_MOST_NAMED:] else "")
