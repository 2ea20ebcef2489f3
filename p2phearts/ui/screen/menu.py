"""Choosing from a list that may change while it is on screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from .clock import Action


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    key: str
    """The character that chooses it, if any does."""
    label: str
    action: Action
    detail: str = ""


@dataclass(slots=True)
class Menu:
    selected: str | None = None
    """An id and not a position, so that options coming and going never move the selection."""

    def press(self, key: str, options: Sequence[Option]) -> None:
        ids = [option.id for option in options]
        if key in ("up", "down") and ids:
            step = 1 if key == "down" else -1
            if self.selected in ids:
                self.selected = ids[(ids.index(self.selected) + step) % len(ids)]
            else:
                self.selected = ids[min(step, 0)]
            return
        for option in options:
            if option.id == self.selected if key == "enter" else option.key == key.lower():
                option.action()
                return
