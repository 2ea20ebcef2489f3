"""What each key does in the lobby. A line of the dealer's form has its question's title for an id."""

from p2phearts.api.commands import SetBots, Sit, Swap
from p2phearts.api.events import Table
from p2phearts.client import wording
from p2phearts.client.lobby import questions
from p2phearts.engine import LEVELS, SEATS, Seat

from . import addresses, buttons, dialogs
from .state import State

SEAT_IDS = {f"seat {seat}": seat for seat in SEATS}


def is_dealer(state: State) -> bool:
    return state.scene.asked("deal") is not None


def has_level(state: State, seat: Seat) -> bool:
    """Whether a bot would sit there."""
    return wording.is_free(state.scene, seat) and not wording.is_kept(state.scene, seat)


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
    elif key.lower() == addresses.KEY:
        addresses.open_addresses(state)
    elif key == "enter" and buttons.lit(state):
        buttons.enter(state)
    elif key == "enter":
        # On a question, Enter only goes on to Deal: a deal cannot be taken back.
        state.focus = None


def choose_seat(state: State, seat: Seat) -> None:
    """The dealer picks up one seat and then another to swap them. Anyone else moves to a free one."""
    state.focus = f"seat {seat}"
    if not is_dealer(state):
        if wording.is_free(state.scene, seat):
            state.focus = None
            state.act(Sit(seat))
        elif seat != state.scene.you:
            state.journal.refusal = "That seat is taken. The dealer can swap seats."
    elif state.lifted is None:
        state.lifted = seat
    else:
        first, state.lifted, state.focus = state.lifted, None, None
        if first != seat:
            state.act(Swap(first, seat))


def change_level(state: State, table: Table, seat: Seat, step: int) -> None:
    level = LEVELS[(LEVELS.index(table.levels[seat]) + step) % len(LEVELS)]
    state.act(SetBots(level, seat))


def _move(state: State, table: Table, step: int) -> None:
    stops: list[str | None] = [None, *SEAT_IDS]
    if is_dealer(state) and state.lifted is not None:
        stops = [*SEAT_IDS]
    elif is_dealer(state):
        stops += [*(question.title for question in questions(state.now, table)), "house"]
    index = stops.index(state.focus) if state.focus in stops else 0
    state.focus = stops[(index + step) % len(stops)]


def _change(state: State, table: Table, step: int) -> None:
    if state.focus in SEAT_IDS:
        seat = SEAT_IDS[state.focus]
        if state.lifted is None and has_level(state, seat):
            change_level(state, table, seat, step)
        else:
            _move(state, table, step)
        return
    for question in questions(state.now, table):
        if question.title == state.focus:
            labels = list(question.answers)
            index = labels.index(question.given) + step if question.given else 0
            state.act(question.answers[labels[index % len(labels)]])
