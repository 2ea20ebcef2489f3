"""The tables nearby, announced as they come and go, each under a number that stays its own."""

import asyncio
from contextlib import aclosing
from itertools import count

from p2phearts.api.listings import Failure, NearbyTable
from p2phearts.client.services import ALL_HAVE_ANSWERED, Tables

from . import phrases
from .console import Console

LONG_SEARCH = 6.0
MOST_TABLES = 20
_MOST_NUMBERS = 200
WHY_NONE = (
    "Both computers must be on the same network: not a guest Wi-Fi, and no VPN.",
    "A firewall can hide a table too. The command p2phearts doctor looks for the cause.",
    "Or ask the host for their address, and type join and that address.",
)


class Nearby:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._numbers: dict[str, int] = {}
        self._unused = count(1)
        self._problem = ""
        self._searched = False
        self._changed = asyncio.Event()
        self.tables: dict[int, NearbyTable] = {}
        self.announcing = True
        """False while the player is busy with another question."""

    async def browse(self, tables: Tables) -> None:
        clock = self._console.clock
        timers = [
            clock.call_later(ALL_HAVE_ANSWERED, self._stop_expecting_more),
            clock.call_later(LONG_SEARCH, self._search_drags),
        ]
        try:
            async with aclosing(tables.nearby()) as changes:
                async for listed in changes:
                    self._list(listed)
        except Failure as failure:
            self.tables, self._problem = {}, str(failure)
            self._announce(self._problem)
        finally:
            for timer in timers:
                timer.cancel()

    async def first_found(self) -> list[NearbyTable]:
        while not (self._searched and self.tables):
            self._changed.clear()
            await self._changed.wait()
        return list(self.tables.values())

    def listing(self) -> list[str]:
        return [_describe(*entry) for entry in sorted(self.tables.items())]

    def why_none(self) -> list[str]:
        return [self._problem] if self._problem else ["No table is in sight.", *WHY_NONE]

    def _list(self, listed: tuple[NearbyTable, ...]) -> None:
        before = self.tables
        if len(self._numbers) > _MOST_NUMBERS:
            self._numbers = {table.id: number for number, table in before.items()}
        shown = sorted(listed, key=lambda table: self._numbers.get(table.id) not in before)[:MOST_TABLES]
        for table in shown:
            if table.id not in self._numbers:
                self._numbers[table.id] = next(self._unused)
        self.tables = {self._numbers[table.id]: table for table in shown}
        self._announce(
            *(f"Table {number} has gone." for number in before if number not in self.tables),
            *(_describe(number, table) for number, table in self.tables.items() if number not in before),
        )
        self._changed.set()

    def _stop_expecting_more(self) -> None:
        self._searched = True
        self._changed.set()

    def _search_drags(self) -> None:
        if not self._numbers:
            self._announce(
                "No table nearby yet. Type tables to hear why that may be, or join and an address."
            )

    def _announce(self, *lines: str) -> None:
        if self.announcing:
            self._console.say(*lines)


def _describe(number: int, table: NearbyTable) -> str:
    facts = [
        f"{phrases.counted(table.free, 'seat')} free" if table.free else "full",
        *["under way"] * table.playing,
        *["needs a passphrase"] * table.locked,
        phrases.terms(table.rules, table.to),
        f"{phrases.person(table.dealer)} deals",
    ]
    verb = "join" if table.free else "watch"
    return f"Type {number} to {verb} {phrases.label(table.name)}: {', '.join(facts)}."
