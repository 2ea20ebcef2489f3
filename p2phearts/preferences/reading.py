"""From the text of the settings file to the settings, and to the mistakes in it."""

import re
import tomllib
from dataclasses import fields, replace
from typing import Any, get_args

from p2phearts.api.settings import Settings
from p2phearts.engine import Rules
from p2phearts.engine.house_rules import HOUSE_RULES
from p2phearts.engine.rule_kinds import SWITCHES, listed
from p2phearts.frozen import frozen
from p2phearts.text import LONGEST_NAME, clean, is_visible

from .statements import Mistake, Statement, statements, tidied

FORMAT_VERSION = 1
MOST_MISTAKES = 20
"""A file with more is something else, and is read no further."""

_KEYS = (*(field.name for field in fields(Settings)), "version", "to", "house_rules")
_SPELLINGS = {"colors": "colours", "color": "colours", "colour": "colours"}


@frozen
class Reading:
    settings: Settings
    """All that could be read. The rest have their defaults."""
    mistakes: tuple[Mistake, ...]


def key_of(typed: str) -> str:
    word = re.sub(r"[\s-]+", "_", typed.strip().lower())
    return _SPELLINGS.get(word, word)


def read(text: str) -> Reading:
    text = tidied(text)
    said, mistakes = _said(text)
    settings = Settings()
    # The preset comes first wherever it stands, since house rules change it.
    for keys, statement in sorted(said.items(), key=lambda item: item[0] != ("rules",)):
        try:
            settings = _with(settings, keys, statement.value)
        except ValueError as error:
            mistakes.append(Mistake(statement.line, str(error)))
    version = said.get(("version",))
    if version and _version(version.value) > FORMAT_VERSION:
        # What looks like a mistake may be a setting that came later.
        mistakes = [Mistake(version.line, "A newer p2phearts wrote this file. Upgrade to change it.")]
    mistakes = mistakes or _clashes(text)
    return Reading(settings, tuple(sorted(mistakes, key=lambda mistake: mistake.line)))


def _said(text: str) -> tuple[dict[tuple[str, ...], Statement], list[Mistake]]:
    said: dict[tuple[str, ...], Statement] = {}
    mistakes: list[Mistake] = []
    for found in statements(text):
        if isinstance(found, Mistake):
            mistakes.append(found)
        elif (first := said.setdefault(tuple(map(key_of, found.keys)), found)) is not found:
            why = f"{found.keys[-1][:30]} is already set on line {first.line}. Keep only one."
            mistakes.append(Mistake(found.line, why))
        if len(mistakes) == MOST_MISTAKES:
            break
    return said, mistakes


def _clashes(text: str) -> list[Mistake]:
    """Statements that are each sound may still not go together."""
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        return [Mistake(line, "This sets again what an earlier line has set. Keep only one.")]
    return []


def _with(settings: Settings, keys: tuple[str, ...], value: object) -> Settings:
    """Raises ValueError, in a player's words."""
    match keys:
        case ("version",):
            if _version(value) < 1:
                raise ValueError(f"version must be {FORMAT_VERSION}.")
            return settings
        case ("rules",) if isinstance(value, str):
            return replace(settings, rules=Rules.preset(value))
        case ("rules", *_):
            raise ValueError('rules must name a preset, like "standard". Changes to it go in house_rules.')
        case ("house_rules", "to") | ("to",):
            return replace(settings, rules=settings.rules.with_fields({"to": value}))
        case ("house_rules", rule) if rule not in _KEYS:
            return replace(settings, rules=settings.rules.with_fields({rule: value}))
        case ("house_rules",):
            if value != {}:
                raise ValueError('house_rules must be a table, like { jack = 0, moon = "add" }.')
            return settings
        case ("name",):
            return replace(settings, name=_name(value))
        case (key,) if key in _KEYS:
            return replace(settings, **{key: _choice(key, value)})
        case (table, key) if key in _KEYS:
            raise ValueError(f"{key} belongs above the heading [{table[:30]}].")
        case _:
            raise ValueError(_unknown(keys[0]))


def _version(value: object) -> int:
    """0 for what is no version."""
    digits = str(value).strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else 0


def _name(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError('name must be in quotes, like "Ann".')
    if len(name := clean(value)) > LONGEST_NAME:
        raise ValueError(f"name may have at most {LONGEST_NAME} characters, and this has {len(name)}.")
    if name and not is_visible(name):
        raise ValueError("name must have a character that can be seen.")
    return name


def choices_of(key: str) -> tuple[str, ...]:
    """Empty for a setting that is true or false."""
    return get_args(Settings.__annotations__[key])


def _choice(key: str, value: object) -> Any:
    word = str(value).strip().lower()
    choices = choices_of(key)
    if word in choices:
        return word
    if not choices and (switch := {**SWITCHES, "1": True, "0": False}.get(word)) is not None:
        return switch
    raise ValueError(f"{key} must be {listed(choices or (True, False))}, not {word[:30]!r}.")


def _unknown(key: str) -> str:
    from difflib import get_close_matches

    if key in HOUSE_RULES:
        return f"{key} is a house rule. Write house_rules = {{ {key} = ... }}."
    near = get_close_matches(key[:30], _KEYS, n=1)
    advice = f"Did you mean {near[0]}?" if near else "`p2phearts settings` lists them."
    return f"There is no setting called {key[:30]!r}. {advice}"
