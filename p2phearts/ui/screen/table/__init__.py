"""Being at a table: getting in, the lobby, the hands and the score sheets."""

from .keys import press
from .layout import draw
from .state import Passphrase, State

__all__ = ["Passphrase", "State", "draw", "press"]
