"""A player's figures as text: a table and a small chart to look at, and sentences to listen to."""

from collections.abc import Sequence

from p2phearts.api.stats import Group, Stats, Tally
from p2phearts.client.wording import counted

NOTHING = "There are no figures yet. Play a hand first."

_BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.-=*#"
_HEADINGS = ("Games", "Won", "Hands", "Pts/hand", "Queens", "Moons")
_SHORT_HEADINGS = ("Games", "Won", "Hands", "Avg", "Qn", "Moon")
_RECENT = 10
"""The most games that count as the latest."""
_NOTICEABLE = 0.5
"""Points a hand."""


def table(stats: Stats, width: int) -> list[str]:
    """Lines that fit a width of 46 or more."""
    if not stats.overall.hands:
        return [NOTHING]
    rows = [("All games", stats.overall), *((_title(group), group.tally) for group in stats.groups)]
    lines = _laid_out(_HEADINGS, rows, "  ")
    if len(lines[0]) <= width:
        return lines
    # Each set of rules gets a line to itself, which leaves room for the figures.
    stacked: list[tuple[str, Tally | None]] = [("All games", stats.overall)]
    for rules in dict.fromkeys(group.rules for group in stats.groups):
        stacked.append((rules, None))
        stacked += [(f" {_company(group)}", group.tally) for group in stats.groups if group.rules == rules]
    lines = _laid_out(_HEADINGS, stacked, " ")
    return lines if len(lines[0]) <= width else _laid_out(_SHORT_HEADINGS, stacked, " ")


def grid(stats: Stats) -> list[tuple[str, ...]]:
    """The table's cells, with its headings first."""
    rows = [("All games", stats.overall), *((_title(group), group.tally) for group in stats.groups)]
    return [("", *_HEADINGS), *((title, *_cells(tally)) for title, tally in rows)]


def sparkline(stats: Stats, width: int, *, ascii_only: bool = False) -> str:
    """A bar for each of the latest games, the oldest first. A lower bar is a better game."""
    games = stats.trend[-width:] if width > 0 else ()
    if len(games) < 2:
        return ""
    bars = _ASCII_BARS if ascii_only else _BARS
    low, span = min(games), max(games) - min(games)
    return "".join(bars[round(((game - low) / span if span else 0.5) * (len(bars) - 1))] for game in games)


def trend(stats: Stats) -> str:
    """The latest games against as many before them."""
    games = stats.trend
    if not games:
        return "Finish a game to see a trend."
    if len(games) < 4:
        return f"In {counted(len(games), 'game')} you took {_gap(_mean(games))}. A trend needs 4 games."
    count = min(_RECENT, len(games) // 2)
    now, before = _mean(games[-count:]), _mean(games[-2 * count : -count])
    latest = f"In your last {count} games you took {_gap(now)}."
    if abs(now - before) < _NOTICEABLE:
        return f"{latest} That is much as in the {count} before."
    way = "better" if now < before else "worse"
    return f"{latest} That is {abs(now - before):.1f} {way} than in the {count} before."


def sentences(stats: Stats) -> list[str]:
    if not stats.overall.hands:
        return [NOTHING]
    groups = (f"{_title(group).capitalize()}: {_spoken(group.tally)}" for group in stats.groups)
    return [f"All games: {_spoken(stats.overall)}", *groups, trend(stats)]


def _laid_out(headings: Sequence[str], rows: Sequence[tuple[str, Tally | None]], gap: str) -> list[str]:
    grid = [("", *headings), *((title, *_cells(tally)) for title, tally in rows)]
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return [
        gap.join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in grid
    ]


def _cells(tally: Tally | None) -> tuple[str, ...]:
    if tally is None:
        return ("",) * len(_HEADINGS)
    counts = (tally.games, _wins(tally), tally.hands, _average(tally), tally.queens, tally.moons)
    return tuple(map(str, counts))


def _spoken(tally: Tally) -> str:
    won = f"won {_wins(tally)} of {counted(tally.games, 'game')}" if tally.games else "no finished game"
    return (
        f"{won}. {_average(tally)} points a hand over {counted(tally.hands, 'hand')}, "
        f"with {counted(tally.queens, 'queen')} and {counted(tally.moons, 'moon')}."
    )


def _title(group: Group) -> str:
    return f"{group.rules}, {_company(group)}"


def _company(group: Group) -> str:
    return "no bots" if group.bots == "none" else f"{group.bots} bots"


def _wins(tally: Tally) -> str:
    return f"{tally.wins:.1f}".removesuffix(".0")


def _average(tally: Tally) -> str:
    return f"{tally.points / tally.hands:z.1f}" if tally.hands else "-"


def _gap(points: float) -> str:
    if round(points, 1) == 0:
        return "as many points a hand as the others"
    return f"{abs(points):.1f} points a hand {'more' if points > 0 else 'fewer'} than the others"


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)
