"""Drawing the score sheet, the end of the game, and the shooter's choice."""

from typing import get_args

from p2phearts.api.scene import Scene
from p2phearts.engine import MoonChoice, Points, Seat
from p2phearts.ui import wording
from p2phearts.ui.cells import clip, wrap

from ...canvas import Area
from ...widgets import draw_box, draw_option
from .. import offers
from ..state import State

_MARGIN = 7


def draw_sheet(state: State, area: Area) -> None:
    area.fill("felt")
    winners = wording.winners(state.scene)
    scene = state.scene if winners else state.unread_sheet or state.scene
    width = min(area.width - 2, 70)
    headlines = [("name", line) for line in wrap(_moon_news(scene), width - 4)]
    notes = []
    if winners:
        headlines[:0] = [("accent", line) for line in wrap(wording.victory(scene, winners), width - 4)]
        record = f"The record of this game is in {scene.over.record}" if scene.over else "Saving the record…"
        notes = ["", *wrap(record, width - 4)]
    headlines += [("", "")] * bool(headlines)
    trimmings = len(headlines) + len(notes) + 6
    hands = list(enumerate(scene.sheet, 1))[-max(1, area.height - trimmings) :]
    title = "Game over" if winners else f"After hand {len(scene.sheet)}"
    inside = draw_box(area.centred(width, trimmings + len(hands)), title)
    for y, line in enumerate(headlines):
        inside.centre(y, line)
    y = len(headlines)
    _draw_names(scene, inside.row(y), _MARGIN, "Hand")
    for offset, (number, points) in enumerate(hands, 2):
        ink = "strong" if number == len(scene.sheet) else "quiet"
        _draw_points(scene, inside.row(y + offset), _MARGIN, points, ink, str(number))
    for rule in (y + 1, y + len(hands) + 2):
        inside.write(0, rule, ("edge", "─" * inside.width))
    if final := scene.over or scene.scored:
        _draw_points(scene, inside.row(y + len(hands) + 3), _MARGIN, final.totals, "accent", "Total")
    for offset, note in enumerate(notes, y + len(hands) + 4):
        inside.write(0, offset, ("quiet", note))


def draw_moon(state: State, area: Area) -> None:
    area.fill("felt")
    scene = state.scene
    if scene.game is None or scene.hand is None:
        return
    inside = draw_box(area.centred(74, 12), "You shot the moon!").inset(0, 1)
    margin = 27
    _draw_names(scene, inside.row(0), margin, "Totals")
    _draw_points(scene, inside.row(1), margin, scene.game.totals, "quiet", "Before this hand")
    for y, option, choice in zip((3, 6), offers.moon(state), get_args(MoonChoice), strict=True):
        outcome = scene.game.after(scene.game.score(scene.hand, choice))
        draw_option(inside.row(y), option, selected=option.id == state.moon.selected, label_width=20)
        _draw_points(scene, inside.row(y), margin, outcome.totals, "strong")
        if outcome.winners:
            inside.write(5, y + 1, ("warning", f"Ends the game. {wording.victory(scene, outcome.winners)}"))
        else:
            inside.write(5, y + 1, ("quiet", "The game goes on."))


def _moon_news(scene: Scene) -> str:
    if scene.scored is None or (moon := scene.scored.moon) is None:
        return ""
    effect = "26 to each of the others" if moon.choice == "add" else "26 off"
    return f"{wording.name(scene, moon.seat)} shot the moon: {effect}."


def _columns(scene: Scene, area: Area, margin: int) -> dict[Seat, Area]:
    width = (area.width - margin) // 4
    seats = enumerate(wording.clockwise(scene))
    return {seat: area.part(margin + index * width, 0, width) for index, seat in seats}


def _draw_names(scene: Scene, area: Area, margin: int, label: str) -> None:
    area.write(0, 0, ("quiet", label))
    for seat, column in _columns(scene, area, margin).items():
        column.right(0, ("name", clip(wording.name(scene, seat), column.width - 1)))


def _draw_points(scene: Scene, area: Area, margin: int, points: Points, ink: str, label: str = "") -> None:
    area.write(0, 0, (ink, label))
    for seat, column in _columns(scene, area, margin).items():
        column.right(0, (ink, str(points[seat])))
