"""The saved games, as the library last listed them."""

from collections.abc import Callable, Sequence

from p2phearts.api.listings import SavedGame
from p2phearts.api.owners import to_go_back_to

from .clock import Callback
from .errands import Errands
from .services import Services

WAYS_IN = {"unfinished": "Resume", "left": "Go back", "over": "Replay"}
OBSTACLES = {
    "in use": "Another window has this game open.",
    "damaged": "This file is not as it was written.",
    "too new": "A later p2phearts wrote this. Upgrade to open it.",
    "unreadable": "This file cannot be read. Check the disk and the permissions.",
}
LOSSES = {"unfinished": "You could not go back to it.", "over": "Its record and its figures go too."}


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


def standing(game: SavedGame, fit: Callable[[str], str] = str, *, own: bool) -> str:
    if game.you and not own:
        return f"{fit(game.you)}'s seat, {game.state}"
    if game.state == "unfinished":
        return f"unfinished, hand {game.hands + 1}"
    if game.state != "over":
        return game.state
    total = dict(zip(game.players, game.totals, strict=False)).get(game.you)
    return "over, you won" if total is not None and total == min(game.totals) else "over"


def whereabouts(game: SavedGame) -> str:
    company = ", ".join(name for name in game.players if name != game.you)
    return f"as {game.you} · {game.name} · hand {game.hands + 1} · {company}"
