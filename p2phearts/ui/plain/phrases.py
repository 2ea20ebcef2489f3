"""Sentences that the table, the menus and the review share, and keeping others' words in their place."""

import re
from collections.abc import Sequence

from p2phearts.engine import SEATS, Points, Trick
from p2phearts.engine.explain import called
from p2phearts.ui.cells import visible, wrap_for_any_terminal

_ORDINARY_NAME = re.compile(r"[^\W\d_][^\s,;]*( \d+)?")
_OUR_WORDS = re.compile(r"you|(chat|note|hand|trick|hearts|nobody|player|seat|type|waiting)\b", re.IGNORECASE)
_STOPS = str.maketrans('.:!?"', "     ")
_CHAT_WIDTH = 78


def label(text: str) -> str:
    """Someone else's choice of words, unable to end one of our sentences or to begin another."""
    return " ".join(visible(text).translate(_STOPS).split())


def person(name: str) -> str:
    """Lines begin with names, so one that could be heard as the game's own words is marked as a name."""
    said = label(name)
    ordinary = said == visible(name) and _ORDINARY_NAME.fullmatch(said) and not _OUR_WORDS.match(said)
    return said if ordinary else f"Player {said}".strip()


def inner(name: str) -> str:
    """As it is written inside a sentence."""
    return "you" if name == "You" else name


def chat(name: str, text: str) -> list[str]:
    """Broken up here, since a line that the terminal broke could begin with anything."""
    lead = f"Chat from {person(name)}:"
    first, *rest = wrap_for_any_terminal(
        f"{lead} {' '.join(visible(text).split())}", _CHAT_WIDTH - len("Chat goes on: ")
    )
    return [first, *(f"Chat goes on: {more}" for more in rest)]


def number(value: int) -> str:
    """Screen readers often skip a minus sign."""
    return f"minus {-value}" if value < 0 else str(value)


def counted(count: int, thing: str) -> str:
    return f"{number(count)} {thing}{'' if count == 1 else 's'}"


def terms(rules: str, to: int) -> str:
    return f"{called(label(rules))} to {counted(to, 'point')}"


def standings(names: Sequence[str], points: Points) -> str:
    """Lowest first. A word keeps a name that ends in a number apart from its score."""
    order = sorted(SEATS, key=lambda seat: points[seat])
    apart = any(name[-1:].isdigit() for name in names)
    link = " with" if apart else ""
    return ", ".join(f"{inner(names[seat])}{link} {number(points[seat])}" for seat in order)


def plays(names: Sequence[str], trick: Trick, start: int = 0) -> str:
    """The trick from its card number `start`."""
    told = trick.plays[start:]
    sentences = []
    if told and start == 0:
        sentences.append(f"{names[trick.leader]} led the {trick.cards[0].words}.")
        told = told[1:]
    if told:
        first = f"{names[told[0][0]]} played the {told[0][1].words}"
        rest = (f"{inner(names[seat])} the {card.words}" for seat, card in told[1:])
        sentences.append(", ".join([first, *rest]) + ".")
    return " ".join(sentences)


def took(names: Sequence[str], trick: Trick, worth: int) -> str:
    cost = f", for {counted(worth, 'point')}" if worth else ""
    return f"{names[trick.winner]} took it{cost}."
