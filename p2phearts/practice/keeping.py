"""Stopped practice games: writing one down, and finding it again."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from p2phearts.api import events as ev
from p2phearts.api.listings import Failure
from p2phearts.api.owners import folded
from p2phearts.engine import SEATS, Card, Choice, FaceUp, Game, Rules
from p2phearts.storage import practice as files
from p2phearts.storage.errors import StorageError
from p2phearts.system.files import is_missing
from p2phearts.text import require_clean
from p2phearts.wire import rules as wire

from . import codes
from .game import Attempt, PracticeGame

MOST_KEPT = 20


@dataclass(frozen=True, slots=True)
class Found:
    path: Path
    game: PracticeGame
    faults: tuple[str, ...]
    """What was wrong with any later files."""


def new_file(folder: Path) -> Path:
    return folder / f"{secrets.token_hex(6)}.json"


def keep(path: Path, game: PracticeGame) -> None:
    """A new file pushes out the oldest that can be read. Raises StorageError."""
    is_new = is_missing(path)
    files.keep(path, _written(game))
    if is_new and len(files.latest_first(path.parent)) > MOST_KEPT:
        for old in list(_readable(path.parent, []))[MOST_KEPT:]:
            files.forget(old.path)


def find(folder: Path, name: str, code: str | None = None) -> Found:
    """The player's latest, or else anyone's, since it holds no secret. Raises Failure if there is none."""
    faults: list[str] = []
    others = []
    for found in _readable(folder, faults):
        if code is None or codes.key(code) == codes.key(found.game.code):
            if folded(found.game.names[found.game.attempt.you]) == folded(name):
                return found
            others.append(found)
    if others:
        return others[0]
    which = "" if code is None else f" with the code {code[:40]!r}"
    raise Failure(" ".join([f"There is no stopped practice game{which} to take up.", *faults[:1]]))


def _readable(folder: Path, faults: list[str]) -> Iterator[Found]:
    try:
        paths = files.latest_first(folder)
    except StorageError as error:
        faults.append(str(error))
        return
    for path in paths:
        try:
            yield Found(path, _read(files.load(path)), tuple(faults))
        except ValueError as error:
            faults.append(str(files.damaged(path, str(error))))
        except StorageError as error:
            faults.append(str(error))


def _written(game: PracticeGame) -> files.Kept:
    """Every seat's choices are kept, so that a later release with other bots opens the same position."""
    attempt, start = game.attempt, game.attempt.positions[0]
    fields = {
        "code": game.code,
        "rules": msgspec.to_builtins(wire.Rules.of(start.game.rules)),
        "levels": game.levels,
        "names": game.names,
        "you": attempt.you,
        "sheet": game.before.sheet,
        "moons": game.before.moons,
        "cards": _in_words(start.held),
        "passed": start.hand is not None,
        "script": _in_words(attempt.script),
        "choices": _in_words(attempt.choices),
        "claimed": attempt.claimed,
    }
    return msgspec.convert(fields, files.Kept)


def _read(kept: files.Kept) -> PracticeGame:
    """Raises ValueError unless the rules allow all of it."""
    require_clean(*kept.names)
    before = ev.CaughtUp(kept.sheet, kept.moons)
    game = _game_after(wire.for_engine(kept.rules), before)
    held = [_cards(pile) for pile in kept.cards]
    start = FaceUp.at_first_lead(game, held) if kept.passed else FaceUp.dealt(game, held)
    fresh = Attempt(kept.you, (start,), script=tuple(map(_choice, kept.script)))
    fresh.after(*fresh.script)
    attempt = fresh.after(*map(_choice, kept.choices))
    if kept.claimed is not None:
        if not 0 <= kept.claimed <= len(attempt.choices) or not attempt.back_to(kept.claimed).may_claim:
            raise ValueError("its claim is not a true one")
        attempt = replace(attempt, claimed=kept.claimed)
    return PracticeGame(kept.code, kept.levels, kept.names, attempt, before)


def _game_after(rules: Rules, before: ev.CaughtUp) -> Game:
    hands = len(before.sheet)
    totals = tuple(sum(row[seat] for row in before.sheet) for seat in SEATS)
    game = Game(rules, hands + 1, totals, dict(before.moons).get(hands))
    if game.over or not all(1 <= number <= hands for number, _ in before.moons):
        raise ValueError("its score sheet is not that of a game that goes on")
    return game


def _in_words(choices: Iterable[Choice]) -> list[str]:
    return [" ".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in choices]


def _cards(words: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, words.split()))


def _choice(words: str) -> Choice:
    if words in ("add", "deduct"):
        return "add" if words == "add" else "deduct"
    cards = _cards(words)
    return cards[0] if len(cards) == 1 else cards
