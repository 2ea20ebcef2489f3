"""Four honest seats playing out one deal, with every state kept for the tests to cheat from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from p2phearts.crypto.hashing import digest
from p2phearts.deal import making
from p2phearts.deal.reading import Reader
from p2phearts.deal.state import Deal, Stage
from p2phearts.engine import PRESETS, SEATS, Card, Game, Seat
from p2phearts.wire.codec import encode
from p2phearts.wire.steps import Step

SEEDS = [digest("test seed", seat) for seat in SEATS]
_RULES = replace(PRESETS["standard"], shooter_leads=True)
GAMES = {
    "passing": Game(_RULES),
    "hold": Game(_RULES, number=4),
    "shooter opens": Game(_RULES, number=2, shooter=2),
    "shooter opens a hold": Game(_RULES, number=4, shooter=1),
}


@dataclass(frozen=True)
class Turn:
    """An honest move, with the deal just before it."""

    deal: Deal
    reader: Reader
    step: Step

    @property
    def seat(self) -> Seat:
        return self.reader.seat

    @property
    def seed(self) -> bytes:
        return SEEDS[self.seat]

    @property
    def held(self) -> dict[Card, int]:
        return self.reader.slots(self.deal)


@dataclass(frozen=True)
class Played:
    readers: list[Reader]
    turns: list[Turn]
    end: Deal

    def at(self, stage: Stage) -> Iterator[Turn]:
        return (turn for turn in self.turns if turn.deal.stage is stage)

    def first(self, stage: Stage) -> Turn:
        return next(self.at(stage))


def after(deal: Deal, seat: Seat, step: Step) -> Deal:
    return deal.after(seat, step, digest("test entry", seat, encode(step)))


@cache
def played(name: str = "passing") -> Played:
    deal = Deal(bytes(16), GAMES[name], (digest("test deal", name),))
    readers = [Reader(seat, making.hand_key(deal, seat, SEEDS[seat])) for seat in SEATS]
    random, turns = Random(name), []
    while deal.due:
        reader = readers[random.choice(deal.due)]
        turns.append(Turn(deal, reader, _move(deal, reader, random)))
        deal = after(deal, reader.seat, turns[-1].step)
        if deal.stage is Stage.AUDIT:
            deal = deal.audited()
    return Played(readers, turns, deal)


def _move(deal: Deal, reader: Reader, random: Random) -> Step:
    seed = SEEDS[reader.seat]
    if deal.stage not in making.CHOSEN_STAGES:
        return making.forced_move(deal, reader, seed)
    view = reader.view(deal)
    choice = random.choice(view.legal) if view.hand else tuple(random.sample(view.cards, 3))
    return making.chosen_move(deal, reader, seed, choice)
