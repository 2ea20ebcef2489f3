"""Drawing what the player has opened over the table."""

from ...canvas import Area
from ...menu import Menu
from ...widgets import draw_box, draw_option
from .. import menus
from ..state import OpenSheet, Parting, State
from .sheet import draw_sheet, sheet_height

_ROOM_FOR_DETAILS = 70


def draw_open_dialog(state: State, area: Area) -> None:
    if state.panel:
        state.panel.draw(area)
        return
    area.on_click(state.close_dialog)
    if isinstance(state.dialog, Menu):
        _draw_menu(state, state.dialog, area)
    elif isinstance(state.dialog, OpenSheet):
        box = area.centred(min(area.width, 64), sheet_height(state.scene) + 2)
        draw_sheet(state, state.scene, draw_box(box, "Score sheet"))


def _draw_menu(state: State, menu: Menu, area: Area) -> None:
    options = menus.options(state)
    detailed = area.width >= _ROOM_FOR_DETAILS
    box = area.centred(_ROOM_FOR_DETAILS if detailed else 44, len(options) + 4)
    inside = draw_box(box, "Leave the game?" if isinstance(menu, Parting) else "Menu")
    inside = inside.centred(inside.width, len(options))
    for y, option in enumerate(options):
        draw_option(
            inside.row(y), option, selected=option.id == menu.selected, label_width=27 if detailed else 34
        )
