"""Drawing the wait to get to a table, and the passphrase prompt."""

from functools import partial

from p2phearts.api.openings import Host, Join, Rematch, Resume, Solo

from ...canvas import Area
from ...widgets import NETWORK_ACCESS, draw_box, draw_key_bar, draw_text_box
from ..keys import press
from ..state import State

_DOING: dict[type, str] = {
    Solo: "Setting up the table…",
    Host: "Opening your table…",
    Join: "Joining the table…",
    Resume: "Taking up your game…",
    Rematch: "Gathering for the rematch…",
}


def draw_door(state: State, area: Area) -> None:
    inside = draw_box(area.fill("felt").centred(min(area.width - 2, 76), 13), "Hearts").inset(0, 1)
    asks = state.now.wants_passphrase
    keys = [("Esc", "back" if state.now.offer("menu") else "quit")]
    doing = "This table has a passphrase. Its host can tell you." if asks else ""
    if state.scene.checking is not None:
        doing = f"Checking the game so far: {state.scene.checking}%"
    y = inside.paragraph(0, doing or _DOING[type(state.way)], "strong")
    inside.part(0, y + 1, height=(5 if asks else 6) - y).paragraph(
        0, state.journal.refusal or state.journal.alert, "name"
    )
    if asks:
        draw_text_box(inside.row(6), "Passphrase: ", state.passphrase)
        keys.insert(0, ("Enter", "join"))
    if state.explains_network:
        inside.paragraph(7, NETWORK_ACCESS, "accent")
    draw_key_bar(area.row(area.height - 1), keys, partial(press, state))
