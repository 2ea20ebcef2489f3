"""The way in for phones: a panel over the table, or a column beside a large lobby."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from p2phearts.api import events as ev
from p2phearts.api.openings import Rematch
from p2phearts.client import carrying
from p2phearts.client.actions import Offer
from p2phearts.client.nearby import NETWORK_ACCESS
from p2phearts.client.news import News
from p2phearts.ui.cells import wrap

from .. import qr
from ..canvas import Area, Span
from ..menu import Menu, Option, Scroll
from ..panels import Panel
from ..widgets import draw_box, draw_dialog, draw_option
from .state import State

_Block: TypeAlias = list[list[Span]]
"""Rows that belong together."""

_KEYS = {"phones renew": "r", "phones next": "n", "handover": "h"}
_TITLE = "Play from a phone"
_POINT = "Scan this with a phone, or open"
_FRAME = (4, 2)
_GAP, _LEAST_WORDS, _WORDS = 2, 33, 38
"""The columns between the code and the words beside it, and those of the words."""
_ALONE = (56, 17)
"""The words' size where no code is beside them."""
_WORDS_BELOW = 13
_ROOM_FOR_AIR = 19
_ROWS_AROUND = 3
"""The window's top and bottom lines and a knock, which a panel leaves in view."""
_LEAST_LOBBY = 72
_BESIDE_THE_CODE = 14
"""The rows that a window needs for a column, besides the code's."""


class InvitationPanel(Panel):
    def __init__(self, state: State) -> None:
        self._state = state
        self._menu = Menu()
        self._scroll = Scroll()
        self._choosing = False
        """The guests are listed, for the one whose seat is to be handed over."""
        self._handing = False

    @property
    def keys(self) -> list[tuple[str, str]]:
        if self._choosing:
            return [("↑↓", "choose"), ("Enter", "go"), ("Esc", "back")]
        if self._handover:
            return [("Esc", "back")]
        offered = {offer.word: offer.brief for offer in self._state.now.offered("invitation")}
        return [*((_KEYS[word], brief.lower()) for word, brief in offered.items()), ("Esc", "close")]

    def show_handover(self) -> None:
        self._choosing, self._handing = False, True

    def press(self, key: str) -> None:
        self._state.journal.refusal = ""
        options = self._options()
        if key in ("escape", "p") or (key == "enter" and all(self._menu.selected != o.id for o in options)):
            self._back()
        else:
            self._menu.press(key, options)

    def draw(self, area: Area) -> None:
        shown = self._handover or self._state.scene.phones
        if shown is None:
            return
        if self._state.scene.in_lobby:
            area.fill("page")  # The lobby may have a code of its own, and a camera must not find two.
        width, height = area.width - _FRAME[0], area.height - _FRAME[1]
        if size := qr.size_within(area.canvas, shown.url, width - _GAP - _LEAST_WORDS, height):
            inside = self._draw_box(area, size[0] + _GAP + _WORDS, size[1])
            qr.draw_qr(inside.part(0, 0, *size), shown.url)
            self._draw_words(inside.part(size[0] + _GAP, 0).inset(0, size[1] >= _ROOM_FOR_AIR))
        elif size := qr.size_within(area.canvas, shown.url, width, height - _WORDS_BELOW):
            inside = self._draw_box(area, _ALONE[0], size[1] + 1 + _ALONE[1])
            qr.draw_qr(inside.part((inside.width - size[0]) // 2, 0, *size), shown.url)
            self._draw_words(inside.part(0, size[1] + 1))
        else:
            wide, high = qr.least_size(area.canvas, shown.url)
            window = f"{wide + _GAP + _LEAST_WORDS + _FRAME[0]}×{high + _FRAME[1] + _ROWS_AROUND}"
            self._draw_words(self._draw_box(area, *_ALONE), f"A QR code needs a window of {window}.")

    def _draw_box(self, area: Area, width: int, height: int) -> Area:
        """The size is that of the inside, which it returns."""
        title = f"A way in to {self._handover.name}'s seat" if self._handover else _TITLE
        way_out = "Back" if self._handover or self._choosing else "Close"
        return draw_dialog(area, (width + _FRAME[0], height + _FRAME[1]), title, self._back, way_out).inset(
            2, 1
        )

    @property
    def _handover(self) -> ev.Handover | None:
        return self._state.scene.handover if self._handing else None

    def _draw_words(self, area: Area, why_no_code: str = "") -> None:
        options = self._options()
        if self._choosing:
            cost = next((offer.cost for offer in self._seats()), "No phone plays through this computer")
            blocks = [
                _said("strong", "Whose browser has lost its seat?", area),
                _said("quiet", f"{cost}.", area),
            ]
            listing = area.part(0, _draw_blocks(area.part(0, 0, height=area.height - 4), blocks) + 1)
        else:
            listing = area.part(0, area.height - len(options))
            _draw_blocks(area.part(0, 0, height=area.height - len(options)), self._blocks(area, why_no_code))
        selected = next((at for at, option in enumerate(options) if option.id == self._menu.selected), None)
        for y, at in enumerate(self._scroll.window(len(options), listing.height, selected)):
            draw_option(listing.row(y), options[at], selected=at == selected, label_width=listing.width - 6)

    def _blocks(self, area: Area, why_no_code: str) -> list[_Block]:
        state, phones, handover = self._state, self._state.scene.phones, self._handover
        if phones is None:
            return []
        lead = "On a phone, open" if why_no_code else _POINT
        way_in = _way_in(lead, phones.address, (handover or phones).code, area)
        if handover:
            warning = f"It serves once, shows {handover.name}'s cards, and shuts out the old browser."
            rest = [_said("warning,quoted", warning, area)]
        else:
            rest = [_shared_screen(phones, area), _news(state, area), _said("quiet", carrying.FRANKLY, area)]
            # The computer's own question comes about now, and no phone gets in until it is answered.
            if state.explains_network and not (why_no_code or carrying.guests(state.scene, state.manner)):
                rest.append(_said("", NETWORK_ACCESS, area))
        return [way_in, *rest, *[_said("quiet", why_no_code, area)] * bool(why_no_code)]

    def _seats(self) -> list[Offer]:
        return [offer for offer in self._state.now.offered("invitation") if offer.group]

    def _options(self) -> list[Option]:
        state = self._state
        if self._handover:
            return []
        if self._choosing:
            return [
                Option(f"seat {offer.about}", "", offer.label, partial(self._hand_over, offer))
                for offer in self._seats()
            ]
        options = [
            Option(offer.word, _KEYS[offer.word], offer.label, partial(state.take, offer))
            for offer in state.now.offered("invitation")
            if not offer.group
        ]
        choose = Option("handover", _KEYS["handover"], "Hand over a seat…", self._choose)
        return options + [choose] * bool(self._seats())

    def _choose(self) -> None:
        self._choosing, self._scroll = True, Scroll()
        self._menu.selected = next((option.id for option in self._options()), None)

    def _hand_over(self, offer: Offer) -> None:
        self._choosing = False
        self._state.take(offer)

    def _back(self) -> None:
        if self._choosing or self._handover:
            self._choosing = self._handing = False
        else:
            self._state.close_dialog()


class Usher:
    """Opens the panel when it is asked for or a small lobby needs it, and closes it for the cards."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._before = state.scene
        state.client.subscribe(self._follow)

    def _follow(self, news: Sequence[News]) -> None:
        state, before, self._before = self._state, self._before, self._state.scene
        scene, happened = state.scene, [item.what for item in news]
        is_dealt = any(isinstance(what, ev.Dealt | ev.CaughtUp | ev.Unchecked) for what in happened)
        if is_dealt and not scene.in_lobby and isinstance(state.dialog, InvitationPanel):
            state.dialog = None
        if any(isinstance(what, ev.Phones) for what in happened):
            is_first = before.phones is None and not isinstance(state.way, Rematch)
            is_due = is_first and scene.in_lobby and not column_width(state)
            if (state.inviting or is_due) and state.dialog is None and not state.chatting:
                state.dialog = InvitationPanel(state)
        if any(isinstance(what, ev.Phones | ev.Refused) for what in happened):
            state.inviting = False
        if any(isinstance(what, ev.Handover) for what in happened) and isinstance(
            state.dialog, InvitationPanel
        ):
            state.dialog.show_handover()


def column_width(state: State) -> int:
    """Zero if there is no code to show, or the window has no room for one beside the lobby."""
    phones, (width, height) = state.scene.phones, state.terminal.size
    if phones is None:
        return 0
    wide, high = qr.size(state.terminal.canvas, phones.url)
    fits = width >= _LEAST_LOBBY + wide + _FRAME[0] and height >= high + _BESIDE_THE_CODE
    return wide + _FRAME[0] if fits else 0


def draw_column(state: State, area: Area) -> None:
    phones, inside = state.scene.phones, draw_box(area, _TITLE)
    if phones is None:
        return
    if offer := state.now.offer("phones"):
        area.on_click(partial(state.take, offer))
    size = qr.size(area.canvas, phones.url)
    inside = inside.part(0, inside.height > size[1] + _WORDS_BELOW)
    qr.draw_qr(inside.part(0, 0, *size), phones.url)
    words = inside.part(0, size[1] + (inside.height > size[1] + 8))
    come = carrying.who_has_come(state.scene, state.manner)
    blocks = [
        _way_in(_POINT, phones.address, phones.code, words),
        _shared_screen(phones, words),
        _said("quiet", carrying.FRANKLY, words),
        _said("name,quoted", come, words),
    ]
    _draw_blocks(words, blocks)


def _said(ink: str, text: str, area: Area, most: int = 4) -> _Block:
    """What is left over goes on the last row, which then ends in … as it is drawn."""
    lines = wrap(text, area.width)
    return [[(ink, line)] for line in (*lines[: most - 1], " ".join(lines[most - 1 :])) if line]


def _way_in(lead: str, address: str, code: str, area: Area) -> _Block:
    return [*_said("", lead, area), [("accent", address)], ["and type the code ", ("accent", code)]]


def _shared_screen(phones: ev.Phones, area: Area) -> _Block:
    code: Span = ("accent", phones.watch_code)
    if area.height < _WORDS_BELOW:
        return [["On a television, the code is ", code]]
    return [["On a television or shared screen,"], ["the same address and ", code]]


def _news(state: State, area: Area) -> _Block:
    """The panel covers the line where trouble is shown."""
    come = _said("name,quoted", carrying.who_has_come(state.scene, state.manner), area, most=2)
    if refusal := state.journal.refusal:
        return _said("warning", refusal, area)
    if state.journal.alert and area.height > _WORDS_BELOW:
        return [*come, *_said("warning", state.journal.alert, area, most=3)]
    return come


def _draw_blocks(area: Area, blocks: list[_Block]) -> int:
    """With a line between them, as far as there is room. Returns the row after the last."""
    spare, y = area.height - sum(map(len, blocks)), 0
    for index, block in enumerate(blocks):
        y += 0 < index <= spare
        for row in block:
            area.write(0, y, *row)
            y += 1
    return min(y, area.height)
