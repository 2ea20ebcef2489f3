"""The start screen: an unfinished game, the tables nearby, the ways to a new one, and the player's own."""

from .visit import choose
from .welcome import welcome

__all__ = ["choose", "welcome"]
