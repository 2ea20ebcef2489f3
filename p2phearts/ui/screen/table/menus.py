"""What the menu offers. No letter gives up a seat or quits: a typed card could."""

from dataclasses import replace
from functools import partial

from p2phearts.client.clock import Callback

from ..menu import Option
from . import dialogs
from .state import Parting, State


def options(state: State) -> list[Option]:
    """Choosing any of these closes the menu."""

    def close_and(action: Callback) -> None:
        state.close_dialog()
        action()

    every = [Option("stay", "", "Stay", lambda: None)]
    if not isinstance(state.dialog, Parting):
        every += [*_panels(state), *map(state.option, state.now.offered("menu"))]
    every += map(state.option, state.now.offered("exit"))
    return [replace(option, action=partial(close_and, option.action)) for option in every]


def _panels(state: State) -> list[Option]:
    panels = []
    if state.scene.sheet and state.now.stage != "sheet":
        panels.append(Option("sheet", "", "Score sheet", partial(dialogs.open_sheet, state)))
    if review := state.now.review:
        label = f"Review hand {review.game.number}"
        panels.append(Option("review", "", label, partial(dialogs.open_review, state), "Every card face up"))
    return [
        *panels,
        Option(
            "settings", "", "Settings", partial(dialogs.open_settings, state), "Pace, colours, card tracker"
        ),
        Option("help", "", "Help", partial(dialogs.open_help, state), "Keys, rules, how to play well"),
    ]
