"""The public state of one hand's thirteen tricks, and which plays are legal."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from .cards import CLUBS, DECK, HEARTS, JACK, POINT_CARDS, QUEEN, TWO_OF_CLUBS, Card
from .rules import Bar, Rules
from .seats import SEATS, Points, Seat

_ANY = frozenset(DECK)
_BARRED: dict[Bar, frozenset[Card]] = {"hearts": HEARTS, "points": POINT_CARDS, "nothing": frozenset()}


@dataclass(frozen=True, slots=True)
class Trick:
    leader: Seat
    cards: tuple[Card, ...] = ()

    @property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        return tuple(((self.leader + offset) % 4, card) for offset, card in enumerate(self.cards))

    @property
    def best(self) -> Card:
        """The highest card of the suit led, so far."""
        return max(self.cards[0].suit.cards.intersection(self.cards))

    @property
    def winner(self) -> Seat:
        return (self.leader + self.cards.index(self.best)) % 4


@dataclass(frozen=True, slots=True)
class Hand:
    rules: Rules
    trick: Trick
    """The trick on the table. It is empty when a lead is due."""
    shooter_opens: bool = False
    tricks: tuple[Trick, ...] = ()
    played: frozenset[Card] = frozenset()

    @property
    def turn(self) -> Seat:
        return (self.trick.leader + len(self.trick.cards)) % 4

    @property
    def first_leader(self) -> Seat:
        return (self.tricks[0] if self.tricks else self.trick).leader

    @property
    def done(self) -> bool:
        return len(self.tricks) == 13

    @property
    def broken(self) -> bool:
        return bool(self.played & (POINT_CARDS if self.rules.queen_breaks else HEARTS))

    @property
    def plays(self) -> tuple[tuple[Seat, Card], ...]:
        return tuple(play for trick in (*self.tricks, self.trick) for play in trick.plays)

    def taken(self, seat: Seat) -> frozenset[Card]:
        return frozenset(card for trick in self.tricks if trick.winner == seat for card in trick.cards)

    def taker(self, card: Card) -> Seat | None:
        return next((trick.winner for trick in self.tricks if card in trick.cards), None)

    def worth(self, cards: Collection[Card]) -> int:
        """What taking these cards scores, leaving the moon aside."""
        return len(HEARTS.intersection(cards)) + 13 * (QUEEN in cards) + self.rules.jack * (JACK in cards)

    @property
    def points(self) -> Points:
        """The running score: the cards of finished tricks."""
        points = [0, 0, 0, 0]
        for trick in self.tricks:
            points[trick.winner] += self.worth(trick.cards)
        return tuple(points)

    @property
    def shooter(self) -> Seat | None:
        return next((seat for seat in SEATS if self.taken(seat) >= POINT_CARDS), None)

    @property
    def trickless(self) -> tuple[Seat, ...]:
        """The seats that have taken no trick so far."""
        winners = {trick.winner for trick in self.tricks}
        return tuple(seat for seat in SEATS if seat not in winners)

    @property
    def is_sun(self) -> bool:
        """Whether one seat has taken all thirteen tricks, under rules that reward it."""
        return self.rules.sun and self.done and len(self.trickless) == 3

    def tiers(self) -> tuple[frozenset[Card], ...]:
        """Sets of cards, from public facts alone. A seat must play from the first one that it meets."""
        if self._opening_with_clubs:
            return (CLUBS if self.rules.opening == "any_club" else frozenset({TWO_OF_CLUBS}),)
        barred = self._barred_on_first_trick
        if not self.trick.cards:
            if not self.broken:
                barred |= _BARRED[self.rules.lead_bars]
            return (_ANY - barred, _ANY)
        led = self.trick.cards[0].suit.cards
        return (led - barred, led, _ANY - barred, _ANY)

    def legal(self, held: Collection[Card]) -> tuple[Card, ...]:
        met = (tier.intersection(held) for tier in self.tiers())
        return tuple(sorted(next(filter(None, met), ())))

    def denied_by(self, card: Card) -> frozenset[Card] | None:
        """The unplayed cards that a seat must lack to play `card`; None if no hand may play it."""
        earlier: frozenset[Card] = frozenset()
        if card not in self.played:
            for tier in self.tiers():
                if card in tier:
                    return earlier - self.played
                earlier |= tier
        return None

    def refusal(self, held: Collection[Card], card: Card) -> str | None:
        """Why the seat whose turn it is may not play `card`, in a player's words; None if it may."""
        if card in self.played:
            return f"The {card.words} has already been played."
        if card not in held:
            return f"You don't have the {card.words}."
        if card in self.legal(held):
            return None
        if self._opening_with_clubs:
            opener = "a club" if self.rules.opening == "any_club" else "the 2 of clubs"
            return f"You must open with {opener}."
        if self.trick.cards:
            led = self.trick.cards[0].suit
            if card.suit is not led and led.cards.intersection(held):
                return f"You still have a {led.singular}, so you must follow suit."
        what = "The queen of spades" if card == QUEEN else "A heart"
        if card in self._barred_on_first_trick:
            return f"{what} may not be played on the first trick."
        return f"{what} may not be led until hearts are broken."

    def after(self, card: Card) -> Hand:
        """The hand once the seat whose turn it is has played `card`, which the caller has checked."""
        trick = Trick(self.trick.leader, (*self.trick.cards, card))
        played = self.played | {card}
        if len(trick.cards) < 4:
            return Hand(self.rules, trick, self.shooter_opens, self.tricks, played)
        return Hand(self.rules, Trick(trick.winner), self.shooter_opens, (*self.tricks, trick), played)

    @property
    def _opening_with_clubs(self) -> bool:
        return not self.played and not self.shooter_opens

    @property
    def _barred_on_first_trick(self) -> frozenset[Card]:
        return _BARRED["nothing" if self.tricks else self.rules.first_trick_bars]
