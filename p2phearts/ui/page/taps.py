"""Reading what a tap carries. Whatever does not fit is a Refusal."""

from collections.abc import Collection
from typing import TypeVar

from p2phearts.api import commands as cmd
from p2phearts.client import lobby
from p2phearts.client.actions import Action, Passphrase, Refusal
from p2phearts.client.snapshot import Snapshot
from p2phearts.engine import LEVELS, SEATS, Card, Rules
from p2phearts.text import LONGEST_CHAT, LONGEST_NAME, UNSEEN_NAME, clean, is_visible

from .views.buttons import name_of
from .window import STALE, Tap

T = TypeVar("T")


def action(tap: Tap, now: Snapshot) -> Action:
    match tap.do:
        case "pass":
            return cmd.Pass(_cards(tap, 3))
        case "play":
            return cmd.Play(*_cards(tap, 1))
        case "say":
            return cmd.Say(text(tap, "A line of chat", LONGEST_CHAT))
        case "passphrase":
            return Passphrase(tap.text)
        case "sit":
            return cmd.Sit(one_of(tap, "seat", SEATS))
        case "swap" | "level" | "answer" | "rules":
            return _dealers(tap, now)
    for offer in now.offers:
        if name_of(offer) == tap.do:
            return offer.action
    raise Refusal(STALE)


def one_of(tap: Tap, field: str, allowed: Collection[T]) -> T:
    given = tap.fields.get(field)
    for value in allowed:
        if type(value) is type(given) and value == given:  # Types are compared because 0 == False.
            return value
    raise Refusal(f"That {field} is not one of those on offer, so nothing was done.")


def text(tap: Tap, what: str, longest: int) -> str:
    if not 1 <= len(typed := clean(tap.text)) <= longest:
        raise Refusal(f"{what} has 1 to {longest} characters.")
    return typed


def name(tap: Tap) -> str:
    if not is_visible(typed := text(tap, "A name", LONGEST_NAME)):
        raise Refusal(UNSEEN_NAME)
    return typed


def rules(tap: Tap, start: Rules) -> Rules:
    """With the tap's fields, and then with the preset that its text names, if any."""
    try:
        changed = start.with_fields(tap.fields)
        return changed.with_preset(tap.text) if tap.text else changed
    except ValueError as error:
        raise Refusal(str(error)) from None


def _dealers(tap: Tap, now: Snapshot) -> cmd.Command:
    table = now.scene.table
    if table is None or not (now.scene.in_lobby and now.scene.asked("deal")):
        raise Refusal("Only the dealer can change that, and only before the first deal.")
    match tap.do:
        case "swap":
            first = one_of(tap, "seat", SEATS)
            return cmd.Swap(first, one_of(tap, "other", [seat for seat in SEATS if seat != first]))
        case "level":
            return cmd.SetBots(one_of(tap, "level", LEVELS), one_of(tap, "seat", SEATS))
        case "answer":
            form = {question.title: question.answers for question in lobby.questions(now, table)}
            answers = form[one_of(tap, "question", form)]
            return answers[one_of(tap, "answer", answers)]
        case _:
            return cmd.SetRules(rules(tap, table.rules))


def _cards(tap: Tap, count: int) -> tuple[Card, ...]:
    if len(tap.cards) != count:
        raise Refusal("Choose one card." if count == 1 else "Choose three cards.")
    try:
        return tuple(map(Card.parse, tap.cards))
    except ValueError as error:
        raise Refusal(str(error)) from None
