"""Drawing the wait to get to a table, and the passphrase prompt."""

from functools import partial

from p2phearts.ui.opening import Host, Join, Resume, Solo

from ...canvas import Area
from ...widgets import NETWORK_ACCESS, draw_box, draw_entry, draw_key_bar
from ..keys import press
from ..state import State

_DOING: dict[type, str] = {
    Solo: "Setting up the table…",
    Host: "Opening your table…",
    Join: "Joining the table…",
    Resume: "Taking up your game…",
}


def draw_door(state: State, area: Area) -> None:
    inside = draw_box(area.fill("felt").centred(76, 11), "Hearts").inset(0, 1)
    keys = [("Esc", "back" if state.can_go_back else "quit")]
    if state.passphrase:
        inside.write(0, 0, ("strong", "This table has a passphrase. Its host can tell you."))
        draw_entry(inside.row(4), "Passphrase: ", state.passphrase.entry)
        keys.insert(0, ("Enter", "join"))
    else:
        inside.write(0, 0, ("strong", _DOING[type(state.opening)]))
    inside.part(0, 2, height=2 if state.passphrase else 3).paragraph(0, state.journal.alert, "name")
    if not isinstance(state.opening, Solo):
        inside.write(0, 6, ("quiet", NETWORK_ACCESS))
    draw_key_bar(area.row(area.height - 1), keys, partial(press, state))
