"""Naming keys for the pages. A typed character is its own name; every other name is longer."""

from collections.abc import Callable

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

_NAMES: dict[str, str] = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.Escape: "escape",
    Keys.Left: "left",
    Keys.Right: "right",
    Keys.Up: "up",
    Keys.Down: "down",
    Keys.Home: "home",
    Keys.End: "end",
    Keys.PageUp: "page up",
    Keys.PageDown: "page down",
    Keys.ControlH: "backspace",
    Keys.Delete: "delete",
    Keys.ControlU: "ctrl-u",
    Keys.ControlC: "ctrl-c",
    Keys.ControlI: "tab",
    Keys.BackTab: "shift-tab",
    Keys.F1: "f1",
}


def bindings(press: Callable[[str], None], paste: Callable[[str], None]) -> KeyBindings:
    def named(event: KeyPressEvent) -> None:
        press(_NAMES[event.key_sequence[0].key])

    def typed(event: KeyPressEvent) -> None:
        if len(event.data) == 1 and event.data >= " ":
            press(event.data)

    keys = KeyBindings()
    for key in _NAMES:
        keys.add(key, eager=True)(named)
    keys.add(Keys.Any)(typed)
    keys.add(Keys.BracketedPaste)(lambda event: paste(event.data))
    keys.add(Keys.ControlL)(lambda event: event.app.renderer.clear())
    return keys
