"""The 52 cards, and how they are written and typed."""

from __future__ import annotations

from enum import IntEnum

_RANK_LETTERS = "23456789TJQKA"
_RANK_WORDS = (*map(str, range(2, 11)), "jack", "queen", "king", "ace")
# Phones put a variation selector after a suit to draw it as an emoji.
_TYPED = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def plural(self) -> str:
        return self.name.lower()

    @property
    def singular(self) -> str:
        return self.plural[:-1]

    @property
    def cards(self) -> frozenset[Card]:
        return _SUITS[self]


class Card(int):
    """A number from 0 to 51: suit * 13 + rank, so cards sort by suit and then by rank."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> Card:
        """Reads `QS`, `10h` or `q♠`. Raises ValueError with a message for the player."""
        card = _BY_TEXT.get(text.strip().upper().translate(_TYPED).replace("10", "T"))
        if card is None:
            raise ValueError(f"{text[:20]!r} is not a card. Write a rank and a suit, like 2C, 10H or QS.")
        return card

    @property
    def suit(self) -> Suit:
        return _SUIT_OF[self]

    @property
    def rank(self) -> int:
        """0 for the two, up to 12 for the ace."""
        return self % 13

    @property
    def words(self) -> str:
        return f"{_RANK_WORDS[self.rank]} of {self.suit.plural}"

    def __str__(self) -> str:
        return _RANK_LETTERS[self.rank] + self.suit.name[0]

    __repr__ = __str__


DECK = tuple(Card(number) for number in range(52))
_SUIT_OF = tuple(Suit(card // 13) for card in DECK)
_SUITS = tuple(frozenset(card for card in DECK if card.suit is suit) for suit in Suit)
_BY_TEXT = {str(card): card for card in DECK}

CLUBS, DIAMONDS, HEARTS, SPADES = _SUITS
TWO_OF_CLUBS = _BY_TEXT["2C"]
JACK = _BY_TEXT["JD"]
QUEEN = _BY_TEXT["QS"]
POINT_CARDS = HEARTS | {QUEEN}
