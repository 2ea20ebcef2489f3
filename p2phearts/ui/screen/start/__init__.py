"""The start screen: an unfinished game, the tables nearby, and the ways to a new one."""

from .keys import press
from .layout import draw
from .state import State

__all__ = ["State", "draw", "press"]
