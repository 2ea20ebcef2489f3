"""Drawing the player's own cards."""

from functools import partial

from p2phearts.engine import Card

from ...canvas import Area, Span
from ...cards import Look, card_size, draw_card
from .. import handling
from ..picker import arranged
from ..state import State

_SUIT_GAP = 2
_FULL_HAND = 13


def hand_height(*, large: bool) -> int:
    """A card, with a row above for it to rise into and a row below for a mark."""
    return card_size(large=large)[1] + 2


def draw_hand(state: State, area: Area, *, large: bool) -> None:
    area.fill("felt")
    if state.scene.you is None:
        area.centre(area.height // 2, ("quiet", "You are watching. The players' cards are hidden from you."))
        return
    width, height = card_size(large=large)
    cards = arranged(state.scene.cards)
    suits = list(dict.fromkeys(card.suit for card in cards))
    left = (area.width - width * len(cards) - _SUIT_GAP * (len(suits) - 1)) // 2
    for index, card in enumerate(cards):
        column = area.part(left + width * index + _SUIT_GAP * suits.index(card.suit), 0, width)
        look = _look(state, card)
        raised = _marked(state, card) or (look == "chosen" and not state.scene.asked("pass"))
        draw_card(column.part(0, 0 if raised else 1, height=height), card, look)
        column.centre(height + 1, _mark(state, card))
        if _marked(state, card):
            column.centre(height, ("strong", "pass"))
        column.on_click(partial(handling.click, state, card))


def _marked(state: State, card: Card) -> bool:
    return card in state.picker.marked and not state.scene.received


def _look(state: State, card: Card) -> Look:
    turn = state.scene.asked("play")
    if turn and card not in (turn.legal or ()):
        return "barred"
    if card == state.picker.selected:
        return "chosen"
    return "marked" if _marked(state, card) or _new(state, card) else "plain"


def _new(state: State, card: Card) -> bool:
    return card in state.scene.received and len(state.scene.cards) == _FULL_HAND


def _mark(state: State, card: Card) -> Span:
    selected, new = card == state.picker.selected, _new(state, card)
    return ("accent" if selected else "strong", "▲" * selected + "new" * new)
