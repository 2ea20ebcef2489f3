"""Boxes that open over a page, take its keys while they are open, and close themselves."""

from collections.abc import Sequence
from typing import Protocol

from ..canvas import Area
from ..text_box import TextBox


class Panel(Protocol):
    @property
    def keys(self) -> Sequence[tuple[str, str]]:
        """For the page's key bar: each key, and what it does."""

    def draw(self, area: Area) -> None:
        """It takes as much of the area as it needs, which may be as little as 50×14."""

    def press(self, key: str) -> None: ...

    def typing(self) -> TextBox | None:
        """Where pasted text goes."""
        return None
