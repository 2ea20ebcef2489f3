"""Hints: asking the coach, choosing the cards that it advises, and saying why."""

from dataclasses import replace
from functools import partial

from p2phearts.api.advice import Advice
from p2phearts.client import wording
from p2phearts.engine import MoonChoice, View

from ..cards import arranged
from .picker import Picker
from .state import State

KEY = ("Tab", "hint")

_MOON: dict[MoonChoice, str] = {"add": "Add", "deduct": "Deduct"}


def on_offer(state: State) -> bool:
    return state.stage in ("hand", "moon") and state.scene.hint_refusal is None


def ask(state: State) -> None:
    state.pressed()
    if why := state.scene.hint_refusal:
        state.journal.refusal = why
        return
    view = state.scene.choosing
    assert view is not None
    if state.hinted is None or state.hinted[0] != view:
        state.hinted = view, None
        chosen = replace(state.picker), state.moon.selected
        state.errands.send(partial(state.coach.hint, view), partial(_arrive, state, view, chosen))
    elif advice := state.hinted[1]:
        _choose(state, advice)


def words(state: State) -> str:
    """A hint stays up until its question is answered."""
    if state.hinted is None or state.hinted[0] != state.scene.choosing or not on_offer(state):
        return ""
    if (advice := state.hinted[1]) is None:
        return "Thinking about a hint…"
    cards = " ".join(map(wording.short, arranged(advice.cards or ())))
    return f"Hint: {_MOON[advice.choice] if advice.choice else cards}. {advice.why}"


def _arrive(state: State, view: View, chosen: tuple[Picker, str | None], advice: Advice) -> None:
    if state.hinted != (view, None):
        return
    state.hinted = view, advice
    # What the player has chosen since they asked stands.
    if state.scene.choosing == view and (state.picker, state.moon.selected) == chosen:
        _choose(state, advice)


def _choose(state: State, advice: Advice) -> None:
    if advice.cards is None:
        state.moon.selected = advice.choice
    elif state.scene.asked("pass"):
        state.picker = Picker(marked=advice.cards)
    else:
        state.picker.select(advice.cards[0])
        # A click on the card plays it, but not one that was on its way before the hint came.
        state.clicked_at = state.clock.time()
    state.reacted()
