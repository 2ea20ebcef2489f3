"""The saved games, the stopped practice and the lessons, as they were last listed."""

from collections.abc import Callable, Sequence

from p2phearts.api.listings import ListedLesson, SavedGame, StoppedPractice
from p2phearts.api.owners import to_go_back_to

from . import study
from .clock import Callback
from .errands import Errands
from .services import Services

WAYS_IN = {"unfinished": "Resume", "left": "Go back", "over": "Replay"}
OBSTACLES = {
    "in use": "Another window has this game open.",
    "damaged": "This file is not as it was written.",
    "too new": "A later p2phearts wrote this. Upgrade to open it.",
    "unreadable": "This file cannot be read.",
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
        self.marks: dict[str, str] = {}
        """By file, what sets a game apart from another with the same totals."""
        self.lessons: Sequence[ListedLesson] = ()
        self.practice: StoppedPractice | None = None
        self.problem = ""
        self._school = services.school
        self._on_listed = on_listed

    @property
    def unfinished(self) -> SavedGame | None:
        return to_go_back_to(self.preferences.player, self.games or ())

    @property
    def is_newcomer(self) -> bool:
        return self.games is not None and study.is_newcomer(self.games, self.practice, self.lessons)

    def read(self) -> None:
        self.errands.send(self._look, self._list, self._fail)

    def _look(self) -> Sequence[SavedGame]:
        self.lessons, self.practice = self._school.lessons(), self._school.stopped()
        return self.library.games()

    def forget(self, game: SavedGame) -> None:
        self._list([other for other in self.games or () if other != game])

    def _list(self, games: Sequence[SavedGame]) -> None:
        from .lookalikes import marks  # The start screen does not wait for it.

        self.games = games
        self.marks = marks(games, lambda game: game.totals)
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


def obstacle(game: SavedGame) -> str:
    """Why there is no way into it. The file's folder is left out, for room."""
    if game.state == "unreadable" and game.why:
        return game.why.replace(game.file.removesuffix(game.name), "")
    return OBSTACLES.get(game.state, "")


def whereabouts(game: SavedGame) -> str:
    company = ", ".join(name for name in game.players if name != game.you)
    return f"as {game.you} · {game.name} · hand {game.hands + 1} · {company}"
