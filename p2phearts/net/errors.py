"""What can go wrong on the network. Each message is for the player."""

import asyncio

from p2phearts.wire.codec import Malformed


class NetworkError(Exception):
    """Trying again will not help."""


class TurnedAway(NetworkError):
    """The other peer answered, and the answer was no."""


BROKEN_LINK = (OSError, EOFError, asyncio.TimeoutError, Malformed)
"""All that a bad network or a bad peer can raise from a link. It only ever ends that link."""
