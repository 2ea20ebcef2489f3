"""The title: six cards that spell the game's name, as large as there is room for."""

from ..canvas import Area
from ..lettering import lettered

_WORD = "HEARTS"
_SUITS = (("hearts", "♥"), ("clubs", "♣"), ("diamonds", "♦"), ("spades", "♠"))


def draw_title(area: Area) -> Area:
    """Returns what is left of the area."""
    height = 12 if area.height >= 39 and area.width >= 84 else 7 if area.height >= 28 else 5
    felt = area.part(0, 0, height=height if area.height >= 22 else 1).fill("felt")
    if felt.height == 1:
        felt.centre(0, ("accent", "♣ ♦  "), ("strong", " ".join(_WORD)), ("accent", "  ♠ ♥"))
    else:
        width, high = (13, 9) if height == 12 else (7, 5)
        row = felt.centred(len(_WORD) * (width + 1) - 1, high + (height == 12))
        for index, letter in enumerate(_WORD):
            drop = index % 2 * (row.height - high)
            _draw_card(row.part(index * (width + 1), drop, width, high), letter, *_SUITS[index % 4])
    return area.part(0, felt.height)


def _draw_card(area: Area, letter: str, ink: str, suit: str) -> None:
    face = area.fill("face").frame("edge").inset(1, 1)
    # Suits spelled as letters would be read as part of the word.
    if area.canvas.spelled(suit, ink) == suit:
        face.write(0, 0, (ink, suit))
        face.right(face.height - 1, (ink, suit))
    lines = lettered(letter) if face.height > 3 else [letter]
    for y, line in enumerate(lines, (face.height - len(lines)) // 2):
        face.centre(y, (ink, line))
