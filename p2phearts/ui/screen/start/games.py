"""The panel of saved games: taking one up, replaying it, or deleting it."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from p2phearts.api.listings import SavedGame
from p2phearts.api.openings import PlayOn, Resume, Way
from p2phearts.api.owners import folded
from p2phearts.api.review import Replay
from p2phearts.client.clock import Callback
from p2phearts.client.coaching import Critic
from p2phearts.client.shelf import LOSSES, OBSTACLES, WAYS_IN, Shelf, obstacle, standing
from p2phearts.ui.cells import clip

from ..canvas import Area, Span
from ..menu import Scroll
from ..panels import Panel
from ..panels.review import ReplayPanel, Retry
from ..widgets import draw_buttons, draw_dialog, draw_scroll_bar

_WIDEST = 96
_WIDEST_OWNER = 12
_MOVES = {"up": -1, "down": 1, "shift-tab": -1, "tab": 1, "page up": -3, "page down": 3}


class GamesPanel(Panel):
    def __init__(
        self, shelf: Shelf, choose: Callable[[Way], None], play_on: Callable[[PlayOn], None], close: Callback
    ) -> None:
        self._retry = Retry(play_on, (shelf.preferences.settings.bots,) * 4)
        self._shelf = shelf
        self._choose = choose
        self._close = close
        self._at = 0
        self._scroll = Scroll()
        self._busy = ""
        self._problem = ""
        self._doomed: SavedGame | None = None
        self._answer = "Keep it"
        self._replay: ReplayPanel | None = None

    @property
    def keys(self) -> Sequence[tuple[str, str]]:
        if self._replay:
            return self._replay.keys
        if self._doomed:
            return (("←→", "choose"), ("Enter", self._answer.lower()), ("Esc", "keep it"))
        if (game := self._game) is None:
            return (("Esc", "close"),)
        way_in = [("Enter", WAYS_IN[game.state].lower())] if game.state in WAYS_IN else []
        return (("↑↓", "game"), *way_in, ("d", "delete"), ("Esc", "close"))

    def press(self, key: str) -> None:
        if self._replay:
            self._replay.press(key)
        elif self._doomed:
            self._answer_with(key, self._doomed)
        elif key == "escape":
            self._close()
        elif key in _MOVES:
            self._select(self._at + _MOVES[key])
        elif key in ("home", "end"):
            self._select(0 if key == "home" else len(self._games))
        elif self._game and not self._busy:
            if key == "enter":
                self._open(self._game)
            elif key in ("d", "D", "delete"):
                self._doomed, self._answer = self._game, "Keep it"

    def draw(self, area: Area) -> None:
        if self._replay:
            self._replay.draw(area)
        elif self._doomed:
            self._draw_question(area, self._doomed)
        else:
            self._draw_list(area)

    @property
    def _games(self) -> Sequence[SavedGame]:
        return self._shelf.games or ()

    @property
    def _game(self) -> SavedGame | None:
        return self._games[self._at] if self._games else None

    def _draw_list(self, area: Area) -> None:
        games, pitch = self._games, 3 if area.height >= 20 else 2
        box = draw_dialog(area, (_WIDEST, pitch * max(len(games), 1) + 5), "Saved games", self._close)
        inside = box.inset(2, 1).part(0, pitch - 2)
        if (game := self._game) is None:
            empty = "Looking…" if self._shelf.games is None else "No games yet. Each is saved as you play it."
            inside.paragraph(1, self._shelf.problem or empty, "warning" if self._shelf.problem else "")
            return
        rows = inside.part(0, 0, height=inside.height - 2)
        shown = self._scroll.window(len(games), rows.height // pitch, self._at)
        for y, index in enumerate(shown):
            place = rows.part(0, y * pitch, rows.width - 2 * (len(shown) < len(games)), 2)
            _draw_game(place, games[index], self._shelf, selected=index == self._at)
            place.on_click(partial(self._select, index))
        draw_scroll_bar(rows.part(rows.width - 1, 0), shown, len(games), self.press)
        note = self._problem or self._busy or obstacle(game)
        inside.paragraph(rows.height, note, "quiet" if self._busy else "warning")
        way_in = WAYS_IN.get(game.state, "")
        buttons = [(way_in, partial(self.press, "enter"))] if way_in else []
        draw_buttons(box.row(box.height - 1), [*buttons, ("Delete", partial(self.press, "d"))], lit=way_in)

    def _draw_question(self, area: Area, game: SavedGame) -> None:
        keep = partial(self.press, "escape")
        inside = draw_dialog(area, (64, 11), "Delete this game?", keep, "Cancel").inset(2, 2)
        _draw_game(inside, game, self._shelf, selected=False)
        inside.part(2, 0).paragraph(3, f"{LOSSES.get(game.state, '')} This cannot be undone.", "warning")
        buttons = [("Keep it", keep), ("Delete it", partial(self._delete, game))]
        draw_buttons(inside.row(inside.height - 1), buttons, lit=self._answer)

    def _answer_with(self, key: str, game: SavedGame) -> None:
        if key in ("left", "right", "tab", "shift-tab"):
            self._answer = "Delete it" if self._answer == "Keep it" and key != "left" else "Keep it"
        elif key == "enter" and self._answer == "Delete it":
            self._delete(game)
        elif key in ("enter", "escape"):
            self._doomed = None

    def _select(self, at: int) -> None:
        self._at = max(0, min(at, len(self._games) - 1))
        self._problem = ""

    def _open(self, game: SavedGame) -> None:
        if game.state == "over":
            self._busy, self._problem = "Reading the record…", ""
            read = partial(self._shelf.library.replay, game)
            self._shelf.errands.send(read, partial(self._watch, game), self._fail)
        elif game.state in WAYS_IN:
            self._choose(Resume(game.file))

    def _watch(self, game: SavedGame, replay: Replay) -> None:
        self._busy = ""
        self._replay = ReplayPanel(
            replay, game.you, Critic(self._shelf.coach), self._shelf.errands, self._stop_watching, self._retry
        )

    def _stop_watching(self) -> None:
        self._replay = None

    def _delete(self, game: SavedGame) -> None:
        self._doomed, self._busy, self._problem = None, "Deleting…", ""
        delete = partial(self._shelf.library.delete, game)
        self._shelf.errands.send(delete, lambda _: self._deleted(game), self._fail)

    def _deleted(self, game: SavedGame) -> None:
        self._busy = ""
        self._shelf.forget(game)
        self._select(self._at)

    def _fail(self, why: str) -> None:
        self._busy, self._problem = "", why


def _draw_game(area: Area, game: SavedGame, shelf: Shelf, *, selected: bool) -> None:
    own = folded(game.you) == folded(shelf.preferences.name)
    when = time.strftime("%d %b %Y %H:%M" if area.width >= 60 else "%d %b", time.localtime(game.saved_at))
    state = (
        "warning" if game.state in OBSTACLES else "accent",
        standing(game, lambda name: clip(name, _WIDEST_OWNER), own=own),
    )
    line = area.part(0, 0, area.right(0, state, ("quiet", f" · {when}")) - 1)
    mark = shelf.marks.get(game.file, "")
    called = clip(game.name or game.id[:6], line.width - 3 - len(mark))
    name = ("selected" if selected else "strong", f" {called} ")
    line.write(0, 0, ("accent", "▶" if selected else " "), name, ("quiet", mark))
    room = (area.width - 2) // 4 - 5
    company: list[Span] = []
    for player, total in zip(game.players, game.totals, strict=False):
        label = "You" if own and player == game.you else clip(player, room)
        company += [("quiet", label), f" {total}", "  "]
    area.write(2, 1, *company[:-1])
