"""Cards, rules, the public state of a game and one seat's view. It holds no hidden card."""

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
from .game import Game, Moon, Score
from .hand import Hand, Trick
from .rules import LEVELS, PRESETS, BotLevel, Direction, MoonChoice, Rules
from .seats import SEATS, Points, Seat, giver, receiver
from .view import View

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
    "Direction",
    "Game",
    "Hand",
    "Moon",
    "MoonChoice",
    "Points",
    "Rules",
    "Score",
    "Seat",
    "Suit",
    "Trick",
    "View",
    "giver",
    "receiver",
]
