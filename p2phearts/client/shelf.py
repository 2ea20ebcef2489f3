"""The saved games, as the library last listed them."""

from collections.abc import Sequence

from p2phearts.api.listings import SavedGame
from p2phearts.api.owners import to_go_back_to

from .clock import Callback
from .errands import Errands
from .services import Services


class Shelf:
    def __init__(self, services: Services, errands: Errands, on_listed: Callback) -> None:
        self.library = services.library
        self.preferences = services.preferences
        self.coach = services.coach
        self.errands = errands
        self.games: Sequence[SavedGame] | None = None
        """None until they have been read."""
        self.problem = ""
        self._on_listed = on_listed

    @property
    def unfinished(self) -> SavedGame | None:
        return to_go_back_to(self.preferences.player, self.games or ())

    def read(self) -> None:
        self.errands.send(self.library.games, self._list, self._fail)

    def forget(self, game: SavedGame) -> None:
        self._list([other for other in self.games or () if other != game])

    def _list(self, games: Sequence[SavedGame]) -> None:
        self.games = games
        self._on_listed()

    def _fail(self, why: str) -> None:
        self.games, self.problem = (), why
