"""What has just happened, as values that each interface words or draws.

A Remark needs no more than showing, so a new event that makes one appears in each of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from p2phearts.api import events as ev
from p2phearts.api.advice import Advice
from p2phearts.api.scene import Scene
from p2phearts.engine import SEATS, Card, Hand, Seat, giver

from . import requests, wording
from .caution import Doubt
from .manner import Manner


@dataclass(frozen=True, slots=True)
class Remark:
    text: str
    alarming: bool = False


@dataclass(frozen=True, slots=True)
class NewTerms:
    old: ev.Table
    new: ev.Table


@dataclass(frozen=True, slots=True)
class SatDown:
    seat: Seat
    moved: bool
    """They had another seat before."""


@dataclass(frozen=True, slots=True)
class Readied:
    """For the dealer."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Gift:
    giver: Seat
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Taken:
    """The last trick of `hand`."""

    hand: Hand


@dataclass(frozen=True, slots=True)
class PlayedForYou:
    card: Card


@dataclass(frozen=True, slots=True)
class TakenBack:
    """In practice, all that is said of a hand that is told again."""

    text: str


class Sign(Enum):
    """A happening with no particulars."""

    ARRIVED = auto()
    """The player is at the table."""
    SEAT_FREED = auto()
    """For someone who watches a table that was full."""
    ONLINE = auto()
    """The player's own computer is back, so any warning that it was not is over."""
    HEARTS_BROKEN = auto()
    BELL = auto()
    """An answer is due from a player who may be looking elsewhere."""


_Own: TypeAlias = Remark | Sign | NewTerms | SatDown | Readied | Gift | Taken | PlayedForYou | TakenBack
_WayIn: TypeAlias = ev.Phones | ev.Handover
_AsItCame: TypeAlias = (
    ev.Dealt | ev.Scored | ev.CaughtUp | ev.Unchecked | ev.Said | ev.Notice | ev.Refused | ev.Lesson | _WayIn
)
Happening: TypeAlias = _Own | _AsItCame | ev.Ask | Advice | Doubt


@dataclass(frozen=True, slots=True)
class News:
    what: Happening
    scene: Scene
    """As it stood just afterwards."""


def for_the_log(item: News) -> str:
    """The line that a happening with no words of its own leaves beside the chat, if any."""
    match item.what:
        case Sign.ONLINE:
            return "You are back online."
        case NewTerms(old, new) if new.amended and new.hints != old.hints:
            return f"Hints are {'on' if new.hints else 'off'}."
        case SatDown(seat, moved=False):
            return f"{wording.name(item.scene, seat)} sat down."
        case _:
            return ""


def outlasts_a_retelling(what: Happening) -> bool:
    return isinstance(what, ev.Said | ev.Notice) or (isinstance(what, Remark) and what.alarming)


def taken_back(before: Scene, after: Scene) -> TakenBack:
    cards = _own_plays(before) - _own_plays(after)
    unpassed = bool(before.gave and not after.gave)
    if before.claimed and not after.claimed and _own_plays(after):
        return TakenBack("You took back your claim.")
    if len(cards) == 1 and not unpassed:
        return TakenBack(f"You took back the {cards.pop().words}.")
    if unpassed and not cards:
        return TakenBack("You took back your pass.")
    if after.hand and after.hand.done:
        return TakenBack("You took back your choice.")
    return TakenBack("The hand begins again.")


def _own_plays(scene: Scene) -> set[Card]:
    return {card for seat, card in (scene.hand.plays if scene.hand else ()) if seat == scene.you}


def happenings(event: ev.Event, before: Scene, after: Scene, manner: Manner) -> Iterator[Happening]:
    match event:
        case ev.Notice(plain_to_see=True):
            pass
        case _ if isinstance(event, _AsItCame):
            yield event
        case ev.Ask() if event not in before.asks:
            yield event
        case ev.Table() if before.table:
            yield NewTerms(before.table, event)
        case ev.Seated() if before.seated:
            yield from _reseating(before.seated, event, before, after)
        case ev.Seated():
            yield Sign.ARRIVED
        case ev.Gathering():
            yield from _gathering(before, after, manner)
        case ev.Checking(percent) if percent // 25 > (before.checking or 0) // 25:
            yield Remark(f"Checked {percent}% of the game so far.")
        case ev.Away(seat):
            yield Remark(f"{wording.name(after, seat)} is away.")
        case ev.Back(seat):
            yield Remark(f"{wording.name(after, seat)} is back.")
        case ev.Carrying() if before.handover and not after.handover:
            yield Remark(f"The code for {manner.called(before.handover.name)}'s seat is used up.")
        case ev.Offline():
            yield Remark(
                "You are offline: this computer cannot reach the others. It keeps trying.", alarming=True
            )
        case ev.Online():
            yield Sign.ONLINE
        case ev.Removed(name) if name != after.gathering.you:
            yield Remark(f"{manner.called(name)} was removed from the table.")
        case ev.Line(names):
            called = ["you" if name == after.gathering.you else manner.called(name) for name in names]
            yield Remark(f"In line for a seat: {wording.listed(called)}." if called else "Nobody is in line.")
        case ev.Claimed() if after.claimed:
            yield Remark("The rest of the tricks are yours, and your cards are played for you.")
        case ev.Adjourned():
            yield Remark(wording.ADJOURNED, alarming=True)
        case ev.Polls(polls):
            # Someone who is still asked has this beside the question.
            changed = (
                poll
                for poll in polls
                if poll.missing and poll.ask not in after.asks and poll not in before.polls
            )
            yield from (Remark(requests.missing(after, poll.ask, manner)) for poll in changed)
        case ev.Voided(number, why):
            yield Remark(f"Hand {number} does not count and is dealt again: {why}", alarming=True)
        case ev.Cheated(why=why):
            # The reason names the cheat, whose seat may by now be a bot's.
            yield Remark(f"Caught cheating: {why}", alarming=True)
        case ev.Received(cards=cards) if after.game and after.you is not None:
            yield Gift(giver(after.you, after.game.direction), cards)
        case ev.Played() if after.hand and after.hand.broken and not (before.hand and before.hand.broken):
            yield Sign.HEARTS_BROKEN
        case ev.Trick() if after.hand and after.hand.tricks:
            yield Taken(after.hand)
        case _:
            pass


def _reseating(old: ev.Seated, new: ev.Seated, before: Scene, after: Scene) -> Iterator[Happening]:
    were = {wording.name(before, seat): seat for seat in old.people}
    are = {wording.name(after, seat): seat for seat in new.people}
    for name, seat in were.items():
        if name not in are:
            yield Remark(f"The game goes on without {name}." if seat in before.away else f"{name} got up.")
    yield from (SatDown(seat, name in were) for name, seat in are.items() if were.get(name) != seat)
    bots = [seat for seat in SEATS if wording.is_bot(after, seat) and not wording.is_bot(before, seat)]
    if len(bots) == 1:
        yield Remark(f"{wording.name(after, bots[0])}, a bot, took seat {bots[0] + 1}.")
    elif bots:
        yield Remark(f"Bots fill in: {wording.listed([wording.name(after, seat) for seat in bots])}.")
    if wording.name(after, new.dealer) != wording.name(before, old.dealer):
        dealing = f"{wording.does(after, new.dealer, 'deal')} from now on."
        yield Remark(wording.FIRST_PHONE if wording.is_kept(after, new.dealer) else dealing)
    if (
        old.you is None
        and wording.can_just_sit(after)
        and not (wording.has_free_seat(before) or after.phones)
    ):
        yield Sign.SEAT_FREED


def _gathering(before: Scene, after: Scene, manner: Manner) -> Iterator[Happening]:
    was, now = before.gathering, after.gathering
    known = (*was.watchers, now.you)
    if came := [manner.called(name) for name in wording.watchers(after) if name not in known]:
        yield Remark(f"{wording.are(came)} watching.")
    if after.scored and after.is_dealer:
        yield from (Readied(seat) for seat in now.ready if seat not in (*was.ready, after.you))
