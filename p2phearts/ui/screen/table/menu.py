"""The menu over the table, and the list of people that one of its lines may open."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from p2phearts.client.clock import Callback
from p2phearts.ui.cells import width, wrap

from ..canvas import Area
from ..menu import Menu, Option, Scroll
from ..panels import Panel
from ..widgets import draw_box, draw_option, draw_scroll_bar
from . import dialogs
from .addresses import open_addresses
from .sheet import open_sheet
from .state import State

_WIDEST = 76
_MARGIN = 7
"""What a line has besides its label and its detail."""
_LEAPS = {"page up": -3, "page down": 3, "home": -100, "end": 100}


class MenuPanel(Panel):
    """No letter gives up a seat or quits: a typed card could."""

    keys = (("Ctrl-C", "quit"), ("↑↓", "choose"), ("Enter", "go"), ("Esc", "stay"))

    def __init__(self, state: State, *, parting: bool) -> None:
        """The menu for `parting` has only the ways out."""
        self._state = state
        self._parting = parting
        self._group = ""
        """The label of the list of people that is open."""
        self._menu = Menu("stay")
        self._scroll = Scroll()

    def press(self, key: str) -> None:
        options = self._options()
        if key == "escape":
            options[0].action()
        elif key in _LEAPS:
            self._menu.leap(_LEAPS[key], options)
        else:
            self._menu.press(key, options)

    def draw(self, area: Area) -> None:
        """A detail that has no room beside its label goes under it."""
        area.on_click(self._state.close_dialog)
        options, wide = self._options(terse=area.width < _WIDEST), min(area.width, _WIDEST)
        room = wide - 4 - _MARGIN
        label_width = min(max(width(option.label) for option in options), room)
        rows: list[tuple[Option, str]] = []
        for option in options:
            below = wrap(option.detail, room) if label_width + width(option.detail) > room else []
            rows += [(replace(option, detail="") if below else option, line) for line in ("", *below)]
        box = area.centred(wide, len(rows) + 4)
        title = "Leave the game?" if self._parting else self._group or "Menu"
        inside = draw_box(box, title).inset(0, box.height > len(rows) + 3)
        shown = self._scroll.window(len(rows), inside.height)
        for index in reversed(
            [at for at, (option, _) in enumerate(rows) if option.id == self._menu.selected]
        ):
            shown = self._scroll.window(len(rows), inside.height, index)
        for y, (option, line) in enumerate(rows[shown.start : shown.stop]):
            if line:
                inside.write(_MARGIN, y, ("quiet", line), click=option.action)
            else:
                selected = option.id == self._menu.selected
                draw_option(inside.row(y), option, selected=selected, label_width=label_width)
        draw_scroll_bar(box.inset(1, 1).part(box.width - 3, 0), shown, len(rows), self.press)

    def _options(self, *, terse: bool = False) -> list[Option]:
        """The first is the way back."""
        state = self._state
        if self._group:
            people = (state.option(offer) for offer in state.now.offers if offer.group == self._group)
            return [Option("back", "", "Back", partial(self._open, "")), *map(self._closing, people)]
        options = [Option("stay", "", "Stay", state.close_dialog)]
        if not self._parting:
            options += (self._closing(replace(each, detail="") if terse else each) for each in _panels(state))
            options += self._offers()
        return [*options, *(self._closing(state.option(offer)) for offer in state.now.offered("exit"))]

    def _offers(self) -> Iterator[Option]:
        groups = set()
        for offer in self._state.now.offered("menu"):
            if not offer.group:
                yield self._closing(self._state.option(offer))
            elif offer.group not in groups:
                groups.add(offer.group)
                yield Option(offer.group, "", f"{offer.group}…", partial(self._open, offer.group))

    def _open(self, group: str) -> None:
        self._menu.selected, self._group, self._scroll = self._group or "back", group, Scroll()

    def _closing(self, option: Option) -> Option:
        return replace(option, action=partial(self._close_and, option.action))

    def _close_and(self, action: Callback) -> None:
        self._state.close_dialog()
        action()


def _panels(state: State) -> Iterator[Option]:
    if state.scene.sheet and state.now.stage != "sheet":
        yield Option("sheet", "", "Score sheet", partial(open_sheet, state))
    if review := state.now.review:
        label = f"Review hand {review.game.number}"
        yield Option("review", "", label, partial(dialogs.open_review, state), "Every card face up")
    if state.scene.table and not state.scene.solo and state.scene.table.port:
        show = partial(open_addresses, state)
        yield Option("addresses", "", "Addresses", show, "For a friend who sees no table")
    settings = partial(dialogs.open_settings, state)
    yield Option("settings", "", "Settings", settings, "Pace, colours, card tracker")
    yield Option("help", "", "Help", partial(dialogs.open_help, state), "Keys, rules, how to play well")
