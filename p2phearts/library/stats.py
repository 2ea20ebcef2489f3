"""A player's figures over the games saved in a home. docs/commands.md says what counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from p2phearts.api.listings import Failure
from p2phearts.api.owners import folded
from p2phearts.api.stats import Group, Rival, Stats, Streak, Streaks, Tally
from p2phearts.engine import LEVELS, SEATS
from p2phearts.storage.errors import StorageError
from p2phearts.storage.home import Home

from .losses import Losses
from .rating import form_of, plays_like, rating_of
from .stats_cache import Finish, Performance, performances

_BOTS_IN_ORDER = (*LEVELS, "mixed", "none")


def stats(home: Home, name: str | None = None) -> Stats:
    """With a name, of that player's games alone. It judges no hand."""
    return next(while_rating(home, name))


def while_rating(home: Home, name: str | None = None) -> Iterator[Stats]:
    """The figures as they stand, and again after judging each hand that the rating lacks. Raises Failure."""
    try:
        games = _games(home, name)
        figures = _figures(list(games.values()))
        losses = Losses(home, {path: game.unaided for path, game in games.items()})
        yield _rated(figures, losses)
        for _ in losses.judging():
            yield _rated(figures, losses)
    except StorageError as error:
        raise Failure(str(error)) from error


def _games(home: Home, name: str | None) -> dict[Path, Performance]:
    games = performances(home, home.phones) if name else performances(home)
    if name is None:
        return games
    from .saved import saved_games

    own = {Path(game.file) for game in saved_games(home, name)}
    return {path: game for path, game in games.items() if path in own}


def _figures(games: Sequence[Performance]) -> Stats:
    grouped: dict[tuple[str, str], list[Performance]] = defaultdict(list)
    for game in games:
        grouped[game.rules, game.bots].append(game)
    order = sorted(grouped, key=lambda key: (key[0], _BOTS_IN_ORDER.index(key[1])))
    finishes = [game.finish for game in games if game.finish]
    return Stats(
        _tally(games),
        tuple(Group(*key, _tally(grouped[key])) for key in order),
        tuple((sum(game.points) - game.others / 3) / len(game.points) for game in games if game.finish),
        tuple(sum(finish.place == seat + 1 for finish in finishes) for seat in SEATS),
        Streaks(
            _streak(finish.win > 0 for finish in finishes),
            _streak(points <= 0 for game in games for points in game.points),
        ),
        _rivals(finishes),
    )


def _rated(figures: Stats, losses: Losses) -> Stats:
    figures = replace(figures, unrated=losses.missing)
    if not (found := losses.found):
        return figures
    rating = rating_of(found)
    return replace(figures, rating=rating, plays_like=plays_like(rating), form=form_of(found))


def _tally(games: Sequence[Performance]) -> Tally:
    return Tally(
        games=sum(game.finish is not None for game in games),
        wins=sum(game.finish.win if game.finish else 0.0 for game in games),
        hands=sum(len(game.points) for game in games),
        points=sum(sum(game.points) for game in games),
        queens=sum(game.queens for game in games),
        moons=sum(game.moons for game in games),
    )


def _streak(successes: Iterable[bool]) -> Streak:
    current = longest = 0
    for success in successes:
        current = current + 1 if success else 0
        longest = max(longest, current)
    return Streak(current, longest)


def _rivals(finishes: Sequence[Finish]) -> tuple[Rival, ...]:
    """A person has a new key at each table, so they are known by name, as they last spelled it."""
    leads: dict[str, list[int]] = defaultdict(list)
    names: dict[str, str] = {}
    for finish in finishes:
        for name, lead in finish.leads.items():
            names[folded(name)] = name
            leads[folded(name)].append(lead)
    return tuple(
        Rival(names[who], sum(lead > 0 for lead in own), sum(lead < 0 for lead in own), own.count(0))
        for who, own in sorted(leads.items(), key=lambda person: (-len(person[1]), person[0]))
    )
