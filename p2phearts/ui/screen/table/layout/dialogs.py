"""Drawing what the player opens over the table: the menu, and help."""

from functools import partial

from p2phearts.engine.explain import explain

from ...canvas import Area
from ...menu import Menu
from ...widgets import draw_box, draw_option, hanging
from .. import offers
from ..keys import press
from ..state import Help, State

_KEYS = [
    ("← →", "Choose a card. On your turn they skip the dimmed ones."),
    ("Typing", "A rank and a suit choose a card too: 2c, 10h or th, jd, qs, kh, as."),
    ("Enter", "Play the chosen card, or press the lit button."),
    ("Space", "Mark a card for the pass. While others play, skip ahead."),
    ("Mouse", "Click a card to choose it, and a moment later again to play it."),
    ("↓", "Put the chosen card back."),
    ("+ -", "Say yes or no when someone asks to join, or a vote is called."),
    ("/", "Chat. While you type, ↑ and ↓ go through what has been said."),
    ("? F1", "This help."),
    ("Esc", "The menu: save and quit, or leave. Ctrl-C opens it too."),
]


def draw_menu(state: State, menu: Menu, area: Area) -> None:
    options = offers.menu(state)
    inside = draw_box(area.centred(70, len(options) + 4), "Menu").inset(0, 1)
    for y, option in enumerate(options):
        draw_option(inside.row(y), option, selected=option.id == menu.selected, label_width=27)


def draw_help(state: State, page: Help, area: Area) -> None:
    box = area.centred(90, 22)
    inside = draw_box(box, "Help")
    x = 10
    for topic in ("Keys", "Rules"):
        if topic == page.topic:
            x = box.write(x, 0, ("selected", f"[{topic}]")) + 1
        else:
            x = box.write(x, 0, ("button", f" {topic} "), click=partial(press, state, "right")) + 1
    table = state.scene.table
    rows = hanging(explain(table.rules) if table and page.topic == "Rules" else _KEYS, inside.width)
    if len(rows) < inside.height:
        inside = inside.part(0, 1)
    # Only here is it known how far down there is to go.
    page.scrolled = min(page.scrolled, max(0, len(rows) - inside.height))
    for y, row in enumerate(rows[page.scrolled :]):
        inside.write(0, y, *row)
    if page.scrolled + inside.height < len(rows):
        box.inset(2).right(box.height - 1, ("accent", " ↓ more "))
