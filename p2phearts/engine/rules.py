"""A rule set as one frozen value, the presets, reading house rules, and the bots' levels."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, Literal, TypeAlias, get_args

Direction: TypeAlias = Literal["left", "right", "across", "hold"]
Bar: TypeAlias = Literal["hearts", "points", "nothing"]
MoonChoice: TypeAlias = Literal["add", "deduct"]
BotLevel: TypeAlias = Literal["easy", "medium", "hard"]

LEVELS: tuple[BotLevel, ...] = get_args(BotLevel)
"""The weakest first."""
HIGHEST_LIMIT = 1000
LONGEST_CYCLE = 16

CHOICES: dict[str, tuple[object, ...]] = {
    "opening": ("two_of_clubs", "any_club"),
    "first_trick_bars": get_args(Bar),
    "lead_bars": get_args(Bar),
    "queen_breaks": (True, False),
    "jack": (-10, 0),
    "moon": ("add", "deduct", "choose"),
    "ends": ("reach", "exceed"),
    "tie": ("share", "play_on"),
    "shooter_leads": (True, False),
}
"""The values of every field but `passing` and `to`."""

SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
"""How true and false may be typed."""


@dataclass(frozen=True, slots=True)
class Rules:
    passing: tuple[Direction, ...]
    opening: Literal["two_of_clubs", "any_club"]
    first_trick_bars: Bar
    lead_bars: Bar
    queen_breaks: bool
    jack: int
    moon: Literal["add", "deduct", "choose"]
    to: int
    ends: Literal["reach", "exceed"]
    tie: Literal["share", "play_on"]
    shooter_leads: bool

    def __post_init__(self) -> None:
        directions = get_args(Direction)
        if not (
            isinstance(self.passing, tuple)
            and 1 <= len(self.passing) <= LONGEST_CYCLE
            and all(direction in directions for direction in self.passing)
        ):
            raise ValueError(
                f"passing must be a list of 1 to {LONGEST_CYCLE} of {_listed(directions)}, like left,right."
            )
        if type(self.to) is not int or not 1 <= self.to <= HIGHEST_LIMIT:
            raise ValueError(f"The limit (to) must be a whole number from 1 to {HIGHEST_LIMIT}.")
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            # Types are compared because 0 == False.
            if type(value) is not type(choices[0]) or value not in choices:
                raise ValueError(f"{name} must be {_listed(choices)}, not {str(value)[:30]!r}.")

    @staticmethod
    def preset(name: str) -> Rules:
        rules = PRESETS.get(name.strip().lower())
        if rules is None:
            raise ValueError(f"There are no rules called {name[:30]!r}. Choose {_listed(PRESETS)}.")
        return rules

    def with_fields(self, changes: Mapping[str, object]) -> Rules:
        """These rules with some fields changed. A value may be typed text, such as `left,right`."""
        known = [field.name for field in fields(self)]
        read: dict[str, Any] = {}
        for typed, value in changes.items():
            name = _word(typed)
            if name not in known:
                raise ValueError(f"There is no rule called {typed[:30]!r}. Choose {_listed(known)}.")
            read[name] = _read(name, value)
        return replace(self, **read)

    def with_settings(self, settings: Iterable[str]) -> Rules:
        """These rules changed by settings written as FIELD=VALUE."""
        changes = {}
        for setting in settings:
            name, equals, value = setting.partition("=")
            if not equals:
                raise ValueError(f"Write a house rule as FIELD=VALUE, like jack=0, not {setting[:30]!r}.")
            changes[name] = value
        return self.with_fields(changes)

    @property
    def ending_total(self) -> int:
        """The least total that ends the game."""
        return self.to + 1 if self.ends == "exceed" else self.to

    @property
    def name(self) -> str:
        """The preset that these rules are, whatever the limit, or else `house rules`."""
        return _name_of(self)


@lru_cache(maxsize=8)
def _name_of(rules: Rules) -> str:
    matching = (name for name, preset in PRESETS.items() if replace(preset, to=rules.to) == rules)
    return next(matching, "house rules")


def _word(text: str) -> str:
    return text.strip().lower().replace("-", "_")


def _read(name: str, value: object) -> object:
    if name == "passing":
        if isinstance(value, str):
            value = value.replace(",", " ").split()
        if isinstance(value, list):
            return tuple(_word(item) if isinstance(item, str) else item for item in value)
    if not isinstance(value, str):
        return value
    if name in ("to", "jack"):
        try:
            return int(value)
        except ValueError:
            return value
    word = _word(value)
    return SWITCHES.get(word, word) if name in ("queen_breaks", "shooter_leads") else word


def _listed(choices: Iterable[object]) -> str:
    *most, last = (str(choice).lower() for choice in choices)
    return f"{', '.join(most)} or {last}"


PRESETS = {
    "there": Rules(
        passing=("right", "left", "across", "hold"),
        opening="two_of_clubs",
        first_trick_bars="hearts",
        lead_bars="hearts",
        queen_breaks=False,
        jack=-10,
        moon="choose",
        to=50,
        ends="reach",
        tie="share",
        shooter_leads=False,
    ),
    "omnibus": Rules(
        passing=("left", "right", "across", "hold"),
        opening="any_club",
        first_trick_bars="points",
        lead_bars="points",
        queen_breaks=True,
        jack=-10,
        moon="deduct",
        to=100,
        ends="exceed",
        tie="share",
        shooter_leads=False,
    ),
    "standard": Rules(
        passing=("left", "right", "across", "hold"),
        opening="two_of_clubs",
        first_trick_bars="points",
        lead_bars="hearts",
        queen_breaks=False,
        jack=0,
        moon="add",
        to=100,
        ends="reach",
        tie="play_on",
        shooter_leads=False,
    ),
}
DEFAULT_PRESET = "there"
