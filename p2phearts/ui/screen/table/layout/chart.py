"""Drawing the totals, hand by hand, as a line for each seat."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from p2phearts.api.scene import Scene
from p2phearts.client import outcome, wording
from p2phearts.engine import SEATS
from p2phearts.ui.cells import clip

from ...canvas import Area

MARKERS = "●■▲○"
"""By seat. They tell the lines apart without colour, and in ASCII."""

# A Braille character is two dots across and four down. These are their bits, by row and column.
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_BRAILLE = 0x2800
_ASCII_DOTS = "'-._"
_AXIS = 5

_Point = tuple[int, int]


def draw_chart(scene: Scene, area: Area, *, legend: bool = True) -> None:
    lines = {seat: [0, *accumulate(row[seat] for row in scene.sheet)] for seat in SEATS}
    aside = min(max(area.width // 3, 17), 26) if legend else 0
    plot = area.part(_AXIS, 0, area.width - _AXIS - aside - 1, area.height - 1)
    limit = scene.table.rules.to if scene.table else 1
    low = min(min(line) for line in lines.values())
    high = max(limit, *(max(line) for line in lines.values()))
    hands = max(len(scene.sheet), 1)

    def dot(hand: int, total: int) -> _Point:
        down = 1 + (high - total) * 4 * (plot.height - 1) / (high - low)
        return round(hand * (2 * plot.width - 1) / hands), round(down)

    for y in range(plot.height):
        area.write(_AXIS - 1, y, ("edge", "│"))
    plot.write(0, dot(0, limit)[1] // 4, ("edge", "┄" * plot.width))
    for total in (low, high, 0, limit):
        area.write(0, dot(0, total)[1] // 4, ("quiet", f"{total:>4}"), ("edge", "┤"))
    area.write(0, plot.height, ("quiet", "Hand"))
    every = 1 + 3 * hands // plot.width
    for hand in range(hands, 0, -every):
        area.write(_AXIS + dot(hand, 0)[0] // 2 - len(str(hand)) + 1, plot.height, ("quiet", str(hand)))

    # The player's own line goes on top, and the markers over every line.
    points = {
        seat: tuple(dot(hand, total) for hand, total in enumerate(lines[seat]))
        for seat in reversed(wording.clockwise(scene.you))
    }
    for seat, line in points.items():
        for x, y, run in _traced(line, in_ascii=not area.canvas.shows(chr(_BRAILLE + 0xFF))):
            plot.write(x, y, (f"seat-{seat}", run))
    for seat, line in points.items():
        for x, y in line[:0:-every]:
            plot.write(x // 2, y // 4, (f"seat-{seat}", MARKERS[seat]))
    if legend:
        _draw_legend(scene, area.part(area.width - aside + 1, 0))


@lru_cache(maxsize=8)
def _traced(line: tuple[_Point, ...], *, in_ascii: bool) -> Sequence[tuple[int, int, str]]:
    """The runs of characters that join the dots, each with its column and row."""
    cells: dict[_Point, set[_Point]] = {}
    for (left, first), (right, last) in pairwise(line):
        steps = max(right - left, abs(last - first), 1)
        for step in range(steps + 1):
            x, y = round(left + (right - left) * step / steps), round(first + (last - first) * step / steps)
            cells.setdefault((y // 4, x // 2), set()).add((y % 4, x % 2))
    runs: list[tuple[int, int, str]] = []
    for (y, x), dots in sorted(cells.items()):
        bits = sum(_DOTS[row][column] for row, column in dots)
        char = _ASCII_DOTS[sum(row for row, _ in dots) // len(dots)] if in_ascii else chr(_BRAILLE + bits)
        if runs and (runs[-1][0] + len(runs[-1][2]), runs[-1][1]) == (x, y):
            x, y, before = runs.pop()
            char = before + char
        runs.append((x, y, char))
    return runs


def _draw_legend(scene: Scene, area: Area) -> None:
    step = 2 if area.height >= 10 else 1
    area = area.centred(area.width, 3 * step + 1)
    for index, (place, seat) in enumerate(outcome.places(scene.totals)):
        name = f"{MARKERS[seat]} {clip(wording.name(scene, seat), area.width - 9)}"
        area.write(0, index * step, ("quiet", f"{place}. "), (f"seat-{seat},quoted", name))
        area.right(index * step, ("strong", str(scene.totals[seat])))
