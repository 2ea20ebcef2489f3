"""Reading one seat's cards from the public deal and that seat's key."""

from collections.abc import Iterable, Mapping

from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.elgamal import Ciphertext
from p2phearts.crypto.group import Scalar
from p2phearts.engine import DECK, SEATS, Card, Seat, View, receiver

from .state import Deal

_CARD_OF = dict(zip(MESSAGES, DECK, strict=True))


class Reader:
    """One seat's key for one deal. It decrypts each slot only once."""

    def __init__(self, seat: Seat, x: Scalar) -> None:
        self.seat = seat
        self.x = x
        self._known: dict[Ciphertext, Card] = {}

    def card(self, held: Ciphertext) -> Card:
        if held not in self._known:
            self._known[held] = _CARD_OF[held.decrypt(self.x)]
        return self._known[held]

    def cards(self, pile: Iterable[Ciphertext]) -> tuple[Card, ...]:
        return tuple(sorted(map(self.card, pile)))

    def slots(self, deal: Deal) -> dict[Card, int]:
        """The slot of each unplayed card."""
        return {self.card(held): slot for slot, held in deal.unplayed(self.seat).items()}

    def view(self, deal: Deal) -> View:
        """The seat's view of a deal whose shares are all in."""
        gave = received = tuple[Card, ...]()
        if deal.received:
            gave = self.cards(deal.dealt[self.seat][slot] for slot in deal.chosen[self.seat])
            received = self.cards(deal.received[self.seat])
        return View(self.seat, deal.game, tuple(sorted(self.slots(deal))), deal.hand, gave, received)


def gifts(deal: Deal, keys: Mapping[Seat, Scalar]) -> tuple[tuple[Card, ...] | None, ...]:
    """What each seat passed in a finished deal: None where neither its key nor its receiver's is given."""

    def gift(seat: Seat) -> tuple[Card, ...] | None:
        to = receiver(seat, deal.game.direction)
        if seat in keys:
            return Reader(seat, keys[seat]).cards(deal.dealt[seat][slot] for slot in deal.chosen[seat])
        return Reader(to, keys[to]).cards(deal.received[to]) if to in keys else None

    return tuple(map(gift, SEATS)) if deal.passing else ((),) * 4
