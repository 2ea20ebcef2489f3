"""What each key does on the start screen."""

from p2phearts.api.openings import Join

from .state import State

_SAME_AS = {"left": "up", "right": "down", "f1": "?"}


def press(state: State, key: str) -> None:
    state.touch()
    if key == "ctrl-c":
        state.choose(None)
    elif state.panel:
        state.panel.press(key)
    elif state.address is None:
        _press_in_menu(state, key)
    elif key == "escape":
        state.address = None
    elif key != "enter":
        state.address.press(key)
    elif target := state.address.text.strip():
        from p2phearts.ui.layouts import narrow

        state.choose(Join(narrow(target)))


def _press_in_menu(state: State, key: str) -> None:
    if key in ("page up", "page down"):
        state.scroll.press(key)
    elif key in ("home", "end"):
        state.menu.selected = state.options[0 if key == "home" else -1].id
    else:
        state.menu.press(_SAME_AS.get(key, key), state.options)
