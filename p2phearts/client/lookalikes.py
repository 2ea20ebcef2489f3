"""Telling apart the rows of a list that a player could take for one another, on any screen or by ear."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from p2phearts.api.listings import NearbyTable, SavedGame

_SURELY_SHOWN = 8
"""Characters of a name that even the narrowest list has room for."""
_CONFUSED = str.maketrans("01i", "oll")
_UNKNOWN = "?"
_NO_WIDTH = ("Cf", "Me", "Mn")


def places(tables: dict[int, NearbyTable]) -> dict[int, str]:
    """Where each table is whose name is like another's. Its host's lobby shows the same."""
    hosts = Counter(table.address for table in tables.values())
    doubts = alike([table.name for table in tables.values()])
    return {
        number: table.address if hosts[table.address] == 1 else f"{table.address}:{table.port}"
        for (number, table), doubt in zip(tables.items(), doubts, strict=True)
        if doubt
    }


def marks(games: Sequence[SavedGame], shown: Callable[[SavedGame], Hashable]) -> dict[str, str]:
    """By file, the start of the id of each game whose row shows the same as another's."""
    rows = [shown(game) for game in games]
    counts = Counter(rows)
    return {
        game.file: game.id[:6]
        for game, row in zip(games, rows, strict=True)
        if game.players and counts[row] > 1
    }


def alike(names: Sequence[str]) -> list[bool]:
    """For each, whether another is like it. It errs towards yes, which costs only a longer line."""
    shapes = [(_shape(name), _start(name)) for name in names]
    return [
        any(_matches(shape, other[0]) or start == other[1] for to, other in enumerate(shapes) if to != at)
        for at, (shape, start) in enumerate(shapes)
    ]


def _start(name: str) -> str:
    """What is left of it when it is cut short on a screen that has only ASCII."""
    drawn = (sign for sign in name if unicodedata.category(sign) not in _NO_WIDTH)
    return "".join(sign if sign.isascii() else _UNKNOWN for sign in drawn)[:_SURELY_SHOWN]


def _shape(name: str) -> str:
    """Its first letters and digits. One of another alphabet may pass for any, or be drawn as a box."""
    letters = (letter for letter in unicodedata.normalize("NFKD", name).casefold() if letter.isalnum())
    plain = "".join(letter if letter.isascii() else _UNKNOWN for letter in letters)
    return plain.translate(_CONFUSED).replace("rn", "m").replace("vv", "w")[:_SURELY_SHOWN]


def _matches(one: str, other: str) -> bool:
    return all(mine == theirs or _UNKNOWN in (mine, theirs) for mine, theirs in zip(one, other, strict=False))
