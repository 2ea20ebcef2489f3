"""The two seconds in which the moon comes up. After them no timer runs."""

from p2phearts.client.clock import Clock

_FRAMES = 16
_FRAME_SECONDS = 0.125


class Moonrise:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._hand = 0
        self.frames_left = 0

    @property
    def to_go(self) -> float:
        """From 1 to 0. It slows down towards the end."""
        return (self.frames_left / _FRAMES) ** 2

    def begin(self, hand: int) -> None:
        """Once for a hand, though its shooter is first asked and then told."""
        if hand != self._hand and not self.frames_left:
            self._hand, self.frames_left = hand, _FRAMES + 1
            self._step()

    def _step(self) -> None:
        self.frames_left -= 1
        if self.frames_left:
            self._clock.call_later(_FRAME_SECONDS, self._step)
