"""Drawing what follows a hand: the shooter's choice, the score, and the end of the game."""

from functools import partial
from pathlib import PurePath
from typing import get_args

from p2phearts.api.scene import Scene
from p2phearts.client import wording
from p2phearts.engine import MoonChoice
from p2phearts.ui.cells import wrap

from ...canvas import Area
from ...widgets import draw_box, draw_option
from ..sheet import MARGIN, columns, draw_names, draw_points, draw_sheet, sheet_height
from ..state import State
from .chart import draw_chart

_ROOMY = 16


def draw_scores(state: State, area: Area) -> None:
    area.fill("felt")
    if state.scene.winners:
        _draw_result(state, area)
        return
    scene = state.now.unread or state.scene
    width = min(area.width - 2, 70)
    news = wrap(_moon_news(scene), width - 4)
    in_company = not scene.solo and state.scene.scored is not None
    air = int(area.height >= _ROOMY)
    above = len(news) + air * bool(news)
    box = area.centred(width, above + sheet_height(scene) + in_company + 2 + 2 * air)
    inside = draw_box(box, f"After hand {len(scene.sheet)}").inset(0, air)
    for y, line in enumerate(news):
        inside.centre(y, ("good", line))
    draw_sheet(state, scene, inside.part(0, above, height=inside.height - above - in_company))
    if in_company:
        _draw_readiness(state.scene, inside.row(inside.height - 1))


def _draw_readiness(scene: Scene, area: Area) -> None:
    for seat, column in columns(scene, area, MARGIN).items():
        if wording.is_free(scene, seat):
            column.right(0, ("quiet", "bot"))
        elif seat in scene.away:
            column.right(0, ("warning", "away"))
        elif scene.seated and seat == scene.seated.dealer:
            column.right(0, ("quiet", "deals"))
        else:
            column.right(0, ("good", "ready ✓") if seat in scene.gathering.ready else ("quiet", "reading"))


def _draw_result(state: State, area: Area) -> None:
    scene, air = state.scene, int(area.height >= _ROOMY)
    box = area.centred(min(area.width - 2 * air, 104), 36)
    inside = draw_box(box, "Game over")
    headlines = [("accent", line) for line in wrap(wording.victory(scene, scene.winners), inside.width)]
    if air or not state.charted:
        headlines += [("good", line) for line in wrap(_moon_news(scene), inside.width)]
    for y, line in enumerate(headlines):
        inside.centre(y, line)
    notes = _record(scene, inside.width, rows=1 + 2 * air)
    for y, note in enumerate(notes, inside.height - len(notes)):
        inside.write(0, y, ("quiet,quoted", note))
    middle = inside.part(0, len(headlines), height=inside.height - len(headlines) - len(notes)).inset(0, air)
    if state.charted:
        draw_chart(scene, middle)
    else:
        draw_sheet(state, scene, middle.centred(min(middle.width, 66), sheet_height(scene)))


def _record(scene: Scene, room: int, *, rows: int) -> list[str]:
    """Where the path is too long, the file's name will do."""
    if scene.over is None:
        return ["Saving the record…"]
    lines = wrap(f"Record: {scene.over.record}", room)
    return lines if len(lines) <= rows else [f"Record: {PurePath(scene.over.record).name}"]


def draw_moon(state: State, area: Area) -> None:
    area.fill("felt")
    scene = state.scene
    if scene.game is None or scene.hand is None:
        return
    air = int(area.height >= _ROOMY)
    inside = draw_box(area.centred(min(area.width - 2, 74), 10 + 4 * air), "You shot the moon!").inset(0, air)
    margin = 11
    draw_names(scene, inside.row(0), margin, "Totals")
    draw_points(scene, inside.row(1), margin, scene.game.totals, "quiet", "Before")
    options = map(state.option, state.now.offered("moon"))
    for index, (option, choice) in enumerate(zip(options, get_args(MoonChoice), strict=True)):
        block = inside.part(0, 2 + air + index * (3 + air), height=3)
        outcome = scene.after_moon(choice)
        draw_option(block.row(0), option, selected=option.id == state.moon.selected, label_width=20)
        draw_points(scene, block.row(1), margin, outcome.totals, "strong", "     After")
        if outcome.winners:
            block.write(5, 2, ("warning", f"Ends the game. {wording.victory(scene, outcome.winners)}"))
        else:
            block.write(5, 2, ("quiet", "The game goes on."))


def _moon_news(scene: Scene) -> str:
    return wording.moon(scene.scored.moon, partial(wording.name, scene)) if scene.scored else ""
