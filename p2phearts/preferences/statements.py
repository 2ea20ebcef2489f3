"""Reading TOML a statement at a time, so that each has its line and one bad line spoils no other."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from p2phearts.engine.rule_kinds import SWITCHES

_LONGEST_STATEMENT = 24
"""Lines. The longest that makes sense is a list of sixteen passes."""
# TOML knows only true and false, in lower case, but there is no doubt what these mean.
_BARE_SWITCH = re.compile(r"(\s*[\w-]+\s*=\s*)(true|false|yes|no|on|off)(\s*(?:#.*)?)", re.IGNORECASE)
_BARE_WORDS = re.compile(r"\s*([\w-]{1,30})\s*=\s*([^\W\d][\w ]{0,30}?)\s*(?:#.*)?")
_NOT_UTF8 = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Statement:
    line: int
    keys: tuple[str, ...]
    """With those of the table that it is in."""
    value: object


@dataclass(frozen=True, slots=True)
class Mistake:
    line: int
    why: str


def tidied(text: str) -> str:
    """The text with `yes`, `Off` and the like spelled as TOML has them."""

    def tidy(line: str) -> str:
        bare = _BARE_SWITCH.fullmatch(line)
        if bare is None or bare[2].lower() not in SWITCHES:
            return line
        return f"{bare[1]}{str(SWITCHES[bare[2].lower()]).lower()}{bare[3]}"

    return "\n".join(map(tidy, text.split("\n")))


def statements(text: str) -> Iterator[Statement | Mistake]:
    """A table's heading is a statement whose value is an empty table."""
    lines = text.split("\n")
    table: tuple[str, ...] = ()
    at = 0
    while at < len(lines):
        found, length = _first(lines[at : at + _LONGEST_STATEMENT])
        if found is None:
            yield Mistake(at + 1, _advice(lines[at]))
        elif lines[at].lstrip().startswith("["):
            table, value = next(_leaves((), found))
            yield Statement(at + 1, table, value)
        elif found:
            yield from (Statement(at + 1, keys, value) for keys, value in _leaves(table, found))
        at += length


def _first(lines: list[str]) -> tuple[dict[str, Any] | None, int]:
    """What the first statement says, and how many lines it takes."""
    for length in range(1, len(lines) + 1):
        if _NOT_UTF8.search(lines[length - 1]):
            break
        try:
            return tomllib.loads("\n".join(lines[:length])), length
        except (ValueError, RecursionError):
            continue
    return None, 1


def _leaves(keys: tuple[str, ...], value: object) -> Iterator[tuple[tuple[str, ...], object]]:
    # No setting lies deeper than two keys, so what does is left whole to be refused.
    if isinstance(value, dict) and value and len(keys) < 2:
        for key, inner in value.items():
            yield from _leaves((*keys, key), inner)
    else:
        yield keys, value


def _advice(line: str) -> str:
    if _NOT_UTF8.search(line) or "\0" in line:
        return "This is not UTF-8 text. Save the file again as UTF-8."
    if any(quote in line for quote in "“”‘’"):
        return 'Use straight quotes ("), not curly ones.'
    if "\xa0" in line:
        return "This line has a no-break space, as text from a web page may. Type an ordinary one."
    if bare := _BARE_WORDS.fullmatch(line):
        return f'Words need quotes: {bare[1]} = "{bare[2]}".'
    return 'This is not TOML. Write a setting like pace = "fast", and start a comment with #.'
