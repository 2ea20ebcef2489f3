"""Spelling out a value that no list offers, a key or a click at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from p2phearts.client.clock import Callback

from ..canvas import Area
from ..repeats import Repeatable
from ..widgets import draw_buttons, draw_dialog

_IN_A_ROW = 5


@dataclass(slots=True)
class Keypad:
    title: str
    prompt: str
    buttons: Mapping[str, str]
    """Each key, and its label."""
    longest: int
    spell: Callable[[str], str]
    """The keys pressed so far, in words."""
    accept: Callable[[str], None]
    """Raises ValueError with a message for the player."""
    close: Callback
    typed: str = ""
    problem: str = ""

    def press(self, key: str) -> None:
        self.problem = ""
        if key == "escape":
            self.close()
        elif key == "enter":
            self._finish()
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key.lower() in self.buttons and len(self.typed) < self.longest:
            self.typed += key.lower()

    def draw(self, area: Area) -> None:
        box = draw_dialog(area, (56, 14), self.title, self.close, "Cancel")
        inside = box.inset(2, 1)
        inside.paragraph(0, self.problem or self.prompt, "warning" if self.problem else "")
        inside.part(2, 3, height=4).paragraph(0, self.spell(self.typed) + "_", "accent")
        buttons = [(label, Repeatable(partial(self.press, key))) for key, label in self.buttons.items()]
        for y, first in enumerate(range(0, len(buttons), _IN_A_ROW)):
            draw_buttons(inside.row(7 + 2 * y), buttons[first : first + _IN_A_ROW])
        ends: list[tuple[str, Callback]] = [
            ("Undo", Repeatable(partial(self.press, "backspace"))),
            ("Done", self._finish),
        ]
        draw_buttons(inside.row(inside.height - 1), ends, lit="Done")

    def _finish(self) -> None:
        try:
            if self.typed:
                self.accept(self.typed)
        except ValueError as refusal:
            self.problem, self.typed = str(refusal), ""
        else:
            self.close()
