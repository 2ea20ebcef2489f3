"""The addresses that friends can type: the lobby's line, and a panel with all of them."""

from functools import partial

from p2phearts.api.events import Table
from p2phearts.client import addresses
from p2phearts.ui.cells import width, wrap

from ..canvas import Area
from ..panels import Panel
from ..widgets import draw_dialog
from .state import State

KEY = "a"
_WIDEST = 64
_MORE_ROWS = 5


class AddressesPanel(Panel):
    keys = (("Esc", "close"),)

    def __init__(self, state: State) -> None:
        self._state = state

    def press(self, key: str) -> None:
        if key in ("escape", "enter", KEY):
            self._state.close_dialog()

    def draw(self, area: Area) -> None:
        """It follows the table, so a change of network shows while it is open."""
        if (table := self._state.scene.table) is None:
            return
        why_none, wide = addresses.why_none(table), min(area.width, _WIDEST)
        rows = [] if why_none else addresses.to_type(table)
        note = why_none or (addresses.WHICH if rows[1:] else "Friends who see no table can type this.")
        size = wide, len(rows) + len(wrap(note, wide - 4)) + _MORE_ROWS - (not rows)
        box = draw_dialog(area, size, "Addresses for friends", self._state.close_dialog)
        inside = box.inset(2, 1 + (box.height == size[1]))
        column = max((len(address) for address, _ in rows), default=0) + 2
        for y, (address, label) in enumerate(rows):
            inside.write(0, y, ("accent", address.ljust(column)), ("quiet,quoted", label))
        inside.paragraph(len(rows) + bool(rows), note)


def open_addresses(state: State) -> None:
    if state.scene.table and not state.scene.solo:
        state.dialog = AddressesPanel(state)


def draw_line(state: State, table: Table, area: Area) -> None:
    """The likeliest address, with the others that friends could use if they fit, and the way to the rest."""
    if table.solo:
        return
    area.on_click(partial(open_addresses, state))
    if why_none := addresses.why_none(table):
        fits = width(why_none) <= area.width
        area.centre(0, ("warning", why_none if fits else "No network: friends cannot join."))
        return
    leads = ("Friends who see no table can type ", "Friends can type ", "")
    if state.scene.phones is not None:  # Their address is another.
        leads = ("Other computers that see no table can type ", "Other computers can type ", "")
    first, usable = addresses.to_type(table)[0][0], addresses.for_friends(table)
    wordings = [
        *((lead, " or ".join(usable), _more(len(table.addresses) - len(usable))) for lead in leads[:2]),
        *((lead, first, _more(len(table.addresses) - 1)) for lead in leads),
    ]
    lead, shown, hint = next((one for one in wordings if width("".join(one)) <= area.width), wordings[-1])
    area.centre(0, lead, ("accent", shown), ("quiet", hint))


def _more(count: int) -> str:
    return f"  ({KEY}: {count} more)" * bool(count)
