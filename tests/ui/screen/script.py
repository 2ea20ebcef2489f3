"""Sitting the full screen down at a scripted table, and reading cards back off it."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.api.openings import Host
from p2phearts.engine import Card, Rules
from p2phearts.ui.screen.table.layout.plan import FOOTER_HEIGHT, plan
from tests.client.script import RULES, SEATED, TABLE, Script, settings
from tests.ui.screen.makes import Make
from tests.ui.screen.rig import Client, running

Size = tuple[int, int]
SIZES = [(50, 16), (80, 24), (160, 50)]
at_each_size = pytest.mark.parametrize("size", SIZES, ids=lambda size: f"{size[0]}x{size[1]}")


@asynccontextmanager
async def seated(
    rules: Rules = RULES,
    seating: ev.Seated = SEATED,
    size: tuple[int, int] = (80, 24),
    make: Make | None = None,
    **changes,
) -> AsyncIterator[Client]:
    async with running(Host(rules), size=size, settings=settings(**changes), make=make) as client:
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


def prose(client: Client, left_of: str = "") -> str:
    """`left_of` is the title of a box that, if it is there, is left out with all to its right."""
    edge = client.find(left_of)[0] - 3 if left_of and left_of in client.text else None
    return " ".join(word for line in client.lines for word in line[:edge].replace("│", " ").split())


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
            if lines[y - 1][x] not in "╭╔┏╗┓╮":
                continue
            # A grand card's suit is only in its pips.
            rows, reach = (4, 4) if re.match(".[─═━┄]{9}", lines[y - 1][x:]) else (1, 2)
            for below in range(y + 1, min(y + 1 + rows, len(lines))):
                if suit := re.match(f".[ │]{{0,{reach}}}([♣♦♥♠])", lines[below][x:]):
                    found[Card.parse(corner[2] + suit[1])] = (x + suit.start(1), below, corner[1])
                    break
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
