"""Dropping the Enters and clicks that nobody meant: doubled ones, and those of a key held down."""

from math import inf

from p2phearts.client.clock import Callback, Clock, Timer
from p2phearts.frozen import frozen

DOUBLED = 0.3
DOUBLE_CLICK = 0.5
FIRST_REPEAT = 1.1
"""The longest that a keyboard waits before a held key starts to repeat."""
NEXT_REPEAT = 0.15
"""The longest that it waits between repeats after that."""


@frozen
class Repeatable:
    """An action that people click several times in a row, such as Next."""

    action: Callback

    def __call__(self) -> None:
        self.action()


@frozen
class Deliberate:
    """An action that people expect a double click to take, and that has to say why it does not."""

    action: Callback
    explain: Callback

    def __call__(self) -> None:
        self.action()


class RepeatFilter:
    """A terminal reports no key releases, so a held key's first repeat looks like a second press.

    An Enter that could be one is held back for a moment, and dropped if another comes on its heels.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._entered_at = -inf
        self._doubtful: tuple[Timer, Callback] | None = None
        self._last_click = (0, 0, -inf)

    def press(self, key: str, action: Callback) -> None:
        if key != "enter":
            self._other_input()
            action()
            return
        now = self._clock.time()
        gap, self._entered_at = now - self._entered_at, now
        if gap < DOUBLED:
            self._withdraw()
        elif gap < FIRST_REPEAT:
            self._doubtful = (self._clock.call_later(NEXT_REPEAT, self._let_through), action)
        else:
            action()

    def click(self, x: int, y: int, action: Callback) -> None:
        self._other_input()
        now = self._clock.time()
        (last_x, last_y, then), self._last_click = self._last_click, (x, y, now)
        doubled = now - then < DOUBLE_CLICK and abs(x - last_x) <= 1 and y == last_y
        if not doubled or isinstance(action, Repeatable):
            action()
        elif isinstance(action, Deliberate):
            action.explain()

    def _other_input(self) -> None:
        self._entered_at = -inf
        self._let_through()

    def _let_through(self) -> None:
        if action := self._withdraw():
            action()

    def _withdraw(self) -> Callback | None:
        if self._doubtful is None:
            return None
        (timer, action), self._doubtful = self._doubtful, None
        timer.cancel()
        return action
