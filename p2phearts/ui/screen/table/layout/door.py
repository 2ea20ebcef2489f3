"""Drawing the wait to get to a table, and the passphrase prompt."""

from functools import partial

from p2phearts.client.lobby import at_the_door
from p2phearts.client.nearby import NETWORK_ACCESS

from ...canvas import Area
from ...widgets import draw_box, draw_key_bar, draw_text_box
from ..keys import press
from ..state import State


def draw_door(state: State, area: Area) -> None:
    inside = draw_box(area.fill("felt").centred(min(area.width - 2, 76), 13), "Hearts").inset(0, 1)
    asks = state.now.wants_passphrase
    keys = [("Esc", "back" if state.now.offer("menu") else "quit")]
    y = inside.paragraph(0, at_the_door(state.now, state.way), "strong")
    inside.part(0, y + 1, height=(5 if asks else 6) - y).paragraph(
        0, state.journal.refusal or state.journal.alert, "name"
    )
    if asks:
        draw_text_box(inside.row(6), "Passphrase: ", state.passphrase)
        keys.insert(0, ("Enter", "join"))
    if state.explains_network:
        inside.paragraph(7, NETWORK_ACCESS, "accent")
    draw_key_bar(area.row(area.height - 1), keys, partial(press, state))
