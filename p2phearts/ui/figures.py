"""A player's figures as text: a table and a small chart to look at, and sentences to listen to."""

from collections.abc import Sequence
from math import hypot

from p2phearts.api.stats import Form, Group, Rival, Stats, Streak, Tally
from p2phearts.client.wording import counted, listed

from . import cells

NOTHING = "There are no figures yet. Play a hand first."

BARS = "▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.-=*#"
_HEADINGS = ("Games", "Won", "Hands", "Pts/hand", "Queens", "Moons")
_SHORT_HEADINGS = ("Games", "Won", "Hands", "Avg", "Qn", "Moon")
_RECENT = 10
"""The most games that count as the latest."""
_NOTICEABLE = 0.5
"""Points a hand."""
_PLACES = ("first", "second", "third", "last")
_MOST_RIVALS = 12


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
    bars = _ASCII_BARS if ascii_only else BARS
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


def record(stats: Stats) -> list[str]:
    """The places, the streaks, and the record against each person."""
    places = [f"{place} {_times(count)}" for place, count in zip(_PLACES, stats.places, strict=True) if count]
    more = len(stats.people) - _MOST_RIVALS
    lines = [
        f"You came {listed(places)}." * bool(places),
        _streak("Wins", stats.streaks.wins),
        _streak("Hands with no points", stats.streaks.clean_hands),
        *map(_rival, stats.people[:_MOST_RIVALS]),
        f"You have played {more} more, whom p2phearts stats --json lists." * (more > 0),
    ]
    return [line for line in lines if line]


def rating(stats: Stats) -> list[str]:
    """With a last sentence on the hands that have yet to be judged, if there are any."""
    left = [f"{counted(stats.unrated, 'hand')} still to judge."] * bool(stats.unrated)
    if (rated := stats.rating) is None:
        return left or ["You have no rating yet. It needs a hand played without a hint or the coach."]
    return [
        f"Your rating is {rated.loss:.1f}, give or take {rated.stderr:.1f}, "
        f"over {counted(rated.hands, 'hand')}. "
        "That is the points a hand that your choices give away against the best bot's.",
        _likeness(stats.plays_like),
        *([_form(stats.form)] if stats.form else []),
        *left,
    ]


def judging(stats: Stats) -> str:
    return f"Judging your hands for the rating: {stats.unrated} to go."


def sentences(stats: Stats) -> list[str]:
    """All but the rating, which may come later."""
    if not stats.overall.hands:
        return [NOTHING]
    groups = (f"{_title(group).capitalize()}: {_spoken(group.tally)}" for group in stats.groups)
    return [f"All games: {_spoken(stats.overall)}", *groups, *record(stats), trend(stats)]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _streak(what: str, streak: Streak) -> str:
    return f"{what} in a row: {streak.current} now, {streak.longest} at best." * bool(streak.longest)


def _rival(rival: Rival) -> str:
    level = f", level in {rival.level}" * bool(rival.level)
    return f"Against {rival.name}: ahead in {counted(rival.ahead, 'game')}, behind in {rival.behind}{level}."


def _likeness(like: str | None) -> str:
    match (like or "").split():
        case []:
            return "A few more hands will show which bot you play like."
        case ["below", level]:
            return f"You do not yet play as well as {level}."
        case [level]:
            return f"You play like {level}."
        case _:
            return f"You play {like}."


def _form(form: Form) -> str:
    """Only a change of twice its error is called one."""
    now, before = form.latest, form.before
    verdict = "you are improving" if now.loss < before.loss else "you have slipped"
    if abs(now.loss - before.loss) <= 2 * hypot(now.stderr, before.stderr):
        verdict = "too close to tell"
    return (
        f"Your last {now.hands} hands rate {now.loss:.1f}, "
        f"and the {before.hands} before {before.loss:.1f}: {verdict}."
    )


def _laid_out(headings: Sequence[str], rows: Sequence[tuple[str, Tally | None]], gap: str) -> list[str]:
    grid = [("", *headings), *((title, *_cells(tally)) for title, tally in rows)]
    widths = [max(map(cells.width, column)) for column in zip(*grid, strict=True)]
    return [
        gap.join([cells.ljust(row[0], widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in grid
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
    return f"{tally.points / tally.hands:.1f}" if tally.hands else "-"


def _gap(points: float) -> str:
    if round(points, 1) == 0:
        return "as many points a hand as the others"
    return f"{abs(points):.1f} points a hand {'more' if points > 0 else 'fewer'} than the others"


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)
