"""Time as the interfaces use it, so that a test can step through it."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

Callback: TypeAlias = Callable[[], object]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """An asyncio event loop is one."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callback, /) -> Timer: ...
