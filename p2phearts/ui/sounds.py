"""Sounding cues in a terminal: as tunes where the computer can play them, and else on the bell."""

import asyncio
import io
import math
import threading
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from p2phearts.client.clock import Callback, Clock
from p2phearts.client.cues import RINGS, TUNES, Cue
from p2phearts.client.services import Preferences

_RATE = 11025
_LOUDEST = 6000
_ATTACK = 0.012
_REST = 1.1
"""Seconds after a cue's last ring, so that it can be counted apart from the next."""


class Sounder:
    """It sounds one cue at a time. One that is still waiting is not added again."""

    def __init__(self, clock: Clock, preferences: Preferences, ring: Callback) -> None:
        self._preferences = preferences
        self._clock = clock
        self._ring = ring
        self._queue: list[Cue] = []
        self._is_busy = False
        self._has_speaker = True

    def sound(self, cue: Cue) -> None:
        if self._preferences.settings.sounds and cue not in self._queue:
            self._queue.append(cue)
        if not self._is_busy:
            self._next()

    def bell(self) -> None:
        """It would spoil the count of a cue that is being rung."""
        if self._has_speaker or not self._is_busy:
            self._ring()

    def _next(self) -> None:
        from p2phearts.system import speaker

        self._is_busy = bool(self._queue)
        if not self._queue:
            return
        cue = self._queue.pop(0)
        self._has_speaker &= speaker.is_near()
        if self._has_speaker:
            self._play(cue, speaker.play)
        elif rings := RINGS[cue]:
            self._ring()
            for delay in rings[1:]:
                self._clock.call_later(delay, self._ring)
            self._clock.call_later(rings[-1] + _REST, self._next)
        else:
            self._next()

    def _play(self, cue: Cue, play: Callable[[bytes], bool]) -> None:
        loop = asyncio.get_running_loop()

        def finish(was_played: bool) -> None:
            if not was_played:
                self._has_speaker = False
                self._queue.insert(0, cue)
            self._next()

        def work() -> None:
            was_played = play(recording(cue))
            with suppress(RuntimeError):  # The game has ended.
                loop.call_soon_threadsafe(finish, was_played)

        # Nobody should have to hear a tune out in order to quit.
        threading.Thread(target=work, daemon=True).start()


@cache
def recording(cue: Cue) -> bytes:
    """A WAV file. Each note is struck and dies away, as on the page."""
    import wave

    samples = [0.0] * round(_RATE * max(start + length for _, start, length in TUNES[cue]))
    for pitch, start, length in TUNES[cue]:
        # A laptop's speaker gives little of a low note but its overtones.
        overtone = 0.4 * (pitch < 300)
        for index in range(int(_RATE * length) - 1):
            time = index / _RATE
            angle, level = math.tau * pitch * time, min(time / _ATTACK, math.exp(-5 * time / length))
            samples[int(_RATE * start) + index] += level * (math.sin(angle) + overtone * math.sin(3 * angle))
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, _RATE, 0, "NONE", ""))
        out.writeframes(array("h", (round(_LOUDEST * sample) for sample in samples)).tobytes())
    return file.getvalue()
