"""The `referee` command: questions about a hand as JSON lines, answered by the engine."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import IO, NoReturn, TypeAlias

from p2phearts.api.lines import as_json, read_lines
from p2phearts.engine import SEATS, Card, FaceUp, Game, MoonChoice, Points, Refused, Rules, Seat
from p2phearts.engine.rules import DEFAULT_PRESET
from p2phearts.engine.seats import NO_POINTS

LARGEST_TOTAL = 10**9
_MOST_DIGITS = 100
_DEEPEST = 1000

_Answer: TypeAlias = dict[str, object]


@dataclass(frozen=True, slots=True)
class _Question:
    game: Game
    hands: tuple[tuple[Card, ...], ...]
    plays: tuple[Card, ...]
    moon: MoonChoice | None


def serve(source: IO[bytes], sink: IO[str]) -> None:
    """Answers every line of `source` that is not blank, until it ends."""
    for line in read_lines(source):
        print(json.dumps(_reply(line)), file=sink, flush=True)


def _reply(line: str | ValueError) -> _Answer:
    if isinstance(line, ValueError):
        return {"error": str(line)}
    try:
        question = _question(_decode(line))
    except ValueError as error:
        return {"error": str(error)}
    except RecursionError:
        return {"error": "That line is nested too deeply."}
    return {name: as_json(value) for name, value in _judge(question).items()}


def _judge(question: _Question) -> _Answer:
    position = FaceUp.at_first_lead(question.game, question.hands)
    for index, card in enumerate(question.plays):
        try:
            position = position.after(card)
        except Refused as refusal:
            return {"illegal": index, "reason": str(refusal)}

    if position.due == "play":
        view = position.view(position.turn)
        assert view.hand is not None
        return {"turn": view.seat, "legal": view.legal, "points": view.hand.points}
    if position.due == "moon":
        if question.moon is None:
            return {"turn": position.turn, "ask": "moon"}
        position = position.after(question.moon)
    score = position.score
    game = question.game.after(score)
    return {"points": score.points, "totals": game.totals, "over": game.over, "winners": game.winners}


def _decode(line: str) -> object:
    try:
        value = json.loads(line, parse_int=_integer, parse_constant=_constant)
    except json.JSONDecodeError as error:
        raise ValueError(f"That line is not JSON: {error}.") from None
    # Python 3.11 gives up near this depth by itself, and 3.14 only when its stack is full.
    level = [value]
    for _ in range(_DEEPEST):
        nests = (each for each in level if isinstance(each, list | dict))
        level = [inner for nest in nests for inner in (nest.values() if isinstance(nest, dict) else nest)]
        if not level:
            return value
    raise RecursionError


def _integer(digits: str) -> int:
    # Python's own refusal of a very long number speaks to programmers.
    if len(digits) > _MOST_DIGITS:
        raise ValueError(f"That line has a number with more than {_MOST_DIGITS} digits.")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise ValueError(f"That line is not JSON: {name} is not a number.")


def _question(value: object) -> _Question:
    if not isinstance(value, dict):
        raise ValueError('A question must be a JSON object, like {"hands": [...], "plays": [...]}.')
    game = Game(
        _rules(value.get("rules", DEFAULT_PRESET)),
        totals=_totals(value["totals"]) if "totals" in value else NO_POINTS,
        shooter=_shooter(value.get("shooter")),
    )
    return _Question(
        game, _hands(value.get("hands")), _cards(value.get("plays", []), "plays"), _moon(value.get("moon"))
    )


def _rules(value: object) -> Rules:
    if isinstance(value, str):
        return Rules.preset(value)
    if not isinstance(value, dict):
        raise ValueError(
            'rules must be the name of a preset, or an object like {"preset": "there", "to": 75}.'
        )
    changes = dict(value)
    preset = changes.pop("preset", DEFAULT_PRESET)
    if not isinstance(preset, str):
        raise ValueError('preset must be a name, like "there".')
    return Rules.preset(preset).with_fields(changes)


def _hands(value: object) -> tuple[tuple[Card, ...], ...]:
    if not isinstance(value, list) or len(value) != 4:
        raise ValueError("hands must be four lists of 13 cards.")
    hands = tuple(_cards(cards, f"hands[{seat}]") for seat, cards in enumerate(value))
    for seat, cards in enumerate(hands):
        if len(cards) != 13:
            raise ValueError(f"hands[{seat}] must have 13 cards, not {len(cards)}.")
    [(commonest, times)] = Counter(card for cards in hands for card in cards).most_common(1)
    if times > 1:
        raise ValueError(f"hands has {commonest} more than once.")
    return hands


def _cards(value: object, field: str) -> tuple[Card, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f'{field} must be a list of cards, like ["2C", "QS"].')
    try:
        return tuple(map(Card.parse, value))
    except ValueError as error:
        raise ValueError(f"In {field}, {error}") from None


def _totals(value: object) -> Points:
    if not isinstance(value, list) or len(value) != 4 or any(type(total) is not int for total in value):
        raise ValueError("totals must be a list of four whole numbers.")
    if any(abs(total) > LARGEST_TOTAL for total in value):
        raise ValueError(f"totals must be from -{LARGEST_TOTAL} to {LARGEST_TOTAL}.")
    return tuple(value)


def _shooter(value: object) -> Seat | None:
    if value is None or (type(value) is int and value in SEATS):
        return value
    raise ValueError("shooter must be a seat: 0, 1, 2 or 3.")


def _moon(value: object) -> MoonChoice | None:
    if value is None:
        return None
    if value not in ("add", "deduct"):
        raise ValueError('moon must be "add" or "deduct".')
    return "add" if value == "add" else "deduct"
