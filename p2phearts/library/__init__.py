"""A home's saved games, as the interfaces ask for them.

The start screen waits for this module, so each method loads what it needs only when it is called.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from p2phearts.api.listings import Failure, SavedGame
from p2phearts.frozen import frozen
from p2phearts.storage.errors import StorageError
from p2phearts.storage.home import Home
from p2phearts.system.files import is_missing

if TYPE_CHECKING:
    from p2phearts.api.review import Replay
    from p2phearts.api.stats import Stats


@frozen
class Library:
    home: Home

    def games(self) -> list[SavedGame]:
        """Raises Failure."""
        with suppress(StorageError):
            if not self.home.game_files():
                return []
        from .saved import saved_games

        return saved_games(self.home)

    def delete(self, game: SavedGame) -> None:
        from p2phearts.storage.games import delete_game

        path = Path(game.file)
        try:
            delete_game(path, self.home.record_of(path))
        except StorageError as error:
            raise Failure(str(error)) from error

    def replay(self, game: SavedGame) -> Replay:
        from p2phearts.records.replay import replay
        from p2phearts.records.verify import open_record

        record = self.home.record_of(Path(game.file))
        if game.state != "over":
            raise Failure("Only a game that is over can be replayed.")
        if is_missing(record):
            raise Failure(f"That game's record is gone. `p2phearts resume {game.id[:6]}` writes it again.")
        return replay(open_record(record))

    def stats(self) -> Stats:
        from .stats import stats

        return stats(self.home)

    def rate(self) -> Iterator[Stats]:
        from .stats import while_rating

        return while_rating(self.home)
