"""All that one seat may know."""

from dataclasses import dataclass

from .cards import Card
from .game import Game
from .hand import Hand
from .seats import Seat


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat
    game: Game
    cards: tuple[Card, ...]
    """The seat's unplayed cards, sorted."""
    hand: Hand | None = None
    """None until it is known who leads, so during the pass."""
    gave: tuple[Card, ...] = ()
    received: tuple[Card, ...] = ()

    @property
    def legal(self) -> tuple[Card, ...]:
        if self.hand is None or self.hand.turn != self.seat:
            return ()
        return self.hand.legal(self.cards)

    def pass_refusal(self, cards: tuple[Card, ...]) -> str | None:
        """Why the seat may not pass these cards, in a player's words; None if it may."""
        if len(cards) != 3 or len(set(cards)) != 3:
            return "Choose three different cards to pass."
        return next((f"You don't have the {card.words}." for card in cards if card not in self.cards), None)
