"""House rules: a preset, and then any change to it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from p2phearts.client.clock import Action
from p2phearts.engine import PRESETS, Direction, Rules
from p2phearts.engine.explain import explain
from p2phearts.engine.rules import HIGHEST_LIMIT, LONGEST_CYCLE

from ..canvas import Area
from ..widgets import draw_buttons, draw_dialog
from .form import Field, Form
from .keypad import Keypad

LIMITS = (50, 75, 100)
_CYCLES: tuple[tuple[Direction, ...], ...] = (
    ("left", "right", "across", "hold"),
    ("right", "left", "across", "hold"),
    ("left", "right", "across"),
    ("left",),
    ("hold",),
)
_DIRECTIONS: dict[str, Direction] = {"l": "left", "r": "right", "a": "across", "n": "hold"}
_PRESETS = {
    "there": "There.com's game: the J♦ takes 10 off, and the shooter chooses how a moon scores.",
    "omnibus": "The Jack of Diamonds game: the J♦ takes 10 off, and a moon takes 26 off.",
    "standard": "The game that Windows made common: only hearts and the Q♠ count.",
    "house rules": "Your own mix. Choosing a named set here puts all the rules below back.",
}
_HOUSE_RULES: dict[str, tuple[str, str, dict[object, str]]] = {
    "opening": (
        "First lead",
        "What the holder of the 2♣ leads to begin a hand.",
        {"two_of_clubs": "the 2♣", "any_club": "any club"},
    ),
    "first_trick_bars": (
        "First trick",
        "What may not be played on the first trick, unless you have no choice.",
        {"hearts": "no hearts", "points": "no hearts or Q♠", "nothing": "anything goes"},
    ),
    "lead_bars": (
        "Until broken",
        "What may not be led until hearts are broken, unless you have no choice.",
        {"hearts": "no heart leads", "points": "no heart or Q♠ leads", "nothing": "any lead"},
    ),
    "queen_breaks": (
        "Broken by",
        "Which card, once it has been played, breaks hearts.",
        {False: "a heart", True: "a heart or the Q♠"},
    ),
    "jack": (
        "The J♦",
        "What taking the jack of diamonds does to your score.",
        {-10: "takes 10 off", 0: "counts nothing"},
    ),
    "moon": (
        "The moon",
        "What happens when one player takes all 13 hearts and the Q♠.",
        {"add": "others get 26", "deduct": "26 comes off", "choose": "shooter chooses"},
    ),
    "shooter_leads": (
        "After a moon",
        "Who begins the hand after someone has shot the moon.",
        {False: "the 2♣ leads", True: "the shooter leads"},
    ),
    "ends": (
        "Game ends",
        "Whether a total of exactly the limit ends the game.",
        {"reach": "at the limit", "exceed": "over the limit"},
    ),
    "tie": (
        "A tie",
        "What happens when the game ends with a tie for the lowest total.",
        {"share": "shares the win", "play_on": "plays on"},
    ),
}


class RulesPanel:
    def __init__(self, rules: Rules, accept: Callable[[Rules], None], close: Action) -> None:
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

    def typing(self) -> None:
        return None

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
        rules = self._rules
        presets = [(name.capitalize(), partial(self._start_from, name)) for name in PRESETS]
        limits = [(str(to), partial(self._change, to=to)) for to in LIMITS]
        cycles = [(_cycle(cycle), partial(self._change, passing=cycle)) for cycle in _CYCLES]
        return [
            Field("Start from", _PRESETS[rules.name], rules.name.capitalize(), presets),
            Field(
                "Play to",
                "The total that ends the game. 50 is about an hour. Or type any number.",
                str(rules.to),
                limits,
                ("Other…", self._ask_for_limit),
            ),
            Field(
                "Passing",
                f"Where three cards go, hand by hand: {_cycle(rules.passing)}.",
                _cycle(rules.passing),
                cycles,
                ("Other…", self._ask_for_cycle),
            ),
            *map(self._house_rule, _HOUSE_RULES),
        ]

    def _house_rule(self, name: str) -> Field:
        label, meaning, words = _HOUSE_RULES[name]
        choices = [(word, partial(self._change, **{name: value})) for value, word in words.items()]
        return Field(label, meaning, words[getattr(self._rules, name)], choices)

    def _start_from(self, preset: str) -> None:
        self._rules = replace(PRESETS[preset], to=self._rules.to)

    def _change(self, **changes: Any) -> None:
        self._rules = replace(self._rules, **changes)

    def _ask_for_limit(self, typed: str = "") -> None:
        prompt = f"Type or click the total that ends the game, from 1 to {HIGHEST_LIMIT}."
        digits = {digit: digit for digit in "1234567890"}
        longest = len(str(HIGHEST_LIMIT))
        self._keypad = Keypad("Play to", prompt, digits, longest, str, self._set_limit, self._go_back, typed)

    def _set_limit(self, typed: str) -> None:
        if not 1 <= int(typed) <= HIGHEST_LIMIT:
            raise ValueError(f"{typed} will not do. Choose a number from 1 to {HIGHEST_LIMIT}.")
        self._change(to=int(typed))

    def _ask_for_cycle(self) -> None:
        self._keypad = Keypad(
            "Passing",
            "Give each hand's pass in turn, with a click or its first letter. Then the list repeats.",
            {key: _cycle([direction]).capitalize() for key, direction in _DIRECTIONS.items()},
            LONGEST_CYCLE,
            lambda typed: _cycle(_read_cycle(typed)),
            lambda typed: self._change(passing=_read_cycle(typed)),
            self._go_back,
        )

    def _go_back(self) -> None:
        self._keypad = None

    def _use(self) -> None:
        self._close()
        self._accept(self._rules)


def _read_cycle(typed: str) -> tuple[Direction, ...]:
    return tuple(_DIRECTIONS[key] for key in typed)


def _cycle(passing: Sequence[Direction]) -> str:
    return ", ".join("none" if direction == "hold" else direction for direction in passing)
