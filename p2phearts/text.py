"""Names and chat: their limits, and keeping them from steering a terminal."""

import re
import unicodedata

LONGEST_NAME = 24
LONGEST_TABLE_NAME = 40
LONGEST_CHAT = 500
LONGEST_CODE = 100_000
CHAT_LINES_A_SECOND = 5
BOT_NAMES = ("Wren", "Robin", "Finch", "Lark")
VIRTUAL_NETWORK = "virtual machines"
"""The label of an address that no other computer can reach."""

# Controls, line breaks, bidirectional overrides and lone surrogates. They are spelled out, not taken from
# unicodedata, so that peers on different Pythons agree on what is clean.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]")
_BLANK = re.compile("[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U0001d159\U000e0000-\U000e0fff]")
"""They leave no ink, though Unicode files them as letters or symbols, or not at all."""
_INKLESS = ("Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs")
UNSEEN_NAME = "A name needs a character that can be seen."


def clean(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    return one_line(text).strip()


def one_line(text: str) -> str:
    """Clean, but for the spaces around it."""
    return _UNSAFE.sub("", _BREAKS.sub(" ", text))


def require_clean(*texts: str) -> None:
    if any(text != clean(text) for text in texts):
        raise ValueError("text with control characters, or with spaces around it")


def is_visible(name: str) -> bool:
    """For a name that is being chosen. Pythons may differ on it, so nothing signed or saved is held to it."""
    return any(unicodedata.category(character) not in _INKLESS for character in _BLANK.sub("", name))


def as_typed(name: str) -> tuple[str, ...]:
    """What is left of a name in a command, which heeds neither case nor the kind and number of spaces."""
    return tuple(name.casefold().split())


def unique(name: str, taken: list[str]) -> str:
    """The name, with a number after it if someone else has it."""
    folded = set(map(as_typed, taken))
    candidate, number = name, 1
    while as_typed(candidate) in folded:
        number += 1
        candidate = numbered(name, number)
    return candidate


def numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    return name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
