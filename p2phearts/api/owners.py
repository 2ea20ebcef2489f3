"""Whose a saved seat is. People may share a home, so a seat belongs to the name under which it was taken."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from p2phearts.frozen import frozen
from p2phearts.text import numbered

from .listings import SavedGame

THE_HOST = "the host"
"""The name of a computer that hosts for phones without a seat. Its game is anyone's to resume."""


@frozen
class Player:
    """The person at the keyboard."""

    name: str
    source: Literal["given", "saved", "login"]
    """Where the name is from: `--name`, the settings, or the account, which says little of who is there."""


@frozen
class Claim:
    own: tuple[SavedGame, ...]
    """The seats that the player may take up, best first. Some may be in use."""
    unclear: tuple[SavedGame, ...] = ()
    """If there are any, the player may mean one of these, and has to say which."""


def claim(player: Player, games: Sequence[SavedGame]) -> Claim:
    """`games` has the latest first."""
    free = [game for game in games if game.state != "in use"]
    if own := [game for game in games if belongs(game, player.name)]:
        return _among_namesakes(player, own)
    if player.source == "login" and free:
        # With no name to go by, the one person who has a seat to come back to is taken to be here.
        name = _asked_for(free[0])
        if all(belongs(game, name) for game in free):
            return _among_namesakes(Player(name, "login"), free)
        return Claim((), tuple(free))
    # An Ann 2 with no Ann beside her may have chosen that name, or the first Ann may have left.
    return Claim((), tuple(game for game in free if _is_numbered(game.you, player.name)))


def belongs(game: SavedGame, name: str) -> bool:
    return game.you == THE_HOST or folded(name) in (folded(game.you), folded(_asked_for(game)))


def to_go_back_to(player: Player, games: Sequence[SavedGame]) -> SavedGame | None:
    """The game that a start screen offers, which is the one that `resume` would take."""
    own = claim(player, [game for game in games if game.state in ("unfinished", "in use") and game.you]).own
    return next((game for game in own if game.state == "unfinished"), None)


def folded(name: str) -> str:
    """The same for all the ways to type one name."""
    cased = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(cased.replace("’", "'").split())


def _among_namesakes(player: Player, games: Sequence[SavedGame]) -> Claim:
    """Two seats at one table under two names, such as Ann and Ann 2, are two people's."""
    own: list[SavedGame] = []
    for table in dict.fromkeys(game.id for game in games):
        seats = [game for game in games if game.id == table]
        free = [game for game in seats if game.state != "in use"]
        meant = _most_like(player.name, free) if player.source == "given" else free
        if len({game.you for game in meant}) <= 1:
            own += meant or seats
        elif all(game.state == "in use" for game in own):
            return Claim((), tuple(meant))
    return Claim(tuple(own))


def _most_like(name: str, games: list[SavedGame]) -> list[SavedGame]:
    exact = [game for game in games if game.you == name]
    return exact or [game for game in games if folded(game.you) == folded(name)] or games


def _asked_for(game: SavedGame) -> str:
    """A table numbers a name that it has already, and only the numbered one is saved."""
    others = (name for name in game.players if name != game.you)
    return next((name for name in others if _is_numbered(game.you, name)), game.you)


def _is_numbered(longer: str, name: str) -> bool:
    ending = re.search(" ([2-9]|[1-9][0-9]+)$", longer)
    return ending is not None and folded(longer) == folded(numbered(name, int(ending[1])))
