"""The saved games: listing them, and taking up, replaying or deleting one."""

import asyncio
import time
from collections.abc import Sequence

from p2phearts.api.listings import Failure, SavedGame
from p2phearts.api.openings import Resume
from p2phearts.client.lookalikes import marks
from p2phearts.client.services import Coach, Library
from p2phearts.client.wording import listed

from . import phrases
from .console import Console
from .review import Retry, replay

_AT_A_TIME = 5
_HOW = "Type resume, replay or delete, and a number. Enter goes back."


def describe(game: SavedGame) -> str:
    company = listed([phrases.person(name) for name in game.players if name and name != game.you])
    owner = f", as {phrases.person(game.you)}" if game.you else ""
    return f"{phrases.label(game.name)}{owner}{f', with {company}' if company else ''}"


async def browse(console: Console, library: Library, coach: Coach, retry: Retry) -> Resume | None:
    """A game keeps its number when another is deleted."""
    games = {str(number): game for number, game in enumerate(await asyncio.to_thread(library.games), 1)}
    if not games:
        console.say("You have no saved games.")
        return None
    unheard = list(games)
    told = _page(games, unheard)
    while (typed := await console.ask(*told)) not in ("", "back", "done", "menu"):
        verb, _, number = typed.partition(" ")
        if typed in ("more", "list"):
            unheard = unheard if typed == "more" and unheard else list(games)
            told = _page(games, unheard)
        elif verb not in ("resume", "replay", "delete") or not number:
            told = [_HOW]
        elif number not in games:
            told = ["No game has that number. Type list to hear them."]
        elif verb == "resume":
            return Resume(games[number].file)
        else:
            try:
                if verb == "replay":
                    await _replay(console, library, coach, retry, games[number])
                    told = [f"Saved games. {_HOW}"]
                elif await _delete(console, library, games[number]):
                    del games[number]
                    told = ["Deleted."]
                else:
                    told = ["Kept."]
            except Failure as failure:
                told = [str(failure)]
    return None


def _page(games: dict[str, SavedGame], unheard: list[str]) -> Sequence[str]:
    """Takes the games that it lists off `unheard`."""
    twins = marks([*games.values()], lambda game: (game.state, game.hands, _day(game)))
    lines = [
        _entry(number, games[number], twins.get(games[number].file))
        for number in unheard[:_AT_A_TIME]
        if number in games
    ]
    del unheard[:_AT_A_TIME]
    return [*lines, f"Type more for {len(unheard)} older." if unheard else "", _HOW]


def _day(game: SavedGame) -> str:
    saved = time.localtime(game.saved_at)
    return f"{saved.tm_mday} {time.strftime('%B', saved)}"


def _entry(number: str, game: SavedGame, mark: str | None) -> str:
    when = _day(game)
    if mark:
        when += f" at {time.strftime('%H:%M', time.localtime(game.saved_at))}, id {mark}"
    return f"Game {number}, {game.state}, {phrases.counted(game.hands, 'hand')}, {when}: {describe(game)}."


async def _replay(console: Console, library: Library, coach: Coach, retry: Retry, game: SavedGame) -> None:
    if game.state != "over":
        raise Failure("Only a game that is over can be replayed.")
    console.say("Checking the record.")
    await replay(console, coach, retry, await asyncio.to_thread(library.replay, game), game.you)


async def _delete(console: Console, library: Library, game: SavedGame) -> bool:
    sure = await console.ask(f"Delete {describe(game)}, for good? Type yes, or Enter to keep it.") == "yes"
    if sure:
        await asyncio.to_thread(library.delete, game)
    return sure
