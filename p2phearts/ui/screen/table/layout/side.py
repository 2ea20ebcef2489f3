"""Drawing the panel beside the table: the running score, the last trick and the chat."""

from functools import partial
from itertools import islice

from p2phearts.ui import wording
from p2phearts.ui.cells import clip, wrap

from ...canvas import Area, Span
from ...cards import draw_chip
from ..journal import Journal, Line
from ..keys import press
from ..state import State


def draw_side(state: State, area: Area, *, scores: bool) -> None:
    area = area.fill("panel").inset(1)
    if scores:
        gap = area.height > 16
        _draw_score(state, area.part(0, 0, height=5))
        _draw_last_trick(state, area.part(0, 5 + gap, height=2))
        area = area.part(0, 7 + 2 * gap)
    draw_chat(state, area)


def draw_chat(state: State, area: Area) -> None:
    _draw_heading(area, "Chat")
    draw_log(state.journal, area.part(0, 1))
    if not state.journal.log:
        area.write(0, 1, ("quiet", "Press / to talk."))
    if not state.chatting:
        area.on_click(partial(press, state, "/"))


def draw_log(journal: Journal, area: Area) -> None:
    newest_first = (row for line in reversed(journal.log) for row in reversed(_rows(line, area.width)))
    rows = list(islice(newest_first, journal.scrolled + area.height))
    # Only here is it known how far back there is to go.
    journal.scrolled = max(0, len(rows) - area.height)
    for y, row in enumerate(reversed(rows[journal.scrolled :])):
        area.write(0, y, *row)


def _rows(line: Line, width: int) -> list[list[Span]]:
    """Only a line's first row starts at the margin, so that nobody's words can pass for another line."""
    if line.speaker is None:
        rows = enumerate(wrap(line.text, width - 2))
        return [[("quiet", ("  " if index else "· ") + row)] for index, row in rows]
    speaker = f"{clip(line.speaker, width // 2)}:"
    first, *rest = wrap(f"{speaker} {line.text}", width - 2)
    indented: list[list[Span]] = [[f"  {row}"] for row in rest]
    return [[("name", first[: len(speaker)]), first[len(speaker) :]], *indented]


def _draw_heading(area: Area, title: str) -> None:
    area.write(0, 0, ("edge", "─" * area.width))
    area.write(0, 0, ("quiet", f"{title} "))


def _draw_score(state: State, area: Area) -> None:
    scene = state.scene
    _draw_heading(area, "Score")
    area.right(0, ("quiet", " hand game"))
    for y, seat in enumerate(wording.clockwise(scene), 1):
        points = scene.hand.points[seat] if scene.hand else 0
        total = scene.game.totals[seat] if scene.game else sum(row[seat] for row in scene.sheet)
        ink = "strong" if seat == scene.you else ""
        area.write(0, y, (ink, clip(wording.name(scene, seat), area.width - 10)))
        area.right(y, ("accent" if points else "quiet", f"{points:4}"), (ink, f"{total:5}"))


def _draw_last_trick(state: State, area: Area) -> None:
    scene = state.scene
    tricks = scene.hand.tricks if scene.hand else ()
    swept = tricks[:-1] if state.finished_trick else tricks
    if not swept:
        _draw_heading(area, "Last trick")
        return
    trick = swept[-1]
    _draw_heading(area, f"Last trick: {wording.name(scene, trick.winner, 'you')}")
    for index, card in enumerate(trick.cards):
        draw_chip(area.part(6 * index, 1, 5), card, "chosen" if card == trick.best else "plain")
