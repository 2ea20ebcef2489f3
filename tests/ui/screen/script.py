"""What a table would tell seat 0, worked out with the engine, and reading cards back off the screen."""

import random
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.api.openings import Host
from p2phearts.api.settings import Settings
from p2phearts.engine import DECK, PRESETS, TWO_OF_CLUBS, Card, Game, MoonChoice, Rules
from p2phearts.ui.screen.table.layout.plan import FOOTER_HEIGHT, plan
from tests.client.scripted import SETTLED
from tests.ui.screen.rig import Client, running

Size = tuple[int, int]
SIZES = [(50, 16), (80, 24), (160, 50)]
at_each_size = pytest.mark.parametrize("size", SIZES, ids=lambda size: f"{size[0]}x{size[1]}")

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


def settings(**changes) -> Settings:
    return replace(SETTLED, **changes)


@asynccontextmanager
async def seated(
    rules: Rules = RULES, seating: ev.Seated = SEATED, size: tuple[int, int] = (80, 24), **changes
) -> AsyncIterator[Client]:
    async with running(Host(rules), size=size, settings=settings(**changes)) as client:
        await client.tell(replace(TABLE, rules=rules), seating)
        yield client


@asynccontextmanager
async def on_turn(size: tuple[int, int] = (80, 24), **changes) -> AsyncIterator[tuple[Client, Script]]:
    """Three clubs are on the table, and seat 0 has the 5♣ and the J♣ to choose from."""
    async with seated(size=size, **changes) as client:
        script = Script()
        await client.tell(script.dealt, *script.others())
        await client.wait(5)
        yield client, script


async def click(client: Client, text: str) -> None:
    """A click that is meant: well after any other."""
    await client.wait(0.6)
    await client.click(*client.find(text))


def prose(client: Client) -> str:
    return " ".join(client.text.replace("│", " ").split())


def _cards(client: Client) -> dict[Card, tuple[int, int, str]]:
    """Every card of any size on screen, with the cell of its suit and the edge on its left."""
    screen, found = client.display.screen, {}
    lines = [
        "".join(screen.buffer[y][x].data[:1] or " " for x in range(screen.columns))
        for y in range(screen.lines)
    ]
    for y, line in enumerate(lines):
        for flat in re.finditer("([│║]) ?(10|[2-9JQKA])([♣♦♥♠]) [│║]", line):
            found[Card.parse(flat[2] + flat[3])] = (flat.start(3), y, flat[1])
        for corner in re.finditer("([│║┃┆])(?= ?(10|[2-9JQKA]))", line):
            x = corner.start()
            if lines[y - 1][x] in "╭╔┏╗┓╮" and (suit := re.match(". {0,2}([♣♦♥♠])", lines[y + 1][x:])):
                found[Card.parse(corner[2] + suit[1])] = (x + suit.start(1), y + 1, corner[1])
    return found


def faces(client: Client) -> dict[Card, tuple[int, int]]:
    return {card: (x, y) for card, (x, y, _) in _cards(client).items()}


def in_hand(client: Client, edges: str = "│║┃┆") -> set[Card]:
    """The cards in hand whose left side is drawn with one of `edges`."""
    screen = client.display.screen
    top = screen.lines - FOOTER_HEIGHT - plan(screen.columns, screen.lines).hand_height
    return {card for card, (_, y, edge) in _cards(client).items() if y >= top and edge in edges}


def on_table(client: Client) -> set[Card]:
    return faces(client).keys() - in_hand(client)
