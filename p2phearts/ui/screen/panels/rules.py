"""House rules: a preset, and then any change to it."""

from collections.abc import Callable, Sequence
from functools import partial

from p2phearts.client.clock import Callback
from p2phearts.client.lobby import PRESET_NOTES
from p2phearts.engine import PRESETS, Rules
from p2phearts.engine.explain import explain
from p2phearts.engine.house_rules import CHOICES, LIMIT, PASSING
from p2phearts.engine.rule_kinds import HouseRule

from ..canvas import Area
from ..widgets import draw_buttons, draw_dialog
from . import Panel
from .form import Field, Form
from .keypad import Keypad

_STEPS = {PASSING.words([step])[0]: step for step in PASSING.steps}
"""By the key for each, which is the first letter of its word."""
_SIGNS = {"2 of clubs": "2♣", "jack of diamonds": "J♦", "queen": "Q♠"}


class RulesPanel(Panel):
    def __init__(self, rules: Rules, accept: Callable[[Rules], None], close: Callback) -> None:
        self._rules = rules
        self._accept = accept
        self._close = close
        self._form = Form()
        self._keypad: Keypad | None = None

    @property
    def keys(self) -> Sequence[tuple[str, str]]:
        if self._keypad:
            return (("Enter", "done"), ("Backspace", "undo"), ("Esc", "cancel"))
        move = ("Space", "other") if self._fields()[self._form.selected].edit else ("↑↓", "rule")
        return (move, ("←→", "change"), ("Enter", "use"), ("Esc", "cancel"))

    def press(self, key: str) -> None:
        if self._keypad:
            self._keypad.press(key)
        elif key == "escape":
            self._close()
        elif key == "enter":
            self._use()
        elif key.isascii() and key.isdigit():
            self._ask_for_limit(key)
        else:
            self._form.press(key, self._fields())

    def draw(self, area: Area) -> None:
        if self._keypad:
            self._keypad.draw(area)
            return
        fields = self._fields()
        airy = area.height >= 2 * len(fields) + 10
        size = (100, 2 * len(fields) + 10 if airy else len(fields) + 7)
        box = draw_dialog(area, size, "House rules", self._close, "Cancel")
        inside = box.inset(2, 2 if box.height >= len(fields) + 7 else 1)
        notes = inside.part(0, inside.height - (5 if airy else 2))
        self._form.draw(inside.part(0, 0, height=inside.height - notes.height - 1), fields)
        y = notes.paragraph(0, fields[self._form.selected].meaning, "quiet")
        if airy:
            notes.paragraph(
                y + 1, " ".join(dict(explain(self._rules))[part] for part in ("Points", "The end"))
            )
        label = "Use these rules"
        draw_buttons(box.row(box.height - 1), [(label, self._use)], lit=label)

    def _fields(self) -> list[Field]:
        name, cycle = self._rules.name, PASSING.words(self._rules.passing)
        presets = [(preset.capitalize(), partial(self._start_from, preset)) for preset in PRESETS]
        return [
            Field("Start from", PRESET_NOTES[name], name.capitalize(), presets),
            self._field(LIMIT, f"{LIMIT.meaning} Or type any number.", self._ask_for_limit),
            # The row itself has no room for a long cycle.
            self._field(PASSING, f"{PASSING.meaning.removesuffix('.')}: {cycle}.", self._ask_for_cycle),
            *(self._field(rule, rule.meaning) for rule in CHOICES),
        ]

    def _field(self, rule: HouseRule, meaning: str, other: Callback | None = None) -> Field:
        choices = [(_short(rule.words(value)), partial(self._change, rule, value)) for value in rule.offered]
        chosen = _short(rule.words(getattr(self._rules, rule.field)))
        return Field(
            _short(rule.label), _short(meaning), chosen, choices, ("Other…", other) if other else None
        )

    def _start_from(self, preset: str) -> None:
        self._rules = self._rules.with_preset(preset)

    def _change(self, rule: HouseRule, value: object) -> None:
        self._rules = self._rules.with_fields({rule.field: value})

    def _ask_for_limit(self, typed: str = "") -> None:
        prompt = f"Type or click the total that ends the game, from 1 to {LIMIT.highest}."
        digits = {digit: digit for digit in "1234567890"}
        longest = len(str(LIMIT.highest))
        self._keypad = Keypad(
            LIMIT.label, prompt, digits, longest, str, self._set_limit, self._go_back, typed
        )

    def _set_limit(self, typed: str) -> None:
        if not 1 <= int(typed) <= LIMIT.highest:
            raise ValueError(f"{typed} will not do. Choose a number from 1 to {LIMIT.highest}.")
        self._change(LIMIT, typed)

    def _ask_for_cycle(self) -> None:
        self._keypad = Keypad(
            PASSING.label,
            "Give each hand's pass in turn, with a click or its first letter. Then the list repeats.",
            {key: PASSING.words([step]).capitalize() for key, step in _STEPS.items()},
            PASSING.longest,
            lambda typed: PASSING.words([_STEPS[key] for key in typed]),
            lambda typed: self._change(PASSING, [_STEPS[key] for key in typed]),
            self._go_back,
        )

    def _go_back(self) -> None:
        self._keypad = None

    def _use(self) -> None:
        self._close()
        self._accept(self._rules)


def _short(text: str) -> str:
    for words, sign in _SIGNS.items():
        text = text.replace(words, sign)
    return text
