"""Where a command's arguments lead: to the start screen, to a table, or into a record."""

from __future__ import annotations

import os
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from p2phearts.api import openings
from p2phearts.api.listings import Failure
from p2phearts.api.owners import folded
from p2phearts.engine import Seat
from p2phearts.library import Library
from p2phearts.preferences import Preferences
from p2phearts.school import School
from p2phearts.storage.home import Home

from . import values
from .arguments import chosen_rules

if TYPE_CHECKING:
    from p2phearts.api.review import Replay, Review


def opening(args: Namespace, home: Home, preferences: Preferences) -> openings.Opening:
    if args.command == "replay":
        return _replay(args.file, home)
    if args.command == "start":
        remembered = preferences.settings
        return openings.Start(chosen_rules(args, remembered.rules), args.bots or remembered.bots)
    return way(args, home, preferences.name)


def way(args: Namespace, home: Home, name: str) -> openings.Way:
    match args.command:
        case "solo":
            return openings.Solo(args.rules, args.bots or values.DEFAULT_BOT)
        case "host":
            return openings.Host(args.rules, args.bots or values.DEFAULT_BOT)
        case "join":
            return openings.Join(args.target)
        case "learn":
            from p2phearts.lessons import course

            # An unknown lesson is refused before any screen opens.
            return openings.Learn(None if args.lesson is None else course.find(args.lesson).id)
        case "practice" if args.resume is not None:
            return openings.ResumePractice(args.resume or None)
        case "practice" if args.record is not None:
            return _play_on(args, _replay(args.record, home), name)
        case "practice":
            return openings.Practice(args.rules, args.bots or values.DEFAULT_BOT, args.deal, args.daily)
        case _:
            return _resumed(args, home, name)


def _resumed(args: Namespace, home: Home, name: str) -> openings.Resume | openings.ResumePractice:
    """A practice game is taken up only where no game that counts could be meant."""
    target = args.target or None
    if not args.phones and School(home, lambda: name).stopped(target):
        from p2phearts.library.saved import is_named

        games = (game for game in Library(home).games() if game.state != "over")
        if not any(target is None or is_named(target, game.id, game.name) for game in games):
            return openings.ResumePractice(target)
    return openings.Resume(target or "")


def _play_on(args: Namespace, replay: Replay, name: str) -> openings.PlayOn:
    hands = len(replay.hands)
    if not 1 <= args.hand <= hands:
        has = {0: "no finished hand", 1: "only hand 1"}.get(hands, f"hands 1 to {hands}")
        raise Failure(f"There is no hand {args.hand} in that record. It has {has}.")
    if args.trick is not None and not 1 <= args.trick <= 13:
        raise Failure(f"There is no trick {args.trick} in that hand. It has tricks 1 to 13.")
    review = replay.hands[args.hand - 1]
    if chosen_rules(args, review.game.rules) != review.game.rules:
        raise Failure(
            "A hand of a record is played under the record's rules. Leave out the options for rules."
        )
    seat = _seat_of(name, review) if args.seat is None else args.seat
    return openings.PlayOn(review, seat, args.trick, (args.bots or values.DEFAULT_BOT,) * 4, kept=True)


def _seat_of(name: str, review: Review) -> Seat:
    own = (seat for seat in review.people if folded(review.names[seat]) == folded(name))
    return next(own, next(iter(review.people), 0))


def _replay(target: str, home: Home) -> Replay:
    from p2phearts.library.saved import is_named
    from p2phearts.records.replay import replay
    from p2phearts.records.verify import open_record

    library = Library(home)
    if not os.path.exists(target):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        named = [game for game in library.games() if is_named(target, game.id, game.name)]
        if named:
            return library.replay(next((game for game in named if game.state == "over"), named[0]))
    return replay(open_record(Path(target)))
