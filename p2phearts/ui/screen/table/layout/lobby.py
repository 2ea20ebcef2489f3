"""Drawing the lobby: who sits where, how others get here, and the game to be played."""

from functools import partial

from p2phearts.api.commands import Command
from p2phearts.api.events import Table
from p2phearts.api.scene import Scene
from p2phearts.client import company, wording
from p2phearts.client.felt import SUIT_ORDER
from p2phearts.client.lobby import LENGTHS, questions
from p2phearts.engine import Card, Rules, Seat
from p2phearts.engine.explain import explain, gist, name_rules
from p2phearts.ui.cells import clip, width

from ...canvas import Area, Span
from ...cards import GRAND, LARGE, MEDIUM, draw_fan
from ...widgets import button, draw_box, hanging
from .. import addresses, dialogs, invitation, lobby
from ..state import State
from .seats import roles
from .side import draw_chat

_ACES = [Card.parse(f"A{suit.symbol}") for suit in SUIT_ORDER]
_ROOM_FOR_PLATES = (76, 17)
_ROOM_FOR_CHAT = 104
_FORM_WIDTH = 46
_BESIDE_HINTS = 22
"""Where House rules goes on the form's last line, if there is no line for it."""


def draw_lobby(state: State, area: Area, side: int) -> bool:
    """Returns whether there was room for the chat."""
    table = state.scene.table
    if table is None:
        return False
    if column := invitation.column_width(state):
        invitation.draw_column(state, area.part(area.width - column, 0))
        area = area.part(0, 0, area.width - column)
        side = min(side, area.width - _ROOM_FOR_PLATES[0]) * (area.width >= _ROOM_FOR_CHAT)
    lower = 4 if area.height < 16 else 8 if area.height < 30 else 12 if area.height < 40 else 16
    side = 0 if state.scene.solo else side
    felt = area.part(0, 0, area.width - side, area.height - lower).fill("felt")
    watchers = wording.watchers(state.scene)
    has_address, lists_watchers = not table.solo, bool(watchers) and felt.height > 7
    _draw_seats(state, table, felt.part(0, 0, height=felt.height - has_address - lists_watchers))
    if has_address and lists_watchers:
        waiting = "" if side else company.line(state.scene, state.manner)
        said = (
            [("name,quoted", waiting)]
            if waiting
            else [("quiet", "Watching: "), ("quoted", wording.listed(watchers))]
        )
        felt.inset(1).centre(felt.height - 2, *said)
    addresses.draw_line(state, table, felt.row(felt.height - 1).inset(1))
    if side:
        draw_chat(state, area.part(felt.width, 0, height=felt.height))
    _draw_terms(state, table, area.part(0, felt.height).inset(1))
    return bool(side)


def _draw_seats(state: State, table: Table, area: Area) -> None:
    """The seats keep their places here, whoever looks, so that a move shows as one."""
    if area.width >= _ROOM_FOR_PLATES[0] and area.height >= _ROOM_FOR_PLATES[1]:
        _draw_large_table(state, table, area)
        return
    height = max(2, min(area.height - 4 - 2 * (area.height > 12), 11))
    across = min(max(area.width // 4, 12), 3 * height + 6)
    ring = area.centred(min(area.width, across + 52), height + 4)
    x = (ring.width - across) // 2
    top = ring.part(x, 2, across, height).frame("quiet")
    if height > 2:
        top.centre((height - 1) // 2, ("quiet", "♣ ♦ ♠ ♥"))
    level, middle_x = 2 + (height - 2) // 2, (ring.width - 26) // 2
    places = (
        ring.part(middle_x, height + 2, 26, 2),
        ring.part(0, level, x - 1, 2),
        ring.part(middle_x, 0, 26, 2),
        ring.part(x + across + 1, level, x - 1, 2),
    )
    for seat, place in enumerate(places):
        _draw_seat(state, table, place, seat)


def _draw_large_table(state: State, table: Table, area: Area) -> None:
    """Each seat has a plate, and the aces lie in the middle."""
    wide, high = min(area.width // 4, 28), 6 if area.height >= 26 else 4
    ring = area.centred(min(area.width - 2, 124), min(area.height, 27))
    top = ring.inset(wide + 1, high).frame("quiet")
    for size in (GRAND, LARGE, MEDIUM):
        if 4 * size[0] + 4 <= top.width and size[1] + 2 <= top.height:
            draw_fan(top, _ACES, size, centred=True)
            break
    right, foot = ring.width - wide, ring.height - high
    for seat, corner in enumerate(((right // 2, foot), (0, foot // 2), (right // 2, 0), (right, foot // 2))):
        plate = ring.part(*corner, wide, high)
        if wording.occupant(state.scene, seat):
            plate.fill("panel").frame("accent" if seat == state.scene.you else "quiet")
        else:
            plate.frame("quiet", "╭╮╰╯┄┆")
        plate.on_click(partial(lobby.choose_seat, state, seat))
        _draw_seat(state, table, plate.centred(wide - 2, 2), seat)


def _draw_seat(state: State, table: Table, area: Area, seat: Seat) -> None:
    scene = state.scene
    sitter = wording.occupant(scene, seat)
    ink = "quiet" if sitter is None else "accent" if seat == scene.you else "strong"
    is_kept = wording.is_kept(scene, seat)
    name = clip(sitter.name if sitter else "The first phone" if is_kept else "Empty seat", area.width - 2)
    if state.focus == f"seat {seat}":
        area.centre(0, ("selected,quoted", f"[{name}]"))
    else:
        area.centre(0, (f"{ink},quoted", name))
    area.on_click(partial(lobby.choose_seat, state, seat))
    if state.lifted == seat:
        area.centre(1, ("accent", "swaps with…"))
    elif is_kept:
        area.centre(1, ("quiet", "will deal"))
    elif not wording.is_free(state.scene, seat):
        area.centre(1, _notes(scene, seat, area.width))
    elif lobby.is_dealer(state):
        label = f"{table.levels[seat]} bot".center(10)
        x = area.write(
            (area.width - 14) // 2,
            1,
            ("accent", "◀ "),
            click=partial(lobby.change_level, state, table, seat, -1),
        )
        area.write(x, 1, label, ("accent", " ▶"), click=partial(lobby.change_level, state, table, seat, 1))
    else:
        area.centre(1, ("quiet", f"{table.levels[seat]} bot"))


def _notes(scene: Scene, seat: Seat, room: int) -> Span:
    """What there is to say of a person, as fully as fits."""
    is_dealer = scene.seated is not None and seat == scene.seated.dealer
    absence = "away" if seat in scene.away else "asleep" * wording.is_asleep(scene, seat)
    notes, kinds = ("you" * (seat == scene.you), "dealer" * is_dealer, absence), roles(scene, seat)
    options = [
        *((*notes, role) for role in kinds[:-1]),
        *((absence, role) for role in kinds[:-1] if absence),
        notes,
    ]
    wordings = [", ".join(filter(None, option)) or kinds[-1] for option in options]
    ink = "warning" if absence else "quiet"
    return ink, next((text for text in wordings if width(text) <= room), wordings[-1])


def _draw_terms(state: State, table: Table, area: Area) -> None:
    rules, dealer = table.rules, lobby.is_dealer(state)
    title = name_rules(rules.name, rules.to)
    if area.height <= 4:
        if dealer:
            _draw_form(state, table, area)
        else:
            area.write(0, 0, ("strong", title), ("quiet", "  (? for all of them)"))
            passing, points, moon, first_trick, _ = gist(rules)
            for y, line in enumerate((passing, f"{points} · {moon}", first_trick), 1):
                area.write(0, y, line)
        return
    if dealer:
        beside = area.width >= _FORM_WIDTH + 24
        box = area.part(0, 0, _FORM_WIDTH + (area.width > 100) * 6 if beside else None)
        _draw_form(state, table, draw_box(box, "How shall we play?").part(0, 1))
        if not beside:
            return
        area = area.part(box.width, 0)
    _draw_rules(rules, draw_box(area, title))


def _draw_rules(rules: Rules, area: Area) -> None:
    rows = hanging(explain(rules), area.width)
    if len(rows) <= area.height:
        for y, row in enumerate(rows, int(len(rows) < area.height)):
            area.write(0, y, *row)
        return
    y = 0
    for line in gist(rules):
        y = area.paragraph(y, line)
    area.write(0, y, ("quiet", "Press ? for all the rules."))


def _draw_form(state: State, table: Table, area: Area) -> None:
    def answer(command: Command) -> None:
        state.focus = None
        state.act(command)

    form = questions(state.now, table)
    step = 2 if area.height > 2 * len(form) else 1
    for index, question in enumerate(form):
        row, focused = area.row(index * step), state.focus == question.title
        x = row.write(
            0,
            0,
            ("accent", "▶" if focused else " "),
            ("accent" if focused else "name", f"{question.title:7}"),
        )
        gap = x + sum(len(label) + 3 for label in question.answers) <= row.width
        for label, command in question.answers.items():
            given = ("selected" if focused else "button,strong", f"[{label}]")
            span = given if label == question.given else ("quiet", f" {label} ")
            x = row.write(x, 0, span, click=partial(answer, command)) + gap
        length = LENGTHS.get(table.rules.to, "")
        if question.title == "Points" and x + 1 + width(length) <= row.width:
            row.write(x + 1, 0, ("quiet", length))
    row, focused = area.row(len(form) * step), state.focus == "house"
    if not row.height:
        row = area.row(area.height - 1).part(_BESIDE_HINTS, 0)
    row.write(0, 0, ("accent", "▶" * focused))
    house = button("House rules…", selected=focused)
    row.write(8 if row.width == area.width else 2, 0, house, click=partial(dialogs.open_house_rules, state))
