"""The start screen: the game to go back to, the ways to learn, and the tables nearby."""

from p2phearts.client.nearby import WHY_NO_TABLES, Search, describe
from p2phearts.client.shelf import Shelf, whereabouts

from ..window import Json
from . import study


def view(shelf: Shelf, search: Search, problem: str, *, hosts: bool) -> Json:
    game = shelf.unfinished if hosts else None
    return {
        "name": shelf.preferences.name,
        "problems": [*filter(None, [problem, shelf.preferences.problem, shelf.problem])],
        "hosts": hosts,
        "resume": game and {"file": game.file, "detail": whereabouts(game)},
        **study.ways_in(shelf),
        "tables": [
            {"id": table.id, "name": table.name, "detail": describe(table, search.places.get(number, ""))}
            for number, table in search.tables.items()
        ],
        "search": search.problem or (WHY_NO_TABLES if search.drags else "Looking…"),
    }
