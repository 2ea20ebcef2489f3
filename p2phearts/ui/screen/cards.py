"""Drawing one card, and the order in which a hand lies."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, TypeAlias

from p2phearts.api.settings import Settings
from p2phearts.client.felt import arranged
from p2phearts.client.wording import rank, short
from p2phearts.engine import Card
from p2phearts.system.display import Display

from .canvas import Area, Canvas, Span

Look: TypeAlias = Literal["plain", "chosen", "marked", "barred"]
Size: TypeAlias = tuple[int, int]

TINY, SMALL, MEDIUM, LARGE, GRAND = (4, 4), (5, 4), (7, 5), (9, 7), (11, 9)
CHIP = (6, 1)

# Black and red take turns, so that neighbouring suits are easy to tell apart.

# Each look has an edge of its own, for terminals without colour.
_EDGES: dict[Look, str] = {"plain": "╭╮╰╯─│", "chosen": "╔╗╚╝═║", "marked": "┏┓┗┛━┃", "barred": "╭╮╰╯┄┆"}

# The middle of a grand card, row by row. The suit goes in place of x, and the rank in place of r.
_COURT = "┌───┐/│x  │/│ r │/│  x│/└───┘"
_PIPS = {
    "A": "//  x//",
    "2": "  x////  x",
    "3": "  x//  x//  x",
    "4": "x   x////x   x",
    "5": "x   x//  x//x   x",
    "6": "x   x//x   x//x   x",
    "7": "x   x/  x/x   x//x   x",
    "8": "x   x/  x/x   x/  x/x   x",
    "9": "x   x/x   x/  x/x   x/x   x",
    "10": "x   x/x x x//x x x/x   x",
}


def draw_card(area: Area, card: Card, look: Look = "plain") -> None:
    """Fills the area, which is of one of the sizes."""
    area.paste(_picture(area.width, area.height, card, look, area.canvas.settings, area.canvas.display))


@lru_cache(maxsize=256)
def _picture(width: int, height: int, card: Card, look: Look, settings: Settings, display: Display) -> Canvas:
    canvas = Canvas(width, height, settings, display)
    _draw_face(canvas.area, card, look)
    return canvas


def _draw_face(area: Area, card: Card, look: Look) -> None:
    area.fill(_ground(look))
    ink, suit = _ink(card), card.suit.symbol
    if area.height == 1:
        side = ("edge", _EDGES[look][-1])
        area.write(0, 0, side, (ink, f"{short(card):>3} "), side)
        return
    area.frame("edge", _EDGES[look])
    face = area.inset(1, 1)
    if face.height <= 2:
        face.centre(0, (ink, rank(card)))
        face.centre(1, (ink, suit))
        return
    face.write(0, 0, (ink, rank(card)))
    face.right(face.height - 1, (ink, rank(card)))
    # Beside a grand card's pips, a suit in the corner would be counted as one of them.
    if area.height == LARGE[1]:
        face.write(0, 1, (ink, suit))
        face.right(face.height - 2, (ink, suit))
    if area.height < GRAND[1]:
        face.centre(face.height // 2, (ink, suit))
        return
    middle = _PIPS.get(rank(card), _COURT).replace("x", suit).replace("r", rank(card))
    for y, row in enumerate(middle.split("/"), 1):
        face.write(2, y, (ink, row))


def draw_fan(area: Area, cards: Iterable[Card], size: Size, *, centred: bool = False) -> None:
    """They overlap as much as they have to."""
    row, (width, height) = arranged(cards), size
    step = min(width, (area.width - width) // max(len(row) - 1, 1))
    # Just this much overlap would leave the 1 of a 10 in the lower corner.
    step -= step == width - 2 and size != SMALL
    if centred:
        area = area.centred(step * (len(row) - 1) + width, height)
    for index, card in enumerate(row):
        draw_card(area.part(index * step, 0, width, height), card)


def draw_held(area: Area, card: Card, look: Look) -> None:
    """The top three rows of a tiny card, whose foot is hidden in the hand."""
    area.fill(_ground(look))
    top_left, top_right, _, _, across, down = tuple(_EDGES[look])
    area.write(0, 0, ("edge", top_left + across * 2 + top_right))
    for y, text in enumerate((rank(card), card.suit.symbol), 1):
        area.write(0, y, ("edge", down), (_ink(card), text.ljust(2)), ("edge", down))


def draw_backs(area: Area, count: int) -> None:
    """A fan of cards face down, three rows high, in the middle of the area."""
    if not count:
        return
    step = 2 if area.width >= 2 * 12 + 5 else 1
    rows = [edge[:step] * (count - 1) + edge for edge in ("╭───╮", "│▒▒▒│", "╰───╯")]
    fan = area.centred(len(rows[0]), 3).fill("face-marked")
    for y, row in enumerate(rows):
        fan.write(0, y, ("edge", row))


def draw_place(area: Area) -> None:
    """Where a card is about to be played."""
    if area.height == 1:
        area.write(0, 0, ("outline", "┆" + " " * (area.width - 2) + "┆"))
    else:
        area.frame("outline", _EDGES["barred"])


def draw_chip(area: Area, card: Card, look: Look = "plain") -> None:
    """A card on one line."""
    area.fill(_ground(look)).centre(0, (_ink(card), short(card)))


def chip(card: Card, look: Look = "plain", text: str | None = None) -> Span:
    """A card within a line of text. `text` stands in for its rank and suit."""
    return f"{_ground(look)},{_ink(card)}", text or short(card)


def _ground(look: Look) -> str:
    return "face" if look == "plain" else f"face-{look}"


def _ink(card: Card) -> str:
    return card.suit.plural
