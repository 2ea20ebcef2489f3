"""Putting settings into the text of the file, around the player's own comments and order."""

import textwrap
from collections.abc import Mapping, MutableMapping
from dataclasses import fields
from typing import Any

import tomlkit

from p2phearts.api.settings import CHOICES, Settings
from p2phearts.engine import PRESETS, Rules
from p2phearts.engine.house_rules import HOUSE_RULES, LIMIT
from p2phearts.text import LONGEST_NAME

from .reading import FORMAT_VERSION, choices_of, key_of
from .statements import tidied

_LATER = ("coach", "sounds")
"""The first release takes these for mistakes, so the file has each only while it is not at its default."""


def written(settings: Settings) -> dict[str, Any]:
    """Each key of the file with its value."""
    return _keyed({field.name: getattr(settings, field.name) for field in fields(settings)})


def line(key: str, value: object) -> str:
    return f"{key} = {_item(value).as_string()}"


def fresh() -> str:
    """A file with every setting at its default, under a comment."""
    defaults = written(Settings())
    parts = [
        "# Settings for p2phearts. Change them here or from its menu; your comments are kept.\n"
        f"# `p2phearts settings` checks this file.\n\n{line('version', FORMAT_VERSION)}"
    ]
    for key, meaning in _meanings().items():
        comment = textwrap.fill(meaning, 78, initial_indent="# ", subsequent_indent="# ")
        parts.append(
            f"{comment}\n# {line(key, True)}" if key in _LATER else f"{comment}\n{line(key, defaults[key])}"
        )
    return "\n\n".join(parts) + "\n"


def changed(text: str, changes: Mapping[str, Any]) -> str:
    """`text` has no mistake in it, and `changes` are fields of Settings."""
    document = tomlkit.parse(tidied(text))
    values = {"version": FORMAT_VERSION, **_keyed(changes)}
    house = document.get(_spelling(document, "house_rules"))
    if "rules" in changes and house is not None and not isinstance(house, tomlkit.items.InlineTable):
        # Here each house rule has a line, which may have a comment, so none is taken out.
        for rule in dict.fromkeys([*map(key_of, house), *values.pop("house_rules")]):
            _put(house, rule, getattr(changes["rules"], rule))
    for key, value in values.items():
        if key in _LATER and value == getattr(Settings(), key):
            document.pop(_spelling(document, key), None)
        else:
            _put(document, key, value)
    return tomlkit.dumps(document)


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((typed for typed in table if key_of(typed) == key), key)


def _put(table: MutableMapping[str, Any], key: str, value: object) -> None:
    if table.get(spelled := _spelling(table, key)) != (item := _item(value)):
        table[spelled] = item


def _item(value: Any) -> Any:
    if not isinstance(value, dict):
        return tomlkit.item(value)
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _keyed(values: Mapping[str, Any]) -> dict[str, Any]:
    keyed = dict(values)
    if rules := keyed.pop("rules", None):
        preset = min(PRESETS, key=lambda name: len(_differences(rules, PRESETS[name])))
        keyed |= {"rules": preset, "to": rules.to, "house_rules": _differences(rules, PRESETS[preset])}
    return keyed


def _differences(rules: Rules, preset: Rules) -> dict[str, object]:
    differing = (rule for rule in HOUSE_RULES if getattr(rules, rule) != getattr(preset, rule))
    return {rule: getattr(rules, rule) for rule in differing if rule != "to"}


def _meanings() -> dict[str, str]:
    def one_of(choices: tuple[str, ...]) -> str:
        return f" One of: {', '.join(choices)}." if choices else ""

    return {
        "name": f"What you are called at a table, in up to {LONGEST_NAME} characters.",
        **{choice.field: choice.meaning + one_of(choices_of(choice.field)) for choice in CHOICES},
        "rules": "The rules that the start screen offers for a new game." + one_of(tuple(PRESETS)),
        "to": f"The points at which that game ends, from 1 to {LIMIT.highest}.",
        "house_rules": 'Changes to those rules, like { jack = 0, passing = ["left", "right"] }.',
        "bots": "The bots that the start screen offers." + one_of(choices_of("bots")),
        "network_explained": "Whether you have been told that the system may ask about network access.",
    }
