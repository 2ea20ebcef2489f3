"""Deals and the bots' seeds. They come from a hash, as Python's own shuffle may change with its version."""

from hashlib import sha256

from p2phearts.engine import DECK, SEATS, Card, Seat


def deal(seed: int, game: int, hand: int) -> tuple[tuple[Card, ...], ...]:
    """Four sorted hands. Game 0 holds the deals that belong to no game."""
    deck = sorted(DECK, key=lambda card: _digest("deal", seed, game, hand, str(card)))
    return tuple(tuple(sorted(deck[13 * seat : 13 * seat + 13])) for seat in SEATS)


def bot_seed(seed: int, game: int, hand: int, seat: Seat) -> bytes:
    return _digest("bot", seed, game, hand, seat)


def _digest(*words: str | int) -> bytes:
    return sha256(" ".join(map(str, ("p2phearts arena", *words))).encode()).digest()
