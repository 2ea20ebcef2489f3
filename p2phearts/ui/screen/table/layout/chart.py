"""Drawing the totals, hand by hand, as a line for each seat."""

from itertools import accumulate, pairwise

from p2phearts.api.scene import Scene
from p2phearts.client import wording
from p2phearts.engine import SEATS, Seat
from p2phearts.ui.cells import clip

from ...canvas import Area

# Each seat's line has a stroke and a marker of its own, which stay apart without colour and in ASCII.
_STROKES = ("┏┓┗┛━┃●", "╔╗╚╝═║■", "╭╮╰╯─│▲", "╭╮╰╯┄┆○")
_AXIS = 5


def draw_chart(scene: Scene, area: Area) -> None:
    lines = {seat: [0, *accumulate(row[seat] for row in scene.sheet)] for seat in SEATS}
    legend = min(max(area.width // 3, 17), 26)
    plot = area.part(_AXIS, 0, area.width - _AXIS - legend - 1, area.height - 1)
    low = min(min(line) for line in lines.values())
    high = max(low + 1, *(max(line) for line in lines.values()))
    hands = max(len(scene.sheet), 1)

    def row(total: int) -> int:
        return round((high - total) * (plot.height - 1) / (high - low))

    def column(hand: int) -> int:
        return round(hand * (plot.width - 1) / hands)

    for y in range(plot.height):
        area.write(_AXIS - 1, y, ("edge", "│"))
    limit = scene.table.rules.to if scene.table else high
    for total in (min(limit, high), 0, low, high):
        area.write(0, row(total), ("quiet", f"{total:>4}"), ("edge", "┤"))
    area.write(0, plot.height, ("quiet", "Hand"))
    every = 1 + 3 * hands // plot.width
    for hand in range(hands, 0, -every):
        area.write(_AXIS + column(hand) - len(str(hand)) + 1, plot.height, ("quiet", str(hand)))

    # The player's own line goes on top, and the markers over every line.
    points = {
        seat: [(column(hand), row(total)) for hand, total in enumerate(lines[seat])]
        for seat in reversed(wording.clockwise(scene.you))
    }
    for seat, line in points.items():
        for start, end in pairwise(line):
            _draw_stretch(plot, seat, start, end)
    for seat, line in points.items():
        for x, y in line[:0:-every]:
            plot.write(x, y, (f"seat-{seat}", _STROKES[seat][-1]))
    _draw_legend(scene, area.part(area.width - legend + 1, 0), {seat: lines[seat][-1] for seat in SEATS})


def _draw_stretch(plot: Area, seat: Seat, start: tuple[int, int], end: tuple[int, int]) -> None:
    """Steps from one hand's total to the next."""
    top_left, top_right, bottom_left, bottom_right, across, down, _ = tuple(_STROKES[seat])
    (left, first), (right, last) = start, end
    ink, y = f"seat-{seat}", first
    for x in range(left + 1, right + 1):
        to = round(first + (last - first) * (x - left) / (right - left))
        for between in range(min(y, to) + 1, max(y, to)):
            plot.write(x, between, (ink, down))
        if to == y:
            plot.write(x, y, (ink, across))
        else:
            plot.write(x, y, (ink, bottom_right if to < y else top_right))
            plot.write(x, to, (ink, top_left if to < y else bottom_left))
        y = to


def _draw_legend(scene: Scene, area: Area, totals: dict[Seat, int]) -> None:
    """In the order in which the lines end, so the winner is at the foot."""
    step = 2 if area.height >= 10 else 1
    area = area.centred(area.width, 3 * step + 1)
    for index, seat in enumerate(sorted(SEATS, key=lambda seat: -totals[seat])):
        *_, across, _, marker = tuple(_STROKES[seat])
        name = clip(wording.name(scene, seat), area.width - 8)
        area.write(0, index * step, (f"seat-{seat}", f"{across * 2}{marker} "), (f"seat-{seat},quoted", name))
        area.right(index * step, ("strong", str(totals[seat])))
