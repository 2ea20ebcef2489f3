"""What each key does on the start screen."""

from p2phearts.ui.opening import Join

from .state import State


def press(state: State, key: str) -> None:
    state.joins_by_itself = False
    if key == "ctrl-c":
        state.choose(None)
    elif state.address is None:
        state.menu.press(key, state.options)
    elif key == "escape":
        state.address = None
    elif key != "enter":
        state.address.press(key)
    elif target := state.address.text.strip():
        state.choose(Join(target))
