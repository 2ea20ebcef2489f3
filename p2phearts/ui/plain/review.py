"""Stepping through finished hands with every card face up."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from p2phearts.api.advice import Slip
from p2phearts.api.openings import PlayOn
from p2phearts.api.review import Replay, Review
from p2phearts.client import outcome, wording
from p2phearts.client.coaching import Critic
from p2phearts.client.review import Bookmark, Moment, chosen, instead
from p2phearts.client.services import Coach
from p2phearts.engine import SEATS, BotLevel, Card, receiver

from . import cards, phrases
from .console import Console

HELP = (
    "Enter or next goes on, and back goes back. Trick and a number jumps there.",
    "Cards says what everyone holds. Cards and a name, just theirs. Dealt says it before the pass.",
    "Passes and score say those. Costly says the choices that cost the most. Done ends the review.",
    "Play on begins practice from here. Try goes back to just before a costly choice.",
)
_HANDS_HELP = "Next hand, back hand, or hand and a number changes the hand."


@dataclass(frozen=True, slots=True)
class Retry:
    """The way from a replay into practice and back, and the bots to be met there."""

    take: Callable[[PlayOn], Awaitable[None]]
    levels: tuple[BotLevel, ...]


class Stepper:
    """Its hands name people as they are to be said."""

    def __init__(self, hands: Sequence[Review], critic: Critic, you: str | None) -> None:
        self.place = Bookmark(hands, you, shows_pass=False)
        self._critic = critic

    async def here(self) -> list[str]:
        review, step = self.place.review, self.place.step
        slips = await self._costliest()
        remarks = [line for slip in slips if slip.step == step for line in _remark(review, slip)]
        remarks += ["Type try to try it again."] * bool(remarks)
        if step == "Score":
            worst = ["Type try to go back to the costliest."] * bool(slips and not remarks)
            return [*_score(review), *remarks, *_summary(review, slips), *worst]
        if not isinstance(step, int):
            return [f"Hand {review.game.number}, face up.", *_passes(review), *remarks]
        trick = review.hand.tricks[step - 1]
        taking = phrases.took(review.names, trick, review.hand.worth(trick.cards))
        return [f"Trick {step}. {phrases.plays(review.names, trick)}", taking, *remarks]

    async def take(self, typed: str) -> list[str] | None:
        """None if the line is not about the review. Raises ValueError with a message for the player."""
        review = self.place.review
        match typed.casefold().split():
            case [] | ["next" | "n"] | ["next", "trick"]:
                return await self._move(1)
            case ["back" | "b" | "previous"] | ["back" | "previous", "trick"]:
                return await self._move(-1)
            case ["next", "hand"]:
                return await self._turn_to(self.place.hand + 1)
            case ["back" | "previous", "hand"]:
                return await self._turn_to(self.place.hand - 1)
            case ["hand", number] if number.isdecimal():
                numbers = [str(each.game.number) for each in self.place.hands]
                return await self._turn_to(numbers.index(number) if number in numbers else -1)
            case ["trick", number]:
                if number not in map(str, range(1, 14)):
                    raise ValueError("The tricks are 1 to 13.")
                self.place.step = int(number)
                return await self.here()
            case ["cards" | "dealt" as which, *name]:
                return self._holdings(" ".join(name), before_pass=which == "dealt")
            case ["passes"]:
                return _passes(review)
            case ["score"]:
                return _score(review)
            case ["costly"]:
                return _summary(review, await self._costliest())
            case _:
                return None

    async def way_meant(self, typed: str, levels: tuple[BotLevel, ...]) -> PlayOn | None:
        """None if the line does not ask for practice."""
        place = self.place
        match typed.casefold().split():
            case ["play", "on"] | ["practice" | "practise"]:
                return place.play_on(levels)
            case ["try"] | ["try", "again"] | ["try", "it", "again"]:
                moment = Moment(place.review, place.seat, place.step, await self._costliest())
                if moment.slip is None:
                    raise ValueError("No choice cost much here. Type costly for those that did, or play on.")
                return place.play_on(levels, moment.slip)
            case _:
                return None

    async def _costliest(self) -> tuple[Slip, ...]:
        return await self._critic.slips(self.place.review, self.place.seat)

    async def _move(self, by: int) -> list[str]:
        if not self.place.stride(by):
            raise ValueError("This is the end. Type back, or done." if by > 0 else "This is the start.")
        return await self.here()

    async def _turn_to(self, hand: int) -> list[str]:
        hands = self.place.hands
        if not 0 <= hand < len(hands):
            first, last = hands[0].game.number, hands[-1].game.number
            raise ValueError(
                f"There is only hand {first}." if first == last else f"The hands are {first} to {last}."
            )
        self.place.go_to(hand)
        return await self.here()

    def _holdings(self, name: str, *, before_pass: bool) -> list[str]:
        review = self.place.review
        name = "you" if name in ("me", "mine") else phrases.label(name)
        called = [each.casefold() for each in review.names]
        seats = [seat for seat in SEATS if name in ("", called[seat], called[seat].removeprefix("player "))]
        if not seats:
            raise ValueError(f"The players are {wording.listed(review.names)}.")
        lines, tricks = [], self.place.steps.index(self.place.step)
        for seat in seats:
            held = review.dealt(seat) if before_pass else review.held(seat, tricks)
            told = "cards that are not known" if held is None else cards.spoken(held) or "no more cards"
            lines.append(f"{review.names[seat]} had {told}.")
        return lines


def _passes(review: Review) -> list[str]:
    if review.game.direction == "hold":
        return ["No cards were passed."]
    lines = []
    for seat, gave in enumerate(review.gave):
        to = review.names[receiver(seat, review.game.direction)]
        what = "cards that are not known" if gave is None else cards.spoken(gave)
        lines.append(f"{review.names[seat]} passed {phrases.inner(to)} {what}.")
    return lines


def _score(review: Review) -> list[str]:
    names, scored = review.names, review.scored
    return [
        wording.moon(scored.moon, review.hand, names.__getitem__),
        f"Hand {scored.hand}: {phrases.standings(names, scored.points)}.",
        outcome.extras(review, names.__getitem__),
        f"Totals: {phrases.standings(names, scored.totals)}.",
        Moment(review, None, "Score").victory,
    ]


def _cost(review: Review, slip: Slip) -> str:
    name = review.names[slip.seat]
    whose = "Your" if name == "You" else f"{name}'s"
    what = chosen(slip.played, lambda card: card.words)
    return f"{whose} {what} cost about {phrases.counted(slip.cost, 'point')}"


def _remark(review: Review, slip: Slip) -> list[str]:
    if isinstance(slip.better, tuple):
        better = f"passing {cards.spoken(slip.better)}"
    else:
        better = f"the {slip.better.words}" if isinstance(slip.better, Card) else instead(slip.better)
    return [f"{_cost(review, slip)}: {better} was better.", slip.why and f"The hint for it: {slip.why}"]


def _summary(review: Review, slips: Sequence[Slip]) -> list[str]:
    if not slips:
        return ["No choice cost much."]
    costs = (
        f"Trick {slip.trick}. " * (slip.step == slip.trick) + f"{_cost(review, slip)}." for slip in slips
    )
    return ["What cost the most:", *costs]


async def replay(console: Console, coach: Coach, retry: Retry, game: Replay, you: str | None = None) -> None:
    if not game.hands:
        console.say("No hand of that game was finished.")
        return
    hands = [replace(hand, names=tuple(map(phrases.person, hand.names))) for hand in game.hands]
    stepper = Stepper(hands, Critic(coach), you and phrases.person(you))
    console.say(
        f"Replay of {phrases.label(game.name)}, {phrases.counted(len(game.hands), 'hand')}.",
        "Enter steps on. Type help for more.",
        *await stepper.here(),
    )
    while (typed := await console.command()) not in ("done", "menu"):
        try:
            if way := await stepper.way_meant(typed, retry.levels):
                await retry.take(way)
                console.say("Back in the replay.", *await stepper.here())
                continue
            told = await (stepper.here() if typed == "trick" else stepper.take(typed))
        except ValueError as error:
            told = [str(error)]
        if typed in ("help", "?"):
            told = [*HELP, _HANDS_HELP]
        console.say(*(told or ["That is not a command here. Type help for the list."]))
