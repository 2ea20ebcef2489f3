"""The kinds of house rule, each with how its values are typed, checked and put into words."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Literal, TypeAlias

from p2phearts.frozen import frozen

Part: TypeAlias = Literal["Aim", "Passing", "Opening", "Tricks", "Points", "The moon", "The end"]
"""A heading in the explanation of the game."""

SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
"""How true and false may be typed."""


@frozen
class HouseRule(ABC):
    field: str
    """Its name in `Rules`, and wherever it is typed."""
    label: str
    meaning: str
    part: Part

    @property
    @abstractmethod
    def offered(self) -> tuple[Any, ...]:
        """The values that a menu or a shell suggests."""

    @property
    @abstractmethod
    def usage(self) -> str:
        """What may be typed, for `--help`."""

    @abstractmethod
    def read(self, value: object) -> object:
        """The value that typed text, JSON or TOML stands for. What makes no sense is left for `check`."""

    @abstractmethod
    def check(self, value: object) -> None:
        """Raises ValueError, in a player's words."""

    def typed(self, value: Any) -> str:
        return str(value).lower()

    def words(self, value: Any) -> str:
        """What a menu puts after the label."""
        return str(value)

    def sentence(self, value: Any) -> str:
        """What the explanation says, if anything. `{field}` stands for the words of another rule."""
        return ""


@frozen
class Option:
    words: str
    sentence: str = ""


@frozen
class OneOf(HouseRule):
    options: Mapping[Any, Option]
    """By value. The values are all words, all whole numbers, or true and false."""

    @property
    def offered(self) -> tuple[Any, ...]:
        return tuple(self.options)

    @property
    def usage(self) -> str:
        return "|".join(map(self.typed, self.options))

    def read(self, value: object) -> object:
        if not isinstance(value, str):
            return value
        if isinstance(self.offered[0], bool):
            return SWITCHES.get(word(value), word(value))
        return _number(value) if isinstance(self.offered[0], int) else word(value)

    def check(self, value: object) -> None:
        # Types are compared because 0 == False.
        if type(value) is not type(self.offered[0]) or value not in self.options:
            raise ValueError(f"{self.field} must be {listed(self.options)}, not {str(value)[:30]!r}.")

    def words(self, value: Any) -> str:
        return self.options[value].words

    def sentence(self, value: Any) -> str:
        return self.options[value].sentence


@frozen
class Limit(HouseRule):
    """A whole number from 1 up."""

    highest: int
    usual: tuple[int, ...]

    @property
    def offered(self) -> tuple[int, ...]:
        return self.usual

    @property
    def usage(self) -> str:
        return f"1..{self.highest}"

    def read(self, value: object) -> object:
        return _number(value) if isinstance(value, str) else value

    def check(self, value: object) -> None:
        if type(value) is not int or not 1 <= value <= self.highest:
            raise ValueError(f"The limit ({self.field}) must be a whole number from 1 to {self.highest}.")


@frozen
class Cycle(HouseRule):
    """Where the cards go, hand by hand, as a list that repeats."""

    steps: tuple[str, ...]
    longest: int
    usual: tuple[tuple[str, ...], ...]

    @property
    def offered(self) -> tuple[tuple[str, ...], ...]:
        return self.usual

    @property
    def usage(self) -> str:
        return f"{'|'.join(self.steps)},..."

    def read(self, value: object) -> object:
        if isinstance(value, str):
            value = value.replace(",", " ").split()
        if isinstance(value, list):
            return tuple(word(item) if isinstance(item, str) else item for item in value)
        return value

    def check(self, value: object) -> None:
        steps = value if isinstance(value, tuple) else ()
        if not 1 <= len(steps) <= self.longest or any(step not in self.steps for step in steps):
            wanted = f"a list of 1 to {self.longest} of {listed(self.steps)}"
            raise ValueError(f"{self.field} must be {wanted}, like left,right.")

    def typed(self, value: Any) -> str:
        return ",".join(value)

    def words(self, value: Any) -> str:
        return ", ".join(value).replace("hold", "none")

    def sentence(self, value: Any) -> str:
        if set(value) == {"hold"}:
            return "No cards are passed."
        turns = ", ".join(value).replace("hold", "no pass")
        return f"Pass three cards before you see the three that you get. Hand by hand: {turns}, and again."


def word(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def listed(choices: Iterable[object]) -> str:
    *most, last = (str(choice).lower() for choice in choices)
    return f"{', '.join(most)} or {last}"


def _number(typed: str) -> int | str:
    with suppress(ValueError):
        return int(typed)
    return typed
