"""Drawing the lobby: who sits where, how others get here, and the rules to be played."""

from functools import partial

from p2phearts.api.commands import SetRules
from p2phearts.api.events import Table
from p2phearts.api.scene import Scene
from p2phearts.engine import SEATS, Rules, Seat
from p2phearts.engine.explain import explain
from p2phearts.ui import wording
from p2phearts.ui.cells import clip

from ...canvas import Area
from ...widgets import hanging
from .. import offers
from ..state import State
from .side import draw_chat


def draw_lobby(state: State, area: Area) -> None:
    table = state.scene.table
    if table is None:
        return
    air = int(area.height >= 24)
    top = area.part(0, 0, height=3 + 3 * air).fill("felt").inset(1, air)
    for seat in SEATS:
        _draw_seat(state.scene, table, top.part(seat * top.width // 4, 0, top.width // 4 - 1, 2), seat)
    _draw_address(table, top.row(top.height - 1))
    lower = area.part(1, 3 + 4 * air)
    _draw_choices(state, table.rules, lower.row(0))
    if state.chatting:
        draw_chat(state, lower.part(0, 2))
    else:
        _draw_rules(table.rules, lower.part(0, 1))


def _draw_rules(rules: Rules, area: Area) -> None:
    rows = hanging(explain(rules), area.width)
    if len(rows) > area.height:
        # The aim is the same under any rules, so it is the first to go.
        rows = hanging(explain(rules)[1:], area.width)
    if len(rows) > area.height:
        rows[area.height - 1 :] = [[("quiet", "Help has the rest of the rules: press ?")]]
    for y, row in enumerate(rows, int(len(rows) < area.height)):
        area.write(0, y, *row)


def _draw_seat(scene: Scene, table: Table, area: Area, seat: Seat) -> None:
    sitter = wording.occupant(scene, seat)
    if sitter is None:
        area.centre(0, ("quiet", "Empty seat"))
        area.centre(1, ("quiet", f"{table.bots} bot plays"))
        return
    notes = ["you"] * (seat == scene.you)
    notes += ["dealer"] * (scene.seated is not None and seat == scene.seated.dealer)
    notes += ["away"] * (seat in scene.away)
    area.centre(0, ("accent" if seat == scene.you else "strong", clip(sitter.name, area.width)))
    area.centre(1, ("quiet", wording.role(scene, seat) or ", ".join(notes)))


def _draw_address(table: Table, area: Area) -> None:
    if table.port is None:
        return
    label = "Friends who see no table can type "
    addresses = [
        f"[{host}]:{table.port}" if ":" in host else f"{host}:{table.port}" for host in table.addresses
    ]
    while len(addresses) > 1 and len(label + " or ".join(addresses)) > area.width:
        addresses.pop()
    if addresses:
        area.centre(0, label, ("accent", " or ".join(addresses)))
    else:
        area.centre(0, f"This table is on port {table.port}.")


def _draw_choices(state: State, rules: Rules, area: Area) -> None:
    if not offers.may_set_rules(state):
        area.write(
            0, 0, ("name", "Rules    "), ("strong", f"{rules.name.capitalize()}, to {rules.to} points")
        )
        return
    groups = {
        "Rules   ": {choice.name.capitalize(): choice for choice in offers.rule_sets(state, rules)},
        "  Points ": {str(choice.to): choice for choice in offers.limits(state, rules)},
    }
    x = 0
    for title, choices in groups.items():
        x = area.write(x, 0, ("name", title))
        for label, choice in choices.items():
            span = ("selected", f"[{label}]") if choice == rules else ("button", f" {label} ")
            x = area.write(x, 0, span, click=partial(state.send, SetRules(choice))) + 1
