"""What the player may choose from, besides cards: requests, the moon, and the buttons."""

from dataclasses import dataclass
from functools import partial
from typing import get_args

from p2phearts.api import commands
from p2phearts.api.events import Ask
from p2phearts.client import wording
from p2phearts.engine import MoonChoice
from p2phearts.ui.cells import clip

from ..menu import Option
from . import dialogs, handling
from .picker import PASSED
from .state import State


@dataclass(frozen=True, slots=True)
class Request:
    """A knock or a vote. It waits beside the game, with keys of its own. Details are short labels."""

    text: str
    yes: Option
    no: Option


def requests(state: State) -> list[Request]:
    open_asks = (ask for ask in state.scene.asks if ask not in state.put_off)
    return [request for ask in open_asks if (request := _request(state, ask))]


def _request(state: State, ask: Ask) -> Request | None:
    if ask.what == "admit" and ask.name is not None:
        return Request(
            f"{ask.name} asks to join.",
            Option("admit", "+", "Let in", partial(state.send, commands.Admit(ask.name)), "Yes"),
            Option("deny", "-", "Turn away", partial(state.send, commands.Deny(ask.name)), "No"),
        )
    if ask.what == "replace" and ask.seat is not None:
        trouble = "is away" if ask.seat in state.scene.away else "is taking a while"
        return Request(
            f"{wording.name(state.scene, ask.seat)} {trouble}.",
            Option("replace", "+", "Let a bot play", partial(state.send, commands.Replace(ask.seat)), "Bot"),
            Option("wait", "-", "Keep waiting", partial(_keep_waiting, state, ask, ask.seat), "Wait"),
        )
    return None


def _keep_waiting(state: State, ask: Ask, seat: int) -> None:
    state.put_off.add(ask)
    state.send(commands.Wait(seat))


def take_a_seat(state: State) -> Option | None:
    scene = state.scene
    if scene.you is not None or wording.winners(scene) or not wording.has_free_seat(scene):
        return None
    return Option("sit", "s", "Take a seat", partial(state.send, commands.Sit()), "In place of a bot")


def buttons(state: State) -> list[Option]:
    """Those on the prompt line, the main one first."""
    if state.leaving:
        return []
    if wording.winners(state.scene):
        return _after_the_game(state)
    sit = take_a_seat(state)
    own = _in_hand(state) if state.stage == "hand" else _between_hands(state)
    return [*own, sit] if sit else own


def lit(state: State) -> Option | None:
    """The button that Enter presses."""
    options = buttons(state)
    if state.stage == "hand":
        ready = len(state.picker.marked) == PASSED and state.picker.selected is None
        main = options[0] if options else None
        return None if main is None or main.id == "sit" or (main.id == "pass" and not ready) else main
    if state.focus is not None:
        return next((option for option in options if option.id == state.focus), None)
    return next((option for option in options[:1] if option.id not in ("review", "sit")), None)


def _in_hand(state: State) -> list[Option]:
    scene, card = state.scene, state.picker.selected
    if scene.asked("pass"):
        label = f"Pass to {clip(wording.pass_target(scene), 14)}"
        return [Option("pass", "", label, partial(handling.confirm_pass, state))]
    if state.pacer.behind:
        return [Option("skip", "", "Next trick" if state.pacer.held else "Skip", state.pacer.skip)]
    if (turn := scene.asked("play")) and card is not None and card in (turn.legal or ()):
        return [Option("play", "", f"Play {wording.short(card)}", partial(handling.play, state))]
    return [Option("deal", "", "Deal", state.deal)] if scene.asked("deal") else []


def _between_hands(state: State) -> list[Option]:
    scene, options = state.scene, []
    if scene.asked("deal"):
        options.append(Option("deal", "", "Deal", state.deal))
    elif state.unread_sheet:
        label = "Ready" if scene.scored and scene.you is not None else "Continue"
        options.append(Option("ready", "", label, state.put_sheet_away))
    return options + _review(state) if state.stage == "sheet" else options


def _after_the_game(state: State) -> list[Option]:
    def turn_over() -> None:
        state.charted = not state.charted

    over = state.scene.over
    again = over is None or over.rematch is not None or wording.is_solo(state.scene)
    rematch = [Option("rematch", "", "Rematch", state.rematch)] if again else []
    return [
        *rematch,
        Option("finish", "", "Back to start" if state.can_go_back else "Quit", state.finish),
        Option("turn", "", "Sheet" if state.charted else "Chart", turn_over),
        *_review(state),
    ]


def _review(state: State) -> list[Option]:
    return [Option("review", "r", "Review", partial(dialogs.open_review, state))] if state.reviews else []


def moon(state: State) -> list[Option]:
    labels = {"add": "Add 26 to the others", "deduct": "Deduct 26 from yours"}
    return [
        Option(choice, "", labels[choice], partial(state.send, commands.Moon(choice)))
        for choice in get_args(MoonChoice)
    ]
