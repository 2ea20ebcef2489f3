"""Drawing the start screen."""

from collections.abc import Sequence
from functools import partial

from ..canvas import Area
from ..menu import Option
from ..widgets import NETWORK_ACCESS, draw_entry, draw_key_bar, draw_option
from .keys import press
from .state import State

_LABEL_WIDTH = 20
_TITLE = (
    "╻ ╻ ┏━╸ ┏━┓ ┏━┓ ╺┳╸ ┏━┓",
    "┣━┫ ┣╸  ┣━┫ ┣┳┛  ┃  ┗━┓",
    "╹ ╹ ┗━╸ ╹ ╹ ╹┗╸  ╹  ┗━┛",
)
_WHY_NO_TABLES = (
    "No table yet. If someone is hosting one, check that you are both on the same Wi-Fi, "
    "and not a guest network or a VPN; a firewall can also hide it. Their screen shows an "
    "address that you can type, and `p2phearts doctor` looks for the cause."
)


def draw(state: State, area: Area) -> None:
    area = area.centred(100, 28)
    _draw_title(area.part(0, 0, height=5))
    body = area.part(0, 6, height=area.height - 7).inset(1)
    y = 0
    if state.resume:
        y = _draw_options(state, body, state.resume) + 1
    body.write(0, y, ("name", "Tables nearby"))
    others_at = body.height - len(state.others) - 4
    _draw_tables(state, body.part(0, y + 1, height=others_at - y - 2))
    _draw_options(state, body.part(0, others_at), state.others)
    notes = body.part(0, body.height - 3)
    if state.address is not None:
        draw_entry(notes, "Address, as the host's screen shows it: ", state.address)
        keys = [("Enter", "join"), ("Esc", "back")]
    else:
        notes.part(0, 0, height=2).paragraph(0, state.problem, "warning")
        keys = [("↑↓", "choose"), ("Enter", "go"), ("or", "press the letter or number")]
    notes.write(0, 2, ("quiet", NETWORK_ACCESS))
    draw_key_bar(area.row(area.height - 1), keys, partial(press, state))


def _draw_title(area: Area) -> None:
    area.fill("felt")
    for y, line in enumerate(_TITLE, 1):
        area.centre(y, ("strong", line))
    area.centre(2, ("accent", "♣  ♦    "), ("strong", _TITLE[1]), ("accent", "    ♠  ♥"))


def _draw_tables(state: State, area: Area) -> None:
    tables = state.tables
    if not tables:
        search = _WHY_NO_TABLES if state.searched_long else "Looking…"
        area.part(5, 0).paragraph(0, state.search_problem or search, "quiet")
        return
    if len(tables) > area.height:
        room = area.height - 1
        selected = next((at for at, table in enumerate(tables) if table.id == state.menu.selected), 0)
        first = max(0, selected - room + 1)
        area.write(5, room, ("quiet", f"and {len(tables) - room} more: use ↑ and ↓"))
        tables = tables[first : first + room]
    _draw_options(state, area, tables)


def _draw_options(state: State, area: Area, options: Sequence[Option]) -> int:
    label_width = _LABEL_WIDTH + (area.width - 78) // 2
    for y, option in enumerate(options):
        draw_option(area.row(y), option, selected=option.id == state.menu.selected, label_width=label_width)
    return len(options)
