"""What a table would tell seat 0, worked out with the engine, and reading cards back off the screen."""

import random
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from p2phearts.api import events as ev
from p2phearts.engine import DECK, PRESETS, TWO_OF_CLUBS, Card, Game, MoonChoice, Rules
from p2phearts.ui.opening import Host
from tests.ui.screen.rig import Client, running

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


def cards(text: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, text.split()))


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
        self.held = [sorted(hand) for hand in hands]
        self.hand = self.game.begin(next(seat for seat in range(4) if TWO_OF_CLUBS in hands[seat]))
        self.dealt = ev.Dealt(self.game.number, self.game.direction, self.game.totals, tuple(self.held[0]))

    @property
    def legal(self) -> tuple[Card, ...]:
        return self.hand.legal(self.held[self.hand.turn])

    def play(self, card: Card) -> list[ev.Event]:
        seat = self.hand.turn
        assert card in self.legal
        self.held[seat].remove(card)
        self.hand = self.hand.after(card)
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


@asynccontextmanager
async def seated(
    rules: Rules = RULES, seating: ev.Seated = SEATED, size: tuple[int, int] = (80, 24)
) -> AsyncIterator[Client]:
    async with running(Host(rules), size=size) as client:
        await client.tell(replace(TABLE, rules=rules), seating)
        yield client


@asynccontextmanager
async def on_turn(size: tuple[int, int] = (80, 24)) -> AsyncIterator[tuple[Client, Script]]:
    """Three clubs are on the table, and seat 0 has the 5♣ and the J♣ to choose from."""
    async with seated(size=size) as client:
        script = Script()
        await client.tell(script.dealt, *script.others())
        await client.wait(5)
        yield client, script


def faces(client: Client) -> dict[Card, tuple[int, int]]:
    """Every small card on screen, with the cell of its suit."""
    lines, found = client.lines, {}
    for y, line in enumerate(lines):
        for match in re.finditer("(?<=[│║┃┆] )[♣♦♥♠](?= [│║┃┆])", line):
            x = match.start()
            found[Card.parse(lines[y - 1][x - 1 : x + 2].strip() + match[0])] = (x, y)
    return found


def in_hand(client: Client, edges: str = "│║┃┆") -> set[Card]:
    """The cards in hand whose sides are drawn with one of `edges`."""
    lines = client.lines
    return {card for card, (x, y) in faces(client).items() if y > 13 and lines[y][x - 2] in edges}


def on_table(client: Client) -> set[Card]:
    return faces(client).keys() - in_hand(client)
