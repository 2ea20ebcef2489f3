"""The replies about the player's saved games: their list, a replay's start, and the figures."""

import time

from p2phearts.api.listings import SavedGame
from p2phearts.api.owners import folded
from p2phearts.api.review import Replay
from p2phearts.api.stats import Stats
from p2phearts.client.shelf import LOSSES, WAYS_IN, Shelf, obstacle, standing
from p2phearts.ui import figures

from ..window import Json

_MOST_BARS = 40


def games(shelf: Shelf) -> Json:
    return {"games": [_game(game, shelf) for game in shelf.games or ()]}


def replay(game: Replay) -> Json:
    return {"hand": game.hands[0].game.number if game.hands else 0}


def figures_of(stats: Stats) -> Json:
    if not stats.overall.hands:
        return {"grid": [], "bars": [], "trend": figures.NOTHING, "rating": [], "record": [], "unrated": 0}
    return {
        "grid": figures.grid(stats),
        "bars": stats.trend[-_MOST_BARS:],
        "trend": figures.trend(stats),
        "rating": figures.rating(stats),
        "record": figures.record(stats),
        "unrated": stats.unrated,
    }


def _game(game: SavedGame, shelf: Shelf) -> Json:
    own = folded(game.you) == folded(shelf.preferences.name)
    names = ["You" if own and player == game.you else player for player in game.players]
    mark = shelf.marks.get(game.file)
    return {
        "file": game.file,
        "name": game.name or game.id[:6],
        "state": standing(game, own=own),
        "when": time.strftime("%d %b %Y %H:%M", time.localtime(game.saved_at))
        + (f" · {mark}" if mark else ""),
        "totals": " · ".join(f"{name} {total}" for name, total in zip(names, game.totals, strict=False)),
        "way": WAYS_IN.get(game.state, ""),
        "over": game.state == "over",
        "obstacle": obstacle(game),
        "loss": f"{LOSSES.get(game.state, '')} This cannot be undone.".strip(),
    }
