"""Time that a test moves, and waiting until the event loop has nothing left to do."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass
class Alarm:
    at: float
    callback: Callable[[], object]
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True


@dataclass
class SteppedClock:
    now: float = 0
    alarms: list[Alarm] = field(default_factory=list)

    def time(self) -> float:
        return self.now

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Alarm:
        self.alarms.append(Alarm(self.now + delay, callback))
        return self.alarms[-1]

    def advance(self, seconds: float) -> bool:
        """Returns whether any alarm rang."""
        end, rang = self.now + seconds, False
        while due := [alarm for alarm in self.alarms if alarm.at <= end and not alarm.cancelled]:
            alarm = min(due, key=lambda alarm: alarm.at)
            alarm.cancel()
            self.now, rang = alarm.at, True
            alarm.callback()
        self.now = end
        return rang


async def idle() -> None:
    """However many turns of the loop that takes. asyncio has no public way to ask."""
    await asyncio.sleep(0)
    while asyncio.get_running_loop()._ready:  # noqa: ASYNC110
        await asyncio.sleep(0)
