"""Cards and rules, the public state of a game, one seat's view and its claims, and a hand played face up."""

from importlib import import_module
from typing import TYPE_CHECKING

from .cards import (
    CLUBS,
    DECK,
    DIAMONDS,
    HEARTS,
    JACK,
    POINT_CARDS,
    QUEEN,
    SPADES,
    TWO_OF_CLUBS,
    Card,
    Suit,
)
from .house_rules import Direction
from .rules import LEVELS, PRESETS, BotLevel, MoonChoice, Rules
from .seats import SEATS, Points, Seat, giver, receiver

# The start screen needs only the rules, so the game itself is imported when it is first asked for.
if TYPE_CHECKING:
    from .claims import claim_refusal, sure_lead
    from .dealer import Holdings, deal
    from .face_up import Choice, FaceUp, Refused
    from .game import Game, Moon, Score
    from .hand import Hand, Trick
    from .view import View
else:

    def __getattr__(name):
        if name in __all__:
            for module in ("hand", "game", "view", "claims", "dealer", "face_up"):
                if name in (found := vars(import_module(f"{__name__}.{module}"))):
                    return globals().setdefault(name, found[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "CLUBS",
    "DECK",
    "DIAMONDS",
    "HEARTS",
    "JACK",
    "LEVELS",
    "POINT_CARDS",
    "PRESETS",
    "QUEEN",
    "SEATS",
    "SPADES",
    "TWO_OF_CLUBS",
    "BotLevel",
    "Card",
    "Choice",
    "Direction",
    "FaceUp",
    "Game",
    "Hand",
    "Holdings",
    "Moon",
    "MoonChoice",
    "Points",
    "Refused",
    "Rules",
    "Score",
    "Seat",
    "Suit",
    "Trick",
    "View",
    "claim_refusal",
    "deal",
    "giver",
    "receiver",
    "sure_lead",
]
