"""What a player should know once the program has ended."""

from . import wording
from .snapshot import Snapshot


def farewell(now: Snapshot) -> str:
    """How to take the game up again. Empty if quitting keeps no seat."""
    if now.scene.adjourned:
        return wording.ADJOURNED
    way_out = now.offer("quit")
    return way_out.done if way_out and not now.parting else ""
