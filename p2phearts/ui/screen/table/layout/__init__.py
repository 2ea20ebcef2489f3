"""Drawing a table. What may be clicked is settled here too, as it is drawn."""

from typing import assert_never

from ...canvas import Area
from ...menu import Menu
from ..state import Help, State
from .dialogs import draw_help, draw_menu
from .door import draw_door
from .frame import FOOTER_HEIGHT, draw_footer, draw_header
from .hand import draw_hand, hand_height
from .lobby import draw_lobby
from .scores import draw_moon, draw_sheet
from .side import draw_side
from .trick import draw_trick


def draw(state: State, area: Area) -> None:
    stage = state.stage
    if stage == "door":
        draw_door(state, area)
        return
    body = area.part(0, 1, height=area.height - 1 - FOOTER_HEIGHT)
    side_width = area.width // 3
    main = body.part(0, 0, body.width - side_width)
    draw_header(state, area.row(0))
    match stage:
        case "lobby":
            draw_lobby(state, body)
        case "sheet":
            draw_sheet(state, main)
            draw_side(state, body.part(main.width, 0), scores=False)
        case "moon":
            draw_moon(state, body)
        case "hand":
            large = area.width >= 100 and area.height >= 30
            upper = body.height - hand_height(large=large)
            draw_trick(state, main.part(0, 0, height=upper), large=large)
            draw_side(state, body.part(main.width, 0, height=upper), scores=not state.chatting)
            draw_hand(state, body.part(0, upper), large=large)
        case _:
            assert_never(stage)
    if state.dialog is not None:
        area.on_click(None)
    draw_footer(state, area.part(0, area.height - FOOTER_HEIGHT))
    if isinstance(state.dialog, Menu):
        draw_menu(state, state.dialog, body)
    elif isinstance(state.dialog, Help):
        draw_help(state, state.dialog, body)
