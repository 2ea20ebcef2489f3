"""One hand with every card known, from the deal to the score. Keep an earlier value to go back to it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from .cards import DECK, Card
from .dealer import Holdings
from .game import Game, Score
from .hand import Hand
from .rules import MoonChoice
from .seats import SEATS, Seat, giver
from .view import View

Choice: TypeAlias = tuple[Card, ...] | Card | MoonChoice
"""What a seat may be asked for: a pass, a play, or how its moon scores."""

_NO_GIFTS: Holdings = ((),) * 4


class Refused(ValueError):
    """The rules do not allow that choice. The message says why, in a player's words."""


@dataclass(frozen=True, slots=True)
class FaceUp:
    game: Game
    """As it stood when the hand was dealt."""
    held: Holdings
    """The unplayed cards. None changes hands until all four seats have chosen their pass."""
    gave: Holdings = _NO_GIFTS
    hand: Hand | None = None
    """None during the pass."""
    moon: MoonChoice | None = None
    """What the shooter chose, where the rules let them."""

    @staticmethod
    def dealt(game: Game, cards: Sequence[Collection[Card]]) -> FaceUp:
        if game.direction == "hold":
            return FaceUp.at_first_lead(game, cards)
        return FaceUp(game, _whole_deck(cards))

    @staticmethod
    def at_first_lead(game: Game, cards: Sequence[Collection[Card]], gave: Holdings = _NO_GIFTS) -> FaceUp:
        """From the seats' cards after the pass, which need not be known."""
        held = _whole_deck(cards)
        return FaceUp(game, held, gave, game.begin(game.leader(held)))

    @property
    def due(self) -> Literal["pass", "play", "moon"] | None:
        """None once the hand can be scored."""
        if self.hand is None:
            return "pass"
        if not self.hand.done:
            return "play"
        return "moon" if self.moon is None and self.game.chooser(self.hand) is not None else None

    @property
    def turn(self) -> Seat:
        """Who chooses next, while something is due. In the pass it is the first seat that has yet to."""
        if self.hand is None:
            return self.gave.index(())
        shooter = self.hand.shooter if self.hand.done else None
        return self.hand.turn if shooter is None else shooter

    @property
    def score(self) -> Score:
        if self.hand is None or self.due:
            raise ValueError("The hand is not over.")
        return self.game.score(self.hand, self.moon)

    def view(self, seat: Seat) -> View:
        if self.hand is None:
            return View(seat, self.game, self.held[seat])
        received = self.gave[giver(seat, self.game.direction)]
        return View(seat, self.game, self.held[seat], self.hand, self.gave[seat], received)

    def after(self, choice: Choice) -> FaceUp:
        """The hand once the seat whose turn it is has chosen. Raises Refused."""
        if isinstance(choice, tuple):
            return self.after_pass(self.turn, choice)
        if isinstance(choice, Card):
            return self._after_play(choice)
        if self.due != "moon":
            raise Refused("There is no moon to score.")
        return replace(self, moon=choice)

    def after_pass(self, seat: Seat, cards: tuple[Card, ...]) -> FaceUp:
        """The seats may pass in any order. Raises Refused."""
        if self.hand is not None or self.gave[seat]:
            raise Refused("You have no cards to pass now.")
        if why := self.view(seat).pass_refusal(cards):
            raise Refused(why)
        gave = _with(self.gave, seat, tuple(sorted(cards)))
        if not all(gave):
            return replace(self, gave=gave)
        held = [{*self.held[each], *gave[giver(each, self.game.direction)]} - {*gave[each]} for each in SEATS]
        return FaceUp.at_first_lead(self.game, held, gave)

    def onwards(self, choose: Callable[[View], Choice]) -> Iterator[FaceUp]:
        """This position and each later one, with `choose` choosing for every seat."""
        position = self
        yield position
        while position.due:
            position = position.after(choose(position.view(position.turn)))
            yield position

    def played_out(self, choose: Callable[[View], Choice]) -> FaceUp:
        *_, last = self.onwards(choose)
        return last

    def _after_play(self, card: Card) -> FaceUp:
        if self.hand is None:
            raise Refused("The pass comes first.")
        if self.hand.done:
            raise Refused("The hand is over.")
        seat = self.hand.turn
        if why := self.hand.refusal(self.held[seat], card):
            raise Refused(why)
        left = tuple(other for other in self.held[seat] if other != card)
        return FaceUp(self.game, _with(self.held, seat, left), self.gave, self.hand.after(card))


def _whole_deck(cards: Sequence[Collection[Card]]) -> Holdings:
    if [len(pile) for pile in cards] != [13] * 4 or set().union(*cards) != set(DECK):
        raise ValueError("A deal is the whole deck, 13 cards to each of four seats.")
    return tuple(tuple(sorted(pile)) for pile in cards)


def _with(holdings: Holdings, seat: Seat, cards: tuple[Card, ...]) -> Holdings:
    return (*holdings[:seat], cards, *holdings[seat + 1 :])
