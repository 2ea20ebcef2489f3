"""A list of labelled choices, one to a line. The settings and the house rules are both made of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from p2phearts.client.clock import Callback
from p2phearts.ui import cells

from ..canvas import Area
from ..menu import Scroll
from ..repeats import Repeatable
from ..text_box import TextBox
from ..widgets import draw_scroll_bar, draw_text_box


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    meaning: str
    value: str
    """In words. It need not be one of the `choices`."""
    choices: Sequence[tuple[str, Callback]] = ()
    edit: tuple[str, Callback] | None = None
    """A button for a value that is not among the choices."""
    text_box: TextBox | None = None
    """While the value is being typed."""

    def step(self, by: int) -> None:
        words = [word for word, _ in self.choices]
        if words:
            at = words.index(self.value) + by if self.value in words else min(by, 0)
            self.choices[at % len(words)][1]()


class Form:
    def __init__(self, on_click: Callable[[], None] = lambda: None) -> None:
        self.selected = 0
        self._on_click = on_click
        self._scroll = Scroll()

    def press(self, key: str, fields: Sequence[Field]) -> None:
        last = len(fields) - 1
        match key:
            case "up" | "down" | "tab" | "shift-tab":
                self.selected = (self.selected + (1 if key in ("down", "tab") else -1)) % len(fields)
            case "page up" | "page down":
                self.selected = min(max(self.selected + (3 if key == "page down" else -3), 0), last)
            case "home" | "end":
                self.selected = last if key == "end" else 0
            case "left" | "right":
                fields[self.selected].step(1 if key == "right" else -1)
            case " " | "enter":
                field = fields[self.selected]
                if field.edit:
                    field.edit[1]()
                else:
                    field.step(1)

    def draw(self, area: Area, fields: Sequence[Field]) -> None:
        pitch = 2 if area.height >= 2 * len(fields) - 1 else 1
        shown = self._scroll.window(len(fields), area.height, self.selected)
        margin = max(len(field.label) for field in fields) + (3 if area.width < 60 else 5)
        rows = area.part(0, 0, area.width - (2 if len(shown) < len(fields) else 0))
        for y, index in enumerate(shown):
            self._draw_field(rows.row(y * pitch), index, fields[index], margin)
        draw_scroll_bar(area.part(area.width - 1, 0), shown, len(fields), self._scroll.press)

    def _draw_field(self, row: Area, index: int, field: Field, margin: int) -> None:
        selected = index == self.selected
        click = partial(self._click, index)
        row.on_click(partial(click, None))
        row.write(0, 0, ("accent", "▶ " if selected else "  "), ("strong" if selected else "", field.label))
        row = row.part(margin, 0)
        if field.text_box:
            row.on_click(None)
            draw_text_box(row, " ", field.text_box)
            return
        if field.edit:
            label, edit = field.edit
            button = ("button", label if row.width < 32 else f" {label} ")
            x = row.right(0, button, click=partial(click, edit))
            row = row.part(0, 0, x - 1)
        lit = "selected" if selected else "accent"
        choices = list(field.choices)
        if field.value not in dict(choices):
            choices.append((field.value, field.edit[1] if field.edit else lambda: None))
        if not field.choices or sum(cells.width(word) + 3 for word, _ in choices) - 1 <= row.width:
            x = 0
            for word, pick in choices:
                chosen = (lit, f"[{cells.clip(word, row.width - 2)}]")
                span = chosen if word == field.value else ("quiet", f" {word} ")
                x = row.write(x, 0, span, click=partial(click, pick)) + 1
            return
        x = row.write(0, 0, ("quiet", "◀ "), click=Repeatable(partial(click, partial(field.step, -1))))
        value = cells.clip(field.value, row.width - 4)
        row.write(
            x, 0, (lit, value), ("quiet", " ▶"), click=Repeatable(partial(click, partial(field.step, 1)))
        )

    def _click(self, index: int, action: Callback | None) -> None:
        self._on_click()
        self.selected = index
        if action:
            action()
