"""What a player should know once the program has ended, or has been paused."""

from . import wording
from .snapshot import Snapshot


def farewell(now: Snapshot) -> str:
    """How to take the game up again. Empty if quitting keeps no seat."""
    if now.scene.adjourned:
        return wording.ADJOURNED
    way_out = now.offer("quit")
    return way_out.done if way_out and not now.parting else ""


def paused(now: Snapshot | None) -> str:
    """Nobody waits for a game against the bots, or for someone who only watches and carries no phone."""
    if now is None or not _is_waited_for(now):
        return "Hearts is paused. Type fg to go on."
    return "Hearts is paused, and the table is waiting for you. Type fg to go on."


def _is_waited_for(now: Snapshot) -> bool:
    scene = now.scene
    if scene.seated is None or now.over or now.closed:
        return False
    if scene.carrying and scene.carrying.guests:
        return True
    return scene.you is not None and any(seat != scene.you for seat in scene.seated.people)
