"""A finished hand as a row of steps, and what there is to show and say at each."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from p2phearts.api.advice import Slip
from p2phearts.api.review import Review
from p2phearts.client.wording import listed, short
from p2phearts.engine import SEATS, Card, Seat, Trick, receiver
from p2phearts.ui.cells import clip

Step: TypeAlias = Literal["Deal", "Pass", "Score"] | int
"""A number is a trick, counted from 1."""

_WAYS = {"left": "to the left", "right": "to the right", "across": "across"}


def steps(review: Review) -> list[Step]:
    before: list[Step] = ["Deal"] if review.game.direction == "hold" else ["Deal", "Pass"]
    return [*before, *range(1, len(review.hand.tricks) + 1), "Score"]


@dataclass(frozen=True, slots=True)
class Holding:
    """One seat's part in a step."""

    cards: tuple[Card, ...]
    note: str
    lit: tuple[Card, ...] = ()
    gone: frozenset[Card] = frozenset()
    """Played before this step. They keep their places, so that the others stay where the eye left them."""


@dataclass(frozen=True, slots=True)
class Moment:
    review: Review
    you: Seat | None
    step: Step
    slips: tuple[Slip, ...] | None = None
    """The costliest plays, the worst first. None until they have been worked out."""
    name_room: int = 12

    @property
    def seats(self) -> list[Seat]:
        """Clockwise, from the player's own."""
        return [((self.you or 0) + offset) % 4 for offset in SEATS]

    @property
    def trick(self) -> Trick | None:
        return self.review.hand.tricks[self.step - 1] if isinstance(self.step, int) else None

    def name(self, seat: Seat, you: str = "You") -> str:
        return you if seat == self.you else clip(self.review.names[seat], self.name_room)

    def points(self, seat: Seat) -> int:
        """In this hand, up to and with this step."""
        if self.step == "Score":
            return self.review.scored.points[seat]
        hand = self.review.hand
        tricks = hand.tricks[: self.step] if isinstance(self.step, int) else ()
        return sum(hand.worth(trick.cards) for trick in tricks if trick.winner == seat)

    def total(self, seat: Seat) -> int:
        return self.review.game.totals[seat] + self.points(seat)

    def holding(self, seat: Seat) -> Holding:
        review = self.review
        held = review.held(seat)
        match self.step:
            case "Deal":
                dealt, gave = review.dealt(seat), review.gave[seat]
                to = self.name(receiver(seat, review.game.direction), "you")
                note = "" if gave == () else f"{_cards(gave)} to {to}"
                return Holding(dealt or held, note, gave or ())
            case "Pass":
                giver = review.giver(seat)
                got = review.gave[giver]
                return Holding(held, f"{_cards(got)} from {self.name(giver, 'you')}", got or ())
            case "Score":
                taken = review.hand.taken(seat)
                count = len(taken) // 4
                scoring = tuple(card for card in taken if review.hand.worth([card]))
                return Holding(scoring, f"took {count or 'no'} trick{'' if count == 1 else 's'}")
            case number:
                trick = review.hand.tricks[number - 1]
                card = dict(trick.plays)[seat]
                note = f"{'led' if seat == trick.leader else 'played'} {short(card)}"
                gone = frozenset(held) - {*review.held(seat, number - 1)}
                return Holding(held, note + " and took it" * (seat == trick.winner), (card,), gone)

    @property
    def caption(self) -> str:
        review = self.review
        if trick := self.trick:
            worth = review.hand.worth(trick.cards)
            cost = f"{worth or 'no'} point{'' if worth == 1 else 's'}"
            taker = f"{self.name(trick.winner)} took it with the {short(trick.best)}"
            return f"Trick {self.step}: {self.name(trick.leader, 'you')} led. {taker}, for {cost}."
        if self.step == "Score":
            return " ".join(filter(None, [self._moon, self._victory])) or "The cards that scored."
        if review.game.direction == "hold":
            return "The cards as dealt. This hand had no pass."
        if self.step == "Pass":
            return "After the pass, with the cards that each one got."
        unknown = [self.name(seat, "you") for seat in self.seats if review.dealt(seat) is None]
        if unknown:
            whose = "all" if len(unknown) == len(SEATS) else listed(unknown)
            return f"Not every pass is known. Shown after the pass: {whose}."
        return f"The cards as dealt, and the three that each passed {_WAYS[review.game.direction]}."

    @property
    def _moon(self) -> str:
        if (moon := self.review.scored.moon) is None:
            return ""
        effect = "26 to each of the others" if moon.choice == "add" else "26 off"
        return f"{self.name(moon.seat)} shot the moon: {effect}."

    @property
    def _victory(self) -> str:
        winners = self.review.winners
        names = listed([self.name(seat) for seat in self.seats if seat in winners])
        return names and f"{names} {'won the game' if len(winners) == 1 else 'shared the win'}."


def _cards(cards: tuple[Card, ...] | None) -> str:
    return "? ? ?" if cards is None else " ".join(map(short, cards))
