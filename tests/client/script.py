"""What a table would tell seat 0, worked out with the engine."""

import random
from collections.abc import Sequence
from dataclasses import replace

from p2phearts.api import events as ev
from p2phearts.api.settings import Settings
from p2phearts.engine import DECK, PRESETS, Card, FaceUp, Game, MoonChoice
from tests.client.scripted import SETTLED
from tests.engine.positions import cards

RULES = replace(PRESETS["there"], passing=("hold",))
TABLE = ev.Table("f00d", "Kitchen", 47474, RULES, addresses=("192.168.1.20",))
SEATED = ev.Seated(
    0,
    0,
    (
        ev.Occupant("Ann", False, 0),
        ev.Occupant("Ben", False, 1),
        ev.Occupant("Carla", False, 2),
        ev.Occupant("Robin", True, 1),
    ),
)


# Ben opens with the 2♣; Carla and Robin follow with the 3♣ and 4♣.
HANDS = (
    cards("5C JC 2D QD 4S 8S TS QS 3H 7H TH KH AH"),
    cards("2C 6C 7C 3D 4D 5D 2S 3S 5S 2H 4H 5H 6H"),
    cards("3C 8C 9C TC 6D 7D 8D 9D 6S 7S 9S 8H 9H"),
    cards("4C QC KC AC TD JD KD AD JS KS AS JH QH"),
)


def shuffled(seed: int) -> list[Sequence[Card]]:
    deck = random.Random(seed).sample(DECK, len(DECK))
    return [deck[seat::4] for seat in range(4)]


class Script:
    """One hand with no pass. The other seats play their lowest legal card."""

    def __init__(self, hands: Sequence[Sequence[Card]] = HANDS, game: Game | None = None) -> None:
        self.game = game or Game(RULES)
        self.position = FaceUp.at_first_lead(self.game, hands)
        self.dealt = ev.Dealt(self.game.number, self.game.direction, self.game.totals, self.held[0])

    @property
    def held(self):
        return self.position.held

    @property
    def hand(self):
        return self.position.hand

    @property
    def legal(self) -> tuple[Card, ...]:
        return self.position.view(self.hand.turn).legal

    def play(self, card: Card) -> list[ev.Event]:
        seat = self.hand.turn
        self.position = self.position.after(card)
        events: list[ev.Event] = [ev.Played(self.game.number, seat, card)]
        if not self.hand.trick.cards:
            events.append(ev.Trick(self.game.number, self.hand.turn, self.hand.points))
        return events

    def others(self) -> list[ev.Event]:
        """Up to seat 0's next turn, or the end of the hand."""
        events: list[ev.Event] = []
        while not self.hand.done:
            events.append(ev.Waiting("play", (self.hand.turn,)))
            if self.hand.turn == 0:
                return [*events, ev.Ask("play", legal=self.legal)]
            events += self.play(self.legal[0])
        return events

    def run_out(self) -> list[ev.Event]:
        events: list[ev.Event] = []
        while not self.hand.done:
            events += self.play(self.legal[0])
        return events

    def scored(self, choice: MoonChoice = "add") -> ev.Scored:
        score = self.game.score(self.hand, choice)
        return ev.Scored(self.game.number, score.points, self.game.after(score).totals, score.moon)


def settings(**changes) -> Settings:
    return replace(SETTLED, **changes)


# Ann's computer carries Ben and Carla.
WITH_PHONES = replace(
    SEATED,
    seats=(
        SEATED.seats[0],
        ev.Occupant("Ben", False, 1, "Ann"),
        ev.Occupant("Carla", False, 2, "Ann"),
        SEATED.seats[3],
    ),
)
CARRYING = ev.Carrying(("Ben", "Carla"), addresses=2)
NO_SEAT_TAKEN = ev.Seated(None, 0, (None,) * 4)
# The longest address that there is.
_SITE = "192.168.100.120:47475"
PHONES = ev.Phones(
    f"http://{_SITE}/#q3Zx_8LkT0-aVb7NcW1dYg",
    f"http://{_SITE}/#Hs5uE2mPj9RfK4oXi6tBAw",
    _SITE,
    "KQ7 4XM",
    "W3D 9HT",
)
HANDOVER = ev.Handover("Ben", f"http://{_SITE}/#Lw0cN7yGd1_eU8rSa2FzMQ", "B6R 2NP")
