"""What the player may choose from, besides cards: the menu, requests, the rules, the moon, going on."""

from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from p2phearts.api import commands
from p2phearts.api.events import Ask
from p2phearts.engine import PRESETS, MoonChoice, Rules
from p2phearts.ui import wording

from ..clock import Action
from ..menu import Option
from .state import State

LIMITS = (50, 75, 100)


@dataclass(frozen=True, slots=True)
class Request:
    """A knock or a vote. It waits beside the game, and has keys of its own."""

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
            Option("admit", "+", "Let in", partial(state.send, commands.Admit(ask.name))),
            Option("deny", "-", "Turn away", partial(state.send, commands.Deny(ask.name))),
        )
    if ask.what == "replace" and ask.seat is not None:
        trouble = "is away" if ask.seat in state.scene.away else "is taking a while"
        return Request(
            f"{wording.name(state.scene, ask.seat)} {trouble}.",
            Option("replace", "+", "Let a bot play", partial(state.send, commands.Replace(ask.seat))),
            Option("wait", "-", "Keep waiting", partial(_keep_waiting, state, ask, ask.seat)),
        )
    return None


def _keep_waiting(state: State, ask: Ask, seat: int) -> None:
    state.put_off.add(ask)
    state.send(commands.Wait(seat))


def menu(state: State) -> list[Option]:
    """Choosing any of these closes the menu. No letter gives up a seat or quits: a typed card could."""

    def close_and(action: Action) -> None:
        state.dialog = None
        action()

    options = [Option("stay", "", "Stay", lambda: None), *_seat_options(state), *_ways_out(state)]
    return [replace(option, action=partial(close_and, option.action)) for option in options]


def _seat_options(state: State) -> list[Option]:
    scene = state.scene
    if wording.is_solo(scene) or wording.winners(scene):
        return []
    options = []
    if scene.you is not None:
        stand = partial(state.send, commands.Stand())
        options.append(Option("stand", "", "Stand up and watch", stand, "A bot takes your seat"))
    elif sit := take_a_seat(state):
        options.append(sit)
    for ask in scene.asks:
        if ask.what == "replace" and ask.seat is not None:
            label = f"Let a bot play for {wording.name(scene, ask.seat)}"
            vote = partial(state.send, commands.Replace(ask.seat))
            options.append(Option(f"replace {ask.seat}", "", label, vote, "Your vote; the hand may be void"))
    if state.may_rejoin:
        rejoin = partial(state.send, commands.Rejoin())
        options.append(Option("rejoin", "", "Rejoin the others", rejoin, "Gives up this game for theirs"))
    return options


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


def take_a_seat(state: State) -> Option | None:
    seated = state.scene.seated
    if seated is None or seated.you is not None or all(sitter and not sitter.bot for sitter in seated.seats):
        return None
    return Option("sit", "s", "Take a seat", partial(state.send, commands.Sit()), "In place of a bot")


def next_step(state: State) -> Option | None:
    """The one thing that Enter does while no card is wanted."""
    scene = state.scene
    if state.leaving:
        return None
    if wording.winners(scene):
        return Option("finish", "", "Back to the start" if state.can_go_back else "Quit", state.finish)

    def put_sheet_away() -> None:
        state.unread_sheet = None

    def deal() -> None:
        put_sheet_away()
        state.send(commands.Deal())

    if scene.asked("deal"):
        return Option("deal", "", "Deal", deal)
    return Option("continue", "", "Continue", put_sheet_away) if state.unread_sheet else None


def moon(state: State) -> list[Option]:
    labels = {"add": "Add 26 to the others", "deduct": "Deduct 26 from yours"}
    return [
        Option(choice, "", labels[choice], partial(state.send, commands.Moon(choice)))
        for choice in get_args(MoonChoice)
    ]


def rule_sets(state: State, rules: Rules) -> list[Rules]:
    """The presets, and any house rules that the table has had, all with the present limit."""
    named = {each.name: replace(each, to=rules.to) for each in (*PRESETS.values(), *state.rules_seen, rules)}
    return list(named.values())


def limits(state: State, rules: Rules) -> list[Rules]:
    return [replace(rules, to=to) for to in sorted({*LIMITS, *(each.to for each in state.rules_seen)})]


def may_set_rules(state: State) -> bool:
    return state.stage == "lobby" and state.scene.asked("deal") is not None
