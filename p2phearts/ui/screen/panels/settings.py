"""The player's name and settings. Each change takes effect at once."""

from collections.abc import Sequence
from functools import partial

from p2phearts.api.settings import CHOICES, Choice, in_words
from p2phearts.client.clock import Callback
from p2phearts.client.services import Preferences
from p2phearts.client.wording import short
from p2phearts.engine import Card
from p2phearts.text import LONGEST_NAME, clean, is_visible
from p2phearts.ui import cells

from ..canvas import Area
from ..cards import MEDIUM, SMALL, chip, draw_card
from ..text_box import TextBox
from ..widgets import draw_dialog
from .form import Field, Form

_SAMPLE = tuple(map(Card.parse, ("2C", "JD", "QS", "AH")))
_NAME_MEANING = "What the others at a table call you, from the next table that you sit at."


class SettingsPanel:
    def __init__(self, preferences: Preferences, close: Callback) -> None:
        self._preferences = preferences
        self._close = close
        self._form = Form(on_click=self._keep_name)
        self._name: TextBox | None = None

    @property
    def keys(self) -> Sequence[tuple[str, str]]:
        if self._name:
            return (("Enter", "keep this name"), ("Esc", "cancel"))
        change = ("←→", "change") if self._form.selected else ("Enter", "change")
        return (("↑↓", "choose"), change, ("Esc", "close"))

    def typing(self) -> TextBox | None:
        return self._name

    def press(self, key: str) -> None:
        if self._name is None:
            if key == "escape":
                self._close()
            else:
                self._form.press(key, self._fields())
        elif key == "escape":
            self._name = None
        elif key == "enter":
            self._keep_name()
        elif key in ("up", "down", "tab", "shift-tab"):
            self._keep_name()
            self.press(key)
        else:
            self._name.press(key)

    def draw(self, area: Area) -> None:
        fields = self._fields()
        airy = area.height >= 2 * len(fields) + 14
        size = (84, 2 * len(fields) + 14 if airy else len(fields) + 10)
        box = draw_dialog(area, size, "Settings", self._leave)
        inside = box.inset(2, 2 if airy else 1)
        self._draw_path(box.inset(2).row(box.height - 1))
        problem = cells.wrap(self._preferences.problem, inside.width)[:4]
        notes = inside.part(0, inside.height - len(problem) - 2)
        notes.part(0, 0, height=2).paragraph(0, fields[self._form.selected].meaning, "quiet")
        notes.paragraph(2, self._preferences.problem, "warning")
        above = inside.height - notes.height
        spare = above - (2 * len(fields) if airy else len(fields))
        sample = inside.part(0, above - spare, height=spare) if spare >= 4 else inside.row(above - 1)
        self._form.draw(inside.part(0, 0, height=above - sample.height), fields)
        _draw_sample(sample)

    def _draw_path(self, row: Area) -> None:
        """The end of a long path says more than its start."""
        path = cells.clip_start(self._preferences.path, row.width - 2)
        row.write(0, 0, ("quiet", f" {path} "))

    def _fields(self) -> list[Field]:
        name = Field(
            "Your name", _NAME_MEANING, self._preferences.name, (), ("Change…", self._edit_name), self._name
        )
        return [name, *map(self._field, CHOICES)]

    def _field(self, choice: Choice) -> Field:
        change = self._preferences.change
        choices = [(in_words(value), partial(change, **{choice.field: value})) for value in choice.values]
        value = getattr(self._preferences.settings, choice.field)
        return Field(choice.label, choice.meaning, in_words(value), choices)

    def _edit_name(self) -> None:
        self._name = TextBox(LONGEST_NAME)
        self._name.insert(self._preferences.name)

    def _keep_name(self) -> None:
        if self._name and is_visible(name := clean(self._name.text)):
            self._preferences.change(name=name)
        self._name = None

    def _leave(self) -> None:
        self._keep_name()
        self._close()


def _draw_sample(area: Area) -> None:
    if area.height == 1:
        area.centre(0, *(span for card in _SAMPLE for span in (chip(card, text=f" {short(card)} "), " ")))
        return
    width, height = MEDIUM if area.height >= 7 else SMALL
    felt = area.centred(area.width, height + 2 * (area.height >= height + 2)).fill("felt")
    row = felt.centred(len(_SAMPLE) * (width + 2) - 2, height)
    for index, card in enumerate(_SAMPLE):
        draw_card(row.part(index * (width + 2), 0, width), card)
