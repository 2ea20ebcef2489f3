"""Seeded deals, for the hands that are played face up. Peers deal in secret, in `p2phearts.deal`."""

from collections import Counter
from collections.abc import Collection, Mapping
from hashlib import sha256
from itertools import islice
from typing import TypeAlias

from .cards import DECK, Card
from .seats import SEATS, Seat

Holdings: TypeAlias = tuple[tuple[Card, ...], ...]
"""Some cards for each seat, sorted."""


def deal(seed: str, given: Mapping[Seat, Collection[Card]] | None = None) -> Holdings:
    """Thirteen cards each: those `given` to the seat, and then the next in the seed's order.

    That order comes from a hash, as Python's own shuffle may change with its version. It is part of the
    arena's log format.
    """
    given = given or {}
    if any(seat not in SEATS or len(cards) > 13 for seat, cards in given.items()):
        raise ValueError("Each of the seats 0 to 3 can be given up to 13 cards.")
    fixed = Counter(card for cards in given.values() for card in cards)
    if twice := [card for card, times in fixed.items() if times > 1]:
        raise ValueError(f"The {twice[0].words} is given more than once.")

    def place(card: Card) -> bytes:
        return sha256(f"{seed} {card}".encode(errors="surrogatepass")).digest()

    rest = iter(sorted(set(DECK).difference(fixed), key=place))
    piles = (given.get(seat, ()) for seat in SEATS)
    return tuple(tuple(sorted([*pile, *islice(rest, 13 - len(pile))])) for pile in piles)
