"""Cards in words: saying them, and reading them as a player would say them."""

from collections.abc import Collection
from itertools import groupby

from p2phearts.client.wording import listed
from p2phearts.engine import DECK, Card, Suit
from p2phearts.ui.layouts import narrow, why_no_command

_SPELLED = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {
    word: rank
    for words in ((*_SPELLED, "jack", "queen", "king", "ace"), "23456789tjqka")
    for rank, word in enumerate(words)
} | {"10": 8, "deuce": 0}
_SUITS = {word: suit for suit in Suit for word in (suit.plural, suit.singular, suit.plural[0], suit.symbol)}
_FILLERS = {"the", "of", "and"}
_HOW = "Name a card like queen of spades, 10 hearts or qs."


def rank(card: Card) -> str:
    return card.words.split()[0]


def spoken(cards: Collection[Card], last: str = "and") -> str:
    """Each suit is named once: `the 5 and jack of clubs and the 2 of hearts`."""
    suits = [
        f"the {listed([rank(card) for card in held], last)} of {suit.plural}"
        for suit, held in groupby(sorted(cards), lambda card: card.suit)
    ]
    return listed(suits, last) if len(cards) <= 3 else "; ".join(suits)


def of_suit(suit: Suit, cards: Collection[Card]) -> str:
    ranks = ", ".join(rank(card) for card in sorted(cards) if card.suit is suit)
    return f"{suit.plural.capitalize()}: {ranks}." if ranks else f"No {suit.plural}."


def by_suit(cards: Collection[Card]) -> list[str]:
    return [of_suit(suit, cards) for suit in Suit]


def read_suit(word: str) -> Suit:
    if (suit := _SUITS.get(narrow(word).casefold())) is None:
        raise ValueError("Name a suit: clubs, diamonds, hearts or spades.")
    return suit


def looks_like_cards(text: str) -> bool:
    words = _words(text)
    return bool(words) and words[0] in _RANKS


def read(text: str, implied: Suit | None = None) -> tuple[Card, ...]:
    """Ranks share the suit after them, as in `ace and king of spades`. A last one has the `implied` suit."""
    cards: list[Card] = []
    ranks: list[int] = []
    for word in _words(text):
        if word in _RANKS:
            ranks.append(_RANKS[word])
        elif word in _SUITS and ranks:
            cards += (DECK[13 * _SUITS[word] + each] for each in ranks)
            ranks = []
        else:
            raise ValueError(f"That is not a card. {_HOW}{why_no_command(word)}")
    if ranks and implied is not None:
        return (*cards, *(DECK[13 * implied + each] for each in ranks))
    if ranks or not cards:
        raise ValueError(f"Say the suit too. {_HOW}" if ranks else _HOW)
    return tuple(cards)


def _words(text: str) -> list[str]:
    """`qs` comes apart into its rank and suit."""
    words = []
    for word in narrow(text).casefold().translate(str.maketrans(",;.", "   ", "\ufe0e\ufe0f")).split():
        if word[:-1] in _RANKS and len(word) <= 3 and word[-1] in _SUITS:
            words += [word[:-1], word[-1]]
        elif word not in _FILLERS:
            words.append(word)
    return words
