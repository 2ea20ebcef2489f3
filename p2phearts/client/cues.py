"""The moments that are worth a sound, and the sound of each. Every interface plays these."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeAlias

from p2phearts.api import events as ev
from p2phearts.engine import QUEEN

from . import felt
from .pacer import Beat
from .snapshot import Snapshot


class Cue(StrEnum):
    TURN = "turn"
    BROKEN = "broken"
    QUEEN = "queen"
    MOON = "moon"
    KNOCK = "knock"
    """Someone is at the door, or a vote is put."""
    CHAT = "chat"


Note: TypeAlias = tuple[float, float, float]
"""A pitch in hertz, a start and a length in seconds."""

TUNES: dict[Cue, tuple[Note, ...]] = {
    Cue.TURN: ((659, 0, 0.5), (988, 0.11, 0.7)),
    Cue.BROKEN: ((784, 0, 0.25), (554, 0.1, 0.5)),
    Cue.QUEEN: ((147, 0, 0.9), (156, 0, 0.9), (220, 0.12, 0.8)),
    Cue.MOON: ((392, 0, 1), (494, 0.16, 1), (587, 0.32, 1), (784, 0.48, 1.2), (988, 0.64, 1.8)),
    Cue.KNOCK: ((262, 0, 0.12), (262, 0.16, 0.12), (262, 0.32, 0.16)),
    Cue.CHAT: ((1175, 0, 0.15),),
}
RINGS: dict[Cue, tuple[float, ...]] = {
    Cue.TURN: (0,),
    Cue.BROKEN: (0, 0.4),
    Cue.QUEEN: (0, 0.4, 0.8),
    Cue.MOON: (0, 0.4, 0.8, 1.2),
    Cue.KNOCK: (0, 0.25, 1, 1.25),
    Cue.CHAT: (),
}
"""When to ring, in seconds, where there is only a bell."""


class Cues:
    """Gathers them beat by beat, and hands them out at each change."""

    def __init__(self) -> None:
        self.listeners: list[Callable[[Cue], object]] = []
        self._due: list[Cue] = []
        self._is_retold = False

    def add(self, cue: Cue) -> None:
        if cue not in self._due:
            self._due.append(cue)

    def note(self, beat: Beat, before: Snapshot, now: Snapshot) -> None:
        match beat:
            case ev.Table(amended=False):
                self._is_retold = not before.scene.in_lobby
            case ev.CaughtUp() | ev.Unchecked():
                # On arriving, a retelling is known only by its end. What it asks is still due.
                self._is_retold = False
                self._due = [cue for cue in self._due if cue in (Cue.TURN, Cue.KNOCK)]
            case ev.Ask() if beat.is_request and beat not in before.scene.asks:
                self.add(Cue.KNOCK)
            case ev.Said(name) if name != now.scene.gathering.you and not self._is_retold:
                self.add(Cue.CHAT)
            # A lesson has its own words for these.
            case _ if not (self._is_retold or now.scene.is_lesson) and (cue := _moment(beat, before, now)):
                self.add(cue)
            case _:
                pass

    def hand_out(self) -> None:
        due, self._due = self._due, []
        for cue in due:
            for listener in self.listeners:
                listener(cue)


def _moment(beat: Beat, before: Snapshot, now: Snapshot) -> Cue | None:
    if felt.shows_the_moon(now) and not felt.shows_the_moon(before):
        return Cue.MOON
    if not isinstance(beat, ev.Played):
        return None
    if now.finished_trick and QUEEN in now.finished_trick.cards:
        return Cue.QUEEN
    was, hand = before.scene.hand, now.scene.hand
    return Cue.BROKEN if hand and hand.broken and not (was and was.broken) else None
