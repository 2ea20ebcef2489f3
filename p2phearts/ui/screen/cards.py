"""Drawing one card."""

from typing import Literal, TypeAlias

from p2phearts.engine import Card
from p2phearts.ui.wording import rank, short

from .canvas import Area, Span

Look: TypeAlias = Literal["plain", "chosen", "marked", "barred"]

# Each look has an edge of its own, for terminals without colour.
_EDGES: dict[Look, str] = {"plain": "╭╮╰╯─│", "chosen": "╔╗╚╝═║", "marked": "┏┓┗┛━┃", "barred": "╭╮╰╯┄┆"}


def card_size(*, large: bool) -> tuple[int, int]:
    return (7, 5) if large else (5, 4)


def draw_card(area: Area, card: Card, look: Look = "plain") -> None:
    """Fills the area, which is of one of the two sizes."""
    area.fill("face" if look == "plain" else f"face-{look}")
    _draw_edge(area, _EDGES[look], "edge")
    face, ink = area.inset(1, 1), _ink(card)
    if face.height == 2:
        face.centre(0, (ink, rank(card)))
    else:
        face.write(0, 0, (ink, rank(card)))
        face.right(2, (ink, rank(card)))
    face.centre(1, (ink, card.suit.symbol))


def draw_place(area: Area) -> None:
    """Where a card is about to be played."""
    _draw_edge(area, _EDGES["barred"], "outline")


def draw_chip(area: Area, card: Card, look: Look = "plain") -> None:
    """A card on one line."""
    area.fill("face" if look == "plain" else f"face-{look}").centre(0, (_ink(card), short(card)))


def chip(card: Card, look: Look = "plain", text: str | None = None) -> Span:
    """A card within a line of text. `text` stands in for its rank and suit."""
    return f"face-{look},{_ink(card)}".replace("-plain", ""), text or short(card)


def _ink(card: Card) -> str:
    return card.suit.plural


def _draw_edge(area: Area, edge: str, ink: str) -> None:
    top_left, top_right, bottom_left, bottom_right, across, down = tuple(edge)
    inner = area.width - 2
    area.write(0, 0, (ink, top_left + across * inner + top_right))
    for y in range(1, area.height - 1):
        area.write(0, y, (ink, down + " " * inner + down))
    area.write(0, area.height - 1, (ink, bottom_left + across * inner + bottom_right))
