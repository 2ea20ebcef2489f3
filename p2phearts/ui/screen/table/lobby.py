"""What can be chosen in the lobby: the seats, the rules, the limit, the bots and the hints."""

from dataclasses import dataclass, replace

from p2phearts.api.commands import Command, SetBots, SetHints, SetRules, Sit, Swap
from p2phearts.api.events import Table
from p2phearts.client import wording
from p2phearts.engine import LEVELS, PRESETS, SEATS, Seat

from ..panels.rules import LIMITS
from . import dialogs, offers
from .state import State

SEAT_IDS = {f"seat {seat}": seat for seat in SEATS}


@dataclass(frozen=True, slots=True)
class Question:
    """One line of the dealer's form. Its title is also its id."""

    title: str
    answers: dict[str, Command]
    given: str | None
    """None where the bots are of mixed levels."""


def is_dealer(state: State) -> bool:
    return state.scene.asked("deal") is not None


def is_free(state: State, seat: Seat) -> bool:
    sitter = wording.occupant(state.scene, seat)
    return sitter is None or sitter.bot


def questions(state: State, table: Table) -> list[Question]:
    """House rules and limits that the table has had stay among the answers."""
    rules = table.rules
    rule_sets: dict[str, Command] = {
        _label(each.name): SetRules(replace(each, to=rules.to))
        for each in (*PRESETS.values(), *state.rules_seen, rules)
    }
    limits = sorted({*LIMITS, *(each.to for each in state.rules_seen)})
    levels = {table.levels[seat] for seat in SEATS if is_free(state, seat)} or {table.bots}
    hints = Question("Hints", {"off": SetHints(False), "on": SetHints(True)}, "on" if table.hints else "off")
    return [
        Question("Rules", rule_sets, _label(rules.name)),
        Question("Points", {str(to): SetRules(replace(rules, to=to)) for to in limits}, str(rules.to)),
        Question(
            "Bots", {level: SetBots(level) for level in LEVELS}, min(levels) if len(levels) == 1 else None
        ),
        *[hints] * (not wording.is_solo(state.scene)),
    ]


def _label(name: str) -> str:
    return name.removesuffix(" rules").capitalize()


def press(state: State, key: str) -> None:
    table, focus = state.scene.table, state.focus
    if table is None:
        return
    if key in ("up", "down") or (key in ("left", "right") and not is_dealer(state)):
        _move(state, table, 1 if key in ("down", "right") else -1)
    elif key in ("left", "right"):
        _change(state, table, 1 if key == "right" else -1)
    elif key in ("enter", " ") and focus in SEAT_IDS:
        choose_seat(state, SEAT_IDS[focus])
    elif key in ("enter", " ") and focus == "house" and is_dealer(state):
        dialogs.open_house_rules(state)
    elif key == "enter" and (button := offers.lit(state)):
        button.action()
    elif key == "enter":
        # On a question, Enter only goes on to Deal: a deal cannot be taken back.
        state.focus = None


def choose_seat(state: State, seat: Seat) -> None:
    """The dealer picks up one seat and then another to swap them. Anyone else moves to a free one."""
    state.focus = f"seat {seat}"
    if not is_dealer(state):
        if is_free(state, seat):
            state.focus = None
            state.send(Sit(seat))
        elif seat != state.scene.you:
            state.journal.refusal = "That seat is taken. The dealer can swap seats."
    elif state.lifted is None:
        state.lifted = seat
    else:
        first, state.lifted, state.focus = state.lifted, None, None
        if first != seat:
            state.send(Swap(first, seat))


def change_level(state: State, table: Table, seat: Seat, step: int) -> None:
    level = LEVELS[(LEVELS.index(table.levels[seat]) + step) % len(LEVELS)]
    state.send(SetBots(level, seat))


def _move(state: State, table: Table, step: int) -> None:
    stops: list[str | None] = [None, *SEAT_IDS]
    if is_dealer(state) and state.lifted is not None:
        stops = [*SEAT_IDS]
    elif is_dealer(state):
        stops += [*(question.title for question in questions(state, table)), "house"]
    index = stops.index(state.focus) if state.focus in stops else 0
    state.focus = stops[(index + step) % len(stops)]


def _change(state: State, table: Table, step: int) -> None:
    if state.focus in SEAT_IDS:
        seat = SEAT_IDS[state.focus]
        if state.lifted is None and is_free(state, seat):
            change_level(state, table, seat, step)
        else:
            _move(state, table, step)
        return
    for question in questions(state, table):
        if question.title == state.focus:
            labels = list(question.answers)
            index = labels.index(question.given) + step if question.given else 0
            state.send(question.answers[labels[index % len(labels)]])
