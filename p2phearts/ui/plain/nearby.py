"""The tables nearby, announced as they come and go."""

from p2phearts.api.listings import NearbyTable
from p2phearts.client.nearby import Search

from . import phrases
from .console import Console

MOST_TABLES = 20

WHY_NONE = (
    "Both computers must be on the same network: not a guest Wi-Fi, and no VPN.",
    "A firewall can hide a table too. The command p2phearts doctor looks for the cause.",
    "Or ask the host for their address, and type join and that address.",
)
_NONE_YET = "No table nearby yet. Type tables to hear why that may be, or join and an address."


class Nearby:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._announced: dict[int, NearbyTable] | None = None
        self._placed: set[int] = set()
        self._problem = ""
        self.search = Search(console.clock, self._announce, most_spoken=MOST_TABLES)
        self.announcing = True
        """False while the player is busy with another question."""

    def listing(self) -> list[str]:
        return [self._describe(number) for number in self.search.tables]

    def why_none(self) -> list[str]:
        return [self.search.problem] if self.search.problem else ["No table is in sight.", *WHY_NONE]

    def _announce(self) -> None:
        before, now = self._announced or {}, self.search.tables
        lines = [f"Table {number} has gone." for number in before if number not in now]
        # One that has just got a namesake is told again, with what sets it apart.
        placed, self._placed = self._placed, set(self.search.places)
        lines += [
            self._describe(number)
            for number in now
            if number not in before or number in self._placed - placed
        ]
        if self.search.drags and self._announced is None and not now and not self.search.problem:
            lines.append(_NONE_YET)
        if lines:
            self._announced = now
        if self.search.problem != self._problem:
            self._problem = self.search.problem
            lines.append(self._problem)
        if self.announcing:
            self._console.say(*lines)

    def _describe(self, number: int) -> str:
        return _describe(number, self.search.tables[number], self.search.places.get(number))


def _describe(number: int, table: NearbyTable, place: str | None) -> str:
    facts = [
        f"{phrases.counted(table.free, 'seat')} free" if table.free else "full",
        *["under way"] * table.playing,
        *["needs a passphrase"] * table.locked,
        phrases.terms(table.rules, table.to),
        f"{phrases.person(table.dealer)} deals",
    ]
    verb = "join" if table.free else "watch"
    where = f" at {place}" if place else ""
    return f"Type {number} to {verb} {phrases.label(table.name)}{where}: {', '.join(facts)}."
