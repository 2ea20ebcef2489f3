"""A sound club player, who counts the cards and weighs each one by rules of thumb."""

from .moon import choose_moon
from .passing import choose_pass
from .playing import choose_play

__all__ = ["choose_moon", "choose_pass", "choose_play"]
