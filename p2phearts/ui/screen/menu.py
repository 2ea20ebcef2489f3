"""Choosing from a list that may change while it is on screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2phearts.client.clock import Callback
from p2phearts.frozen import frozen


@frozen
class Option:
    id: str
    key: str
    """The character that chooses it, if any does."""
    label: str
    action: Callback
    detail: str = ""


@dataclass(slots=True)
class Menu:
    selected: str | None = None
    """An id and not a position, so that options coming and going never move the selection."""

    def press(self, key: str, options: Sequence[Option]) -> None:
        ids = [option.id for option in options]
        if key in ("up", "down", "tab", "shift-tab") and ids:
            step = 1 if key in ("down", "tab") else -1
            if self.selected in ids:
                self.selected = ids[(ids.index(self.selected) + step) % len(ids)]
            else:
                self.selected = ids[min(step, 0)]
            return
        for option in options:
            meant = (option.id == self.selected) if key == "enter" else (option.key == key.lower())
            if meant:
                option.action()
                return

    def leap(self, by: int, options: Sequence[Option]) -> None:
        """It stops at the ends."""
        ids = [option.id for option in options]
        at = ids.index(self.selected) if self.selected in ids else 0
        self.selected = ids[min(max(at + by, 0), len(ids) - 1)]


@dataclass(slots=True)
class Scroll:
    """How far a list has been scrolled. Only drawing knows how much of it fits, so drawing sets the limit."""

    top: int = 0
    room: int = 1
    followed: int | None = None

    def press(self, key: str) -> None:
        # The wheel comes as the page keys, and a whole page for each notch would lose the reader's place.
        leap = max(1, self.room // 2)
        steps = {"up": -1, "down": 1, "page up": -leap, "page down": leap, "home": -self.top, "end": 10**6}
        self.top = max(0, self.top + steps.get(key, 0))

    def window(self, count: int, room: int, selected: int | None = None) -> range:
        """The positions in view. A selection is brought into view when it moves, and only then."""
        self.room = room = max(room, 1)
        if selected is not None and selected != self.followed:
            self.top = min(max(self.top, selected - room + 1), selected)
        self.followed = selected
        self.top = max(0, min(self.top, count - room))
        return range(self.top, min(count, self.top + room))
