"""What the menu offers. No letter gives up a seat or quits: a typed card could."""

from dataclasses import replace
from functools import partial

from p2phearts.api import commands
from p2phearts.client import wording
from p2phearts.client.clock import Action

from ..menu import Option
from . import dialogs, offers
from .state import Parting, State


def options(state: State) -> list[Option]:
    """Choosing any of these closes the menu."""

    def close_and(action: Action) -> None:
        state.close_dialog()
        action()

    middle = [] if isinstance(state.dialog, Parting) else [*_panels(state), *_seats(state)]
    every = [Option("stay", "", "Stay", lambda: None), *middle, *_ways_out(state)]
    return [replace(option, action=partial(close_and, option.action)) for option in every]


def _panels(state: State) -> list[Option]:
    panels = []
    if state.scene.sheet and state.stage != "sheet":
        panels.append(Option("sheet", "", "Score sheet", partial(dialogs.open_sheet, state)))
    if state.reviews:
        label = f"Review hand {max(state.reviews)}"
        panels.append(Option("review", "", label, partial(dialogs.open_review, state), "Every card face up"))
    return [
        *panels,
        Option(
            "settings", "", "Settings", partial(dialogs.open_settings, state), "Pace, colours, card tracker"
        ),
        Option("help", "", "Help", partial(dialogs.open_help, state), "Keys, rules, how to play well"),
    ]


def _seats(state: State) -> list[Option]:
    scene = state.scene
    if wording.is_solo(scene) or wording.winners(scene):
        return []
    choices = []
    if scene.you is not None:
        stand = partial(state.send, commands.Stand())
        choices.append(Option("stand", "", "Stand up and watch", stand, "A bot takes your seat"))
    elif sit := offers.take_a_seat(state):
        choices.append(sit)
    for ask in scene.asks:
        if ask.what == "replace" and ask.seat is not None:
            label = f"Let a bot play for {wording.name(scene, ask.seat)}"
            vote = partial(state.send, commands.Replace(ask.seat))
            choices.append(Option(f"replace {ask.seat}", "", label, vote, "Your vote; the hand may be void"))
    if state.may_rejoin:
        rejoin = partial(state.send, commands.Rejoin())
        choices.append(Option("rejoin", "", "Rejoin the others", rejoin, "Gives up this game for theirs"))
    return choices


def _ways_out(state: State) -> list[Option]:
    scene = state.scene
    if wording.winners(scene):
        return [Option("quit", "", "Quit", state.quit)]
    if state.stage == "lobby":
        leave = state.go_back if wording.is_solo(scene) else state.leave
        return [Option("leave", "", "Leave the table", leave), Option("quit", "", "Quit", state.quit)]
    if scene.you is None:
        label, detail = "Leave the table", ""
    elif wording.is_solo(scene):
        label, detail = "Give up this game", "It cannot be taken up again"
    else:
        label, detail = "Leave your seat to a bot", "The others play on without you"
    return [
        Option("quit", "", "Save and quit", state.quit, "You can come back to this game"),
        Option("leave", "", label, state.leave, detail),
    ]
