"""Choosing cards from the hand: the selection, the cards marked for a pass, and a half-typed card."""

from collections.abc import Iterable
from dataclasses import dataclass

from p2phearts.client.felt import PASSED, arranged
from p2phearts.engine import Card

_RANK_STARTS = "123456789tjqka"
_SUITS = "cdhs♣♦♥♠"


@dataclass(slots=True)
class Picker:
    selected: Card | None = None
    marked: tuple[Card, ...] = ()
    typed: str = ""

    def select(self, card: Card | None) -> None:
        self.selected, self.typed = card, ""

    def step(self, held: Iterable[Card], stops: Iterable[Card], *, forward: bool) -> None:
        """Selects the next of `stops` along the hand, going round at the ends."""
        row = arranged(held)[:: 1 if forward else -1]
        start = row.index(self.selected) + 1 if self.selected is not None and self.selected in row else 0
        allowed = set(stops)
        self.select(next((card for card in row[start:] + row[:start] if card in allowed), None))

    def toggle(self, card: Card) -> bool:
        """False if there is no room for another card in the pass."""
        if card in self.marked:
            self.marked = tuple(other for other in self.marked if other != card)
        elif len(self.marked) == PASSED:
            return False
        else:
            self.marked += (card,)
        return True

    def type(self, char: str) -> Card | None:
        """Takes one character, and returns the card that it completes.

        Raises ValueError, with a message for the player, if the character cannot come next.
        """
        char = char.lower()
        self.selected = None
        if char in _RANK_STARTS:
            self.typed = char
        elif char == "0" and self.typed == "1":
            self.typed = "10"
        elif char in _SUITS and self.typed not in ("", "1") and self.typed[-1] not in _SUITS:
            self.typed += char
            return Card.parse(self.typed)
        else:
            self.typed = ""
            raise ValueError("Type a rank and then a suit, like 2c, 10h or qs.")
        return None

    def erase(self) -> None:
        self.selected, self.typed = None, self.typed[:-1]
