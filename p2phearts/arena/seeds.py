"""The deals and the bots' seeds of a match. A log can be taken up only while these stay as they are."""

from hashlib import sha256

from p2phearts.engine import Holdings, Seat, deal


def cards_of(seed: int, game: int, hand: int) -> Holdings:
    """Game 0 holds the deals that belong to no game."""
    return deal(f"p2phearts arena deal {seed} {game} {hand}")


def bot_seed(seed: int, game: int, hand: int, seat: Seat) -> bytes:
    return sha256(f"p2phearts arena bot {seed} {game} {hand} {seat}".encode()).digest()
