"""The search for tables nearby, each under a number that stays its own while it is in sight."""

import asyncio
from contextlib import aclosing
from itertools import count

from p2phearts.api.listings import Failure, Hindrance, NearbyTable
from p2phearts.engine.explain import name_rules
from p2phearts.tasks import forever

from .clock import Callback, Clock
from .services import Tables

NETWORK_ACCESS = "Your computer may ask whether the game may use the network. Click Allow."
WHY_NO_TABLES = (
    "No table yet. If someone is hosting one, check that you are both on the same Wi-Fi, "
    "and not a guest network or a VPN; a firewall can also hide it."
)
ALL_HAVE_ANSWERED = 1.5
"""Seconds after which a table that is alone on the list is taken to be the only one."""
LONG_SEARCH = 4.0
"""Seconds after which an empty list needs explaining."""
_MOST_REMEMBERED = 200


class Search:
    def __init__(self, clock: Clock, changed: Callback, *, most_spoken: int | None = None) -> None:
        """A list that is spoken is short, and gives no number to a second table: it may yet be typed."""
        self._clock = clock
        self._changed = changed
        self._most_spoken = most_spoken
        self._numbers: dict[str, int] = {}
        self._unused = count(1)
        self._all_have_answered = False
        self._found = asyncio.Event()
        self.tables: dict[int, NearbyTable] = {}
        self.places: dict[int, str] = {}
        """Where each table is whose name is like another's, as its host's lobby says it."""
        self.problem = ""
        self.drags = False

    async def run(self, tables: Tables) -> None:
        """Ends only if it cannot look at all. `problem` says why, or what hinders it meanwhile."""
        timers = [
            self._clock.call_later(ALL_HAVE_ANSWERED, self._stop_expecting_more),
            self._clock.call_later(LONG_SEARCH, self._drag),
        ]
        try:
            async with aclosing(tables.nearby()) as changes:
                async for listed in changes:
                    if isinstance(listed, Hindrance):
                        self.problem = listed.why
                        self._changed()
                    else:
                        self._list(listed)
        except Failure as failure:
            self.problem = str(failure)
            self._list(())
        finally:
            for timer in timers:
                timer.cancel()

    async def only_table(self) -> NearbyTable:
        """Never comes if several are found at first."""
        await self._found.wait()
        return next(iter(self.tables.values())) if len(self.tables) == 1 else await forever()

    def _list(self, listed: tuple[NearbyTable, ...]) -> None:
        known = {table.id for table in self.tables.values()}
        shown = sorted(listed, key=lambda table: table.id not in known)[: self._most_spoken]
        if self._most_spoken is None or len(self._numbers) > _MOST_REMEMBERED:
            self._numbers = {table.id: self._numbers[table.id] for table in shown if table.id in known}
        numbers = count(1) if self._most_spoken is None else self._unused
        for table in shown:
            if table.id not in self._numbers:
                self._numbers[table.id] = next(each for each in numbers if each not in self._numbers.values())
        self.tables = dict(sorted((self._numbers[table.id], table) for table in shown))
        self.places = {}
        if len(self.tables) > 1:
            from .lookalikes import places  # The start screen does not wait for it.

            self.places = places(self.tables)
        self._note_finds()
        self._changed()

    def _stop_expecting_more(self) -> None:
        self._all_have_answered = True
        self._note_finds()

    def _note_finds(self) -> None:
        if self._all_have_answered and self.tables:
            self._found.set()

    def _drag(self) -> None:
        self.drags = True
        self._changed()


def describe(table: NearbyTable, place: str = "") -> str:
    """A place comes first, where no window is too narrow for it."""
    room = f"{table.free} free" if table.free else "full"
    marks = ["playing"] * table.playing + ["locked"] * table.locked
    return " · ".join(
        [*filter(None, [place]), room, *marks, name_rules(table.rules, table.to), f"{table.dealer} deals"]
    )
