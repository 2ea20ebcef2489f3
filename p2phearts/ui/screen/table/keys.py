"""What each key does at a table. The topmost thing that is open gets the key."""

from typing import assert_never

from p2phearts.api.commands import Say, SetRules

from ..menu import Menu
from . import handling, offers
from .state import Help, State

_SCROLLS = {"up": -1, "down": 1, "page up": -3, "page down": 3}


def press(state: State, key: str) -> None:
    state.journal.hint = ""
    if state.stage == "door":
        _at_the_door(state, key)
    elif isinstance(state.dialog, Menu):
        _in_menu(state, state.dialog, key)
    elif key == "ctrl-c":
        state.dialog = Menu("stay")
    elif isinstance(state.dialog, Help):
        _in_help(state, state.dialog, key)
    elif state.chatting:
        _in_chat(state, key)
    else:
        _at_the_table(state, key)


def _at_the_door(state: State, key: str) -> None:
    if key == "ctrl-c":
        state.quit()
    elif key == "escape":
        state.go_back()
    elif prompt := state.passphrase:
        if key != "enter":
            prompt.entry.press(key)
        elif prompt.entry.text:
            prompt.given.set()


def _in_menu(state: State, menu: Menu, key: str) -> None:
    if key == "ctrl-c":
        state.quit()
    elif key == "escape":
        state.dialog = None
    else:
        menu.press(key, offers.menu(state))


def _in_help(state: State, page: Help, key: str) -> None:
    if key in ("left", "right"):
        state.dialog = Help("Rules" if page.topic == "Keys" else "Keys")
    elif key in _SCROLLS:
        page.scrolled = max(0, page.scrolled + _SCROLLS[key])
    elif key in ("escape", "enter", "?", "f1"):
        state.dialog = None


def _in_chat(state: State, key: str) -> None:
    if key in _SCROLLS:
        state.journal.scrolled = max(0, state.journal.scrolled - _SCROLLS[key])
    elif key in ("enter", "escape"):
        if key == "enter" and (text := state.draft.text.strip()):
            state.draft.clear()
            state.send(Say(text))
        state.chatting, state.journal.scrolled = False, 0
    else:
        state.draft.press(key)


def _at_the_table(state: State, key: str) -> None:
    requests = offers.requests(state)
    if key == "escape":
        state.dialog = Menu("stay")
    elif key in ("?", "f1"):
        state.dialog = Help()
    elif key == "/":
        state.chatting = True
    elif key in ("+", "-"):
        if requests:
            (requests[0].yes if key == "+" else requests[0].no).action()
    elif key in ("s", "S") and (sit := offers.take_a_seat(state)):
        sit.action()
    else:
        _on_stage(state, key)


def _on_stage(state: State, key: str) -> None:
    match stage := state.stage:
        case "door":
            pass
        case "lobby":
            _in_lobby(state, key)
        case "sheet":
            _go_on(state, key)
        case "moon":
            _at_the_moon(state, key)
        case "hand":
            _in_hand(state, key)
        case _:
            assert_never(stage)


def _go_on(state: State, key: str) -> None:
    if key == "enter" and not state.too_soon and (step := offers.next_step(state)):
        step.action()


def _in_lobby(state: State, key: str) -> None:
    table = state.scene.table
    if key in ("left", "right", "up", "down") and table and offers.may_set_rules(state):
        choices = (offers.rule_sets if key in ("left", "right") else offers.limits)(state, table.rules)
        index = choices.index(table.rules) + (1 if key in ("right", "up") else -1)
        state.send(SetRules(choices[index % len(choices)]))
    else:
        _go_on(state, key)


def _at_the_moon(state: State, key: str) -> None:
    if key.lower() in ("a", "d"):
        state.moon.selected = "add" if key.lower() == "a" else "deduct"
    else:
        state.moon.press({"left": "up", "right": "down"}.get(key, key), offers.moon(state))


def _in_hand(state: State, key: str) -> None:
    scene, picker = state.scene, state.picker
    if key in ("enter", " ") and scene.asked("pass"):
        if picker.selected is not None:
            handling.toggle(state, picker.selected)
        elif key == "enter":
            handling.confirm_pass(state)
    elif key in ("enter", " ") and state.pacer.behind:
        state.pacer.skip()
    elif not scene.cards:
        _go_on(state, key)
    elif key == "enter":
        handling.play(state)
    elif key in ("left", "right"):
        handling.step(state, forward=key == "right")
    elif key == "down":
        picker.select(None)
    elif key == "backspace":
        picker.erase()
    elif len(key) == 1 and key not in " ,":
        handling.type_char(state, key)
