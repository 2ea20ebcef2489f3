"""Reading TOML a statement at a time, so that each has its line and one bad line spoils no other.

This uses tomllib, as tomlkit knows no lines either, and loading it would hold up the start screen.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from p2phearts.engine.rule_kinds import SWITCHES
from p2phearts.frozen import frozen

_LONGEST_STATEMENT = 24
"""Lines. The longest that makes sense is a list of sixteen passes."""
_MOST_DOTS = 100
"""In a line. tomllib's time and memory grow with the square of the number in a key."""
_KEY_DOT = re.compile(r"""\.[ \t]*[\w"'-]""")
# TOML knows only true and false, in lower case, but there is no doubt what these mean.
_BARE_SWITCH = re.compile(rf"(?aim)^([ \t]*[\w-]+[ \t]*=[ \t]*)({'|'.join(SWITCHES)})(?=[ \t]*(#|$))")
_BARE_WORDS = re.compile(r"\s*([\w-]{1,30})\s*=\s*([^\W\d][\w ]{0,30}?)\s*(?:#.*)?")
_NOT_UTF8 = re.compile("[\ud800-\udfff]")


@frozen
class Statement:
    line: int
    keys: tuple[str, ...]
    """With those of the table that it is in."""
    value: object


@frozen
class Mistake:
    line: int
    why: str


def tidied(text: str) -> str:
    """The text with `yes`, `Off` and the like spelled as TOML has them."""
    return _BARE_SWITCH.sub(lambda bare: bare[1] + str(SWITCHES[bare[2].lower()]).lower(), text)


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
    for length, line in enumerate(lines, 1):
        if _NOT_UTF8.search(line) or _too_dotted(line):
            break
        with suppress(ValueError, RecursionError):
            found = tomllib.loads("\n".join(lines[:length]))
            repr(found)  # Fails for a value that is too long or too deep to be quoted in a message.
            return found, length
    return None, 1


def _too_dotted(line: str) -> bool:
    return not line.lstrip().startswith("#") and len(_KEY_DOT.findall(line)) > _MOST_DOTS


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
    if _too_dotted(line):
        return f"This line has more than {_MOST_DOTS} dots. A setting has at most one, like house_rules.jack."
    if any(quote in line for quote in "“”‘’"):
        return 'Use straight quotes ("), not curly ones.'
    if "\xa0" in line:
        return "This line has a no-break space, as text from a web page may. Type an ordinary one."
    if line.startswith("```"):
        return "Delete this line. Backticks only mark an example on a page."
    if bare := _BARE_WORDS.fullmatch(line):
        return f'Words need quotes: {bare[1]} = "{bare[2]}".'
    return 'This is not TOML. Write a setting like pace = "fast", and start a comment with #.'
