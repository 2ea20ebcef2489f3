"""The menu, and opening the other panels that lie over the table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from p2phearts.api.commands import SetRules
from p2phearts.client.clock import Callback
from p2phearts.client.review import Bookmark
from p2phearts.engine import Rules

from ..canvas import Area
from ..menu import Menu, Option
from ..panels import Panel
from ..panels.help import HelpPanel
from ..panels.review import ReviewPanel
from ..panels.rules import RulesPanel
from ..panels.settings import SettingsPanel
from ..widgets import draw_box, draw_option
from .sheet import open_sheet
from .state import State

_ROOM_FOR_DETAILS = 70
_KEYS = [
    ("← →", "Choose a card. On your turn they skip the dimmed ones."),
    ("Typing", "A rank and a suit choose a card too: 2c, 10h or th, jd, qs, kh, as."),
    ("Enter", "Play the chosen card, or press the lit button."),
    ("Space", "Mark a card for the pass. While others play, skip ahead."),
    ("Tab", "A hint, if the table allows them. It chooses cards and says why, but plays nothing."),
    ("Mouse", "Click a card to choose it, and a moment later again to play it. Buttons take a click."),
    ("↓", "Put the chosen card back."),
    ("+ -", "Say yes or no when someone asks to join, or a vote is called."),
    ("r", "On the score sheet: review the hand with every card face up. ! marks a costly play."),
    ("s", "While you watch: take a bot's seat."),
    ("/", "Chat. While you type, ↑ and ↓ go through what has been said."),
    ("? F1", "This help."),
    ("Esc", "The menu: the score sheet, the last hand, settings, and the ways out."),
    ("Ctrl-C", "Stay, save and quit, or leave your seat to a bot."),
]


class MenuPanel(Panel):
    """No letter gives up a seat or quits: a typed card could."""

    keys = (("Ctrl-C", "quit"), ("↑↓", "choose"), ("Enter", "go"), ("Esc", "stay"))

    def __init__(self, state: State, *, parting: bool) -> None:
        """The menu for `parting` has only the ways out."""
        self._state = state
        self._parting = parting
        self._menu = Menu("stay")

    def press(self, key: str) -> None:
        if key == "escape":
            self._state.close_dialog()
        else:
            self._menu.press(key, self._options())

    def draw(self, area: Area) -> None:
        area.on_click(self._state.close_dialog)
        options, detailed = self._options(), area.width >= _ROOM_FOR_DETAILS
        box = area.centred(_ROOM_FOR_DETAILS if detailed else 44, len(options) + 4)
        inside = draw_box(box, "Leave the game?" if self._parting else "Menu").inset(
            0, box.height > len(options) + 3
        )
        for y, option in enumerate(options):
            selected = option.id == self._menu.selected
            draw_option(inside.row(y), option, selected=selected, label_width=27 if detailed else 34)

    def _options(self) -> list[Option]:
        state = self._state
        every = [Option("stay", "", "Stay", lambda: None)]
        if not self._parting:
            every += [*_panels(state), *map(state.option, state.now.offered("menu"))]
        every += map(state.option, state.now.offered("exit"))
        return [replace(option, action=partial(self._close_and, option.action)) for option in every]

    def _close_and(self, action: Callback) -> None:
        self._state.close_dialog()
        action()


def _panels(state: State) -> Iterator[Option]:
    if state.scene.sheet and state.now.stage != "sheet":
        yield Option("sheet", "", "Score sheet", partial(open_sheet, state))
    if review := state.now.review:
        label = f"Review hand {review.game.number}"
        yield Option("review", "", label, partial(open_review, state), "Every card face up")
    yield Option("settings", "", "Settings", partial(_open_settings, state), "Pace, colours, card tracker")
    yield Option("help", "", "Help", partial(open_help, state), "Keys, rules, how to play well")


def open_help(state: State) -> None:
    if table := state.scene.table:
        state.dialog = HelpPanel(table.rules, _KEYS, state.close_dialog)


def _open_settings(state: State) -> None:
    state.dialog = SettingsPanel(state.preferences, state.close_dialog)


def open_review(state: State) -> None:
    """It stays with its hand whatever is dealt meanwhile, and passes that are opened late reach it."""
    review, seat, client = state.now.review, state.now.reviewed_seat, state.client
    if review:
        place = Bookmark([review], None if seat is None else review.names[seat])
        state.dialog = ReviewPanel(
            place, client.critic, client.errands, state.close_dialog, lambda: state.now.review
        )


def open_house_rules(state: State) -> None:
    def accept(rules: Rules) -> None:
        state.close_dialog()
        state.focus = None
        state.act(SetRules(rules))

    if table := state.scene.table:
        state.dialog = RulesPanel(table.rules, accept, state.close_dialog)
