"""Drawing the lines above and below the table: where we are, what is asked, and which keys answer."""

from functools import partial

from p2phearts.ui import wording
from p2phearts.ui.cells import clip, width

from ...canvas import Area, Span
from ...menu import Menu, Option
from ...widgets import button, draw_entry, draw_key_bar, name_rules
from .. import handling, offers
from ..keys import press
from ..picker import PASSED
from ..state import Help, State
from .side import draw_log

FOOTER_HEIGHT = 4


def draw_header(state: State, area: Area) -> None:
    scene = state.unread_sheet or state.scene
    area = area.fill("bar").inset(1)
    if scene.table is None:
        return
    facts = [name_rules(scene.table.rules.name, scene.table.rules.to)]
    if game := scene.game:
        facts[:0] = [
            f"Hand {game.number}",
            "no pass" if game.direction == "hold" else f"pass {game.direction}",
        ]
    x = area.right(0, " · ".join(facts))
    area.part(0, 0, x - 2).write(0, 0, ("warning", "♥ "), ("strong", scene.table.name))


def draw_footer(state: State, area: Area) -> None:
    messages = area.part(0, 0, height=2)
    if requests := offers.requests(state):
        _draw_request(messages.row(0), requests)
        messages = messages.row(1)
    _draw_message(state, messages.inset(1))
    _draw_prompt(state, area.row(2).inset(1))
    if state.typing() is state.draft:
        bar = area.row(3).fill("bar").inset(1)
        x = bar.right(0, ("accent", "Enter"), " send  ", ("accent", "Esc"), " close")
        draw_entry(bar.part(0, 0, x - 2), "Say: ", state.draft)
    else:
        draw_key_bar(area.row(3), _keys(state), partial(press, state))


def _draw_request(area: Area, requests: list[offers.Request]) -> None:
    area = area.fill("request").inset(1)
    request = requests[0]
    for option in (request.no, request.yes):
        x = area.right(0, button(f"{option.key} {option.label}", selected=False), click=option.action)
        area = area.part(0, 0, x - 1)
    more = f" ({len(requests) - 1} more)" if len(requests) > 1 else ""
    area.write(0, 0, ("strong", clip(request.text, area.width - width(more))), more)


def _draw_message(state: State, area: Area) -> None:
    journal = state.journal
    if state.stage == "lobby" and not (journal.hint or state.chatting):
        # The rules leave the lobby no room for a chat panel.
        draw_log(journal, area)
        return
    trouble = journal.hint or journal.alert
    text, ink = (trouble, "warning") if trouble else (journal.news, "name")
    area.paragraph(area.height - 1 if width(text) <= area.width else 0, text, ink)


def _draw_prompt(state: State, area: Area) -> None:
    if offer := _button(state):
        option, selected = offer
        click = option.action if state.dialog is None else None
        area = area.part(0, 0, area.right(0, button(option.label, selected=selected), click=click) - 1)
    x = area.write(0, 0, _prompt(state))
    if state.stage == "hand" and state.picker.typed:
        area.write(x, 0, ("quiet", "  > "), ("strong", state.picker.typed))


def _button(state: State) -> tuple[Option, bool] | None:
    """The button on the prompt line, and whether Enter presses it."""
    scene, picker = state.scene, state.picker
    if step := offers.next_step(state):
        return step, True
    if scene.asked("pass"):
        confirm = Option(
            "pass", "", f"Pass to {wording.pass_target(scene)}", partial(handling.confirm_pass, state)
        )
        return confirm, len(picker.marked) == PASSED and picker.selected is None
    if (
        (turn := scene.asked("play"))
        and picker.selected is not None
        and picker.selected in (turn.legal or ())
    ):
        return Option(
            "play", "", f"Play {wording.short(picker.selected)}", partial(handling.play, state)
        ), True
    sit = offers.take_a_seat(state)
    return (sit, False) if sit else None


def _prompt(state: State) -> Span:
    scene = state.scene
    if state.leaving:
        return "Leaving the table…"
    if wording.winners(scene):
        return "The game is over."
    if state.unread_sheet and scene.scored is None and not scene.asked("deal"):
        wanted = scene.asked("pass") or scene.asked("play")
        return (
            "accent",
            "The next hand is dealt" + (", and the table is waiting for you." if wanted else "."),
        )
    if state.finished_trick and scene.hand:
        return ("strong", wording.taking(scene, scene.hand, state.finished_trick))
    if scene.asked("deal"):
        in_company = state.stage == "lobby" and not wording.is_solo(scene)
        return ("accent", "Deal when everyone is here." if in_company else "Deal when you are ready.")
    if scene.asked("pass"):
        missing = PASSED - len(state.picker.marked)
        if not missing:
            return ("accent", "Pass these three?")
        return (
            "accent",
            f"Choose {missing} more to pass." if missing < PASSED else "Choose three cards to pass.",
        )
    if scene.asked("play"):
        return ("accent", wording.your_turn(scene))
    if scene.asked("moon"):
        return ("accent", "Choose how your moon scores.")
    return wording.waiting(scene)


def _keys(state: State) -> list[tuple[str, str]]:
    if isinstance(state.dialog, Menu):
        return [("↑↓", "choose"), ("Enter", "go"), ("Esc", "stay"), ("Ctrl-C", "quit")]
    if isinstance(state.dialog, Help):
        return [("←→", "keys or rules"), ("↑↓", "scroll"), ("Esc", "close")]
    return [*_stage_keys(state), ("/", "chat"), ("?", "help"), ("Esc", "menu")]


def _stage_keys(state: State) -> list[tuple[str, str]]:
    scene, picker = state.scene, state.picker
    if step := offers.next_step(state):
        rules = [("←→", "rules"), ("↑↓", "points")] if offers.may_set_rules(state) else []
        return [*rules, ("Enter", step.label.lower())]
    if scene.asked("pass"):
        if len(picker.marked) < PASSED:
            return [("←→", "choose"), ("Space", "mark")]
        if picker.selected is None:
            return [("←→", "change"), ("Enter", "pass")]
        return [("←→", "choose"), ("Space", "unmark"), ("↓", "done")]
    if scene.asked("moon"):
        return [("↑↓", "choose"), ("Enter", "confirm")]
    if scene.asked("play"):
        return [("←→", "choose"), ("Enter", "play")]
    keys = [("←→", "choose")] if scene.cards else [("s", "take a seat")] if offers.take_a_seat(state) else []
    return [*keys, ("Space", "skip ahead")] if state.pacer.behind else keys
