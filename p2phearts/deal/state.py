"""The public state of one deal: what has been published, and whose move is due."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Any, TypeAlias

from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.elgamal import Ciphertext, paired
from p2phearts.crypto.group import IDENTITY, Point, checked_points, total
from p2phearts.crypto.hashing import digest
from p2phearts.engine import DECK, SEATS, Game, Hand, Score, Seat, receiver
from p2phearts.wire import steps
from p2phearts.wire.steps import Step

Pile: TypeAlias = tuple[Ciphertext, ...]

PUBLIC_DECK: Pile = tuple(Ciphertext(IDENTITY, message) for message in MESSAGES)


class Stage(IntEnum):
    COMMIT = auto()
    REVEAL = auto()
    SHUFFLE = auto()
    PROVE = auto()
    AUDIT = auto()
    """Nobody moves. Each peer checks the four decks and their proofs, all at once."""
    ESCROW = auto()
    SHARE = auto()
    CHOOSE = auto()
    PASS = auto()
    READY = auto()
    PLAY = auto()
    MOON = auto()
    SCORED = auto()


_STAGE_OF: dict[type[Step], Stage] = {
    steps.Commit: Stage.COMMIT,
    steps.Reveal: Stage.REVEAL,
    steps.Shuffle: Stage.SHUFFLE,
    steps.Prove: Stage.PROVE,
    steps.Escrow: Stage.ESCROW,
    steps.Share: Stage.SHARE,
    steps.Complain: Stage.SHARE,
    steps.Choose: Stage.CHOOSE,
    steps.Pass: Stage.PASS,
    steps.Ready: Stage.READY,
    steps.Play: Stage.PLAY,
    steps.Moon: Stage.MOON,
}


def others(seat: Seat) -> list[Seat]:
    return [other for other in SEATS if other != seat]


@dataclass(frozen=True, slots=True)
class Made:
    """A move of the stage under way, with the hash of the entry that carried it."""

    seat: Seat
    step: Step
    entry: bytes


@dataclass(frozen=True, slots=True)
class Deal:
    """Fields fill as the stages finish. Each tuple of four is by seat."""

    table: bytes
    game: Game
    digests: tuple[bytes, ...]
    """The deal's id, then the digest of each finished stage."""
    stage: Stage = Stage.COMMIT
    made: tuple[Made, ...] = ()

    commits: tuple[bytes, ...] = ()
    keys: tuple[Point, ...] = ()
    sealing_keys: tuple[bytes, ...] = ()
    decks: tuple[Pile, ...] = (PUBLIC_DECK,)
    """The public deck, then the deck after each seat's shuffle. The audit checks their points."""
    proofs: tuple[bytes, ...] = ()
    escrows: tuple[steps.Escrow, ...] = ()
    dealt: tuple[Pile, ...] = ()
    """Each seat's thirteen slots, under its own key alone."""
    chosen: tuple[tuple[int, ...], ...] = ()
    received: tuple[Pile, ...] = ()
    slots: tuple[Pile, ...] = ()
    """Each seat's thirteen slots as they are now."""
    spent: frozenset[tuple[Seat, int]] = frozenset()
    """The slots that have been played."""
    hand: Hand | None = None
    score: Score | None = None

    @property
    def id(self) -> bytes:
        return self.digests[0]

    @property
    def digest(self) -> bytes:
        return self.digests[-1]

    @property
    def joint_key(self) -> Point:
        return total(self.keys)

    @property
    def passing(self) -> bool:
        return self.game.direction != "hold"

    @property
    def complaints(self) -> list[tuple[Seat, steps.Complain]]:
        """After a complaint the Share stage never finishes."""
        return [(made.seat, made.step) for made in self.made if isinstance(made.step, steps.Complain)]

    @property
    def begun(self) -> bool:
        """Whether any seat has answered the escrow. From then on, someone may know their cards."""
        return self.stage > Stage.SHARE or (self.stage is Stage.SHARE and bool(self.made))

    @property
    def due(self) -> list[Seat]:
        if self.stage is Stage.SHUFFLE:
            return [len(self.decks) - 1]
        if self.stage is Stage.AUDIT:
            return []
        if self.hand is None:
            return [seat for seat in SEATS if all(made.seat != seat for made in self.made)]
        if self.stage is Stage.PLAY:
            return [self.hand.turn]
        return [seat for seat in SEATS if self.stage is Stage.MOON and seat == self.hand.shooter]

    def digest_after_shuffles(self, count: int) -> bytes | None:
        """The digest once so many seats had shuffled; None if they have not yet."""
        at = 2 + count  # The id is followed by the digests of the commits and the reveals.
        return self.digests[at] if at < len(self.digests) else None

    def is_due(self, seat: Seat, step: Step) -> bool:
        return seat in self.due and _STAGE_OF[type(step)] is self.stage

    def unplayed(self, seat: Seat) -> dict[int, Ciphertext]:
        return {slot: held for slot, held in enumerate(self.slots[seat]) if (seat, slot) not in self.spent}

    def after(self, seat: Seat, step: Step, entry: bytes) -> Deal:
        """The deal after a move that was due and has passed its check."""
        made = tuple(sorted((*self.made, Made(seat, step, entry)), key=lambda move: move.seat))
        deal = replace(self, made=made)
        if deal.complaints or (len(made) < 4 and self.stage not in (Stage.SHUFFLE, Stage.PLAY, Stage.MOON)):
            return deal
        # Hashing the entries, not just the moves, makes any fork in a chain show in the digest.
        finished = digest("stage", self.digest, *(move.entry for move in made))
        return replace(deal._finished(), made=(), digests=(*self.digests, finished))

    def audited(self) -> Deal:
        """The deal once its audit has found nothing."""
        return replace(self, stage=Stage.ESCROW)

    def _finished(self) -> Deal:
        moves: list[Any] = [made.step for made in self.made]  # All are of the stage's own kind.
        match self.stage:
            case Stage.COMMIT:
                return replace(self, stage=Stage.REVEAL, commits=tuple(move.digest for move in moves))
            case Stage.REVEAL:
                keys = tuple(Point(move.key) for move in moves)
                sealing_keys = tuple(move.sealing_key for move in moves)
                return replace(self, stage=Stage.SHUFFLE, keys=keys, sealing_keys=sealing_keys)
            case Stage.SHUFFLE:
                decks = (*self.decks, _pile(moves[0].deck))
                return replace(self, stage=Stage.PROVE if len(decks) == 5 else Stage.SHUFFLE, decks=decks)
            case Stage.PROVE:
                return replace(self, stage=Stage.AUDIT, proofs=tuple(move.proof for move in moves))
            case Stage.ESCROW:
                return replace(self, stage=Stage.SHARE, escrows=tuple(moves))
            case Stage.SHARE:
                return self._shared(moves)
            case Stage.CHOOSE:
                return replace(self, stage=Stage.PASS, chosen=tuple(move.slots for move in moves))
            case Stage.PASS:
                return self._passed(moves)
            case Stage.READY:
                return self._readied(moves)
            case _:
                return self._played(self.made[0])

    def _shared(self, moves: list[steps.Share]) -> Deal:
        shares = [iter(checked_points(move.shares)) for move in moves]
        # C − Σ x_j·A over the three seats j that do not own the slot leaves M + x·A.
        deck = [
            Ciphertext(held.a, held.c - total(next(shares[seat]) for seat in others(position % 4)))
            for position, held in enumerate(self.decks[-1])
        ]
        dealt = tuple(tuple(deck[seat::4]) for seat in SEATS)
        deal = replace(self, dealt=dealt, slots=dealt)
        if self.passing:
            return replace(deal, stage=Stage.CHOOSE)
        opener = self.game.opener
        return replace(deal, stage=Stage.READY) if opener is None else deal._opened_by(opener)

    def _passed(self, moves: list[steps.Pass]) -> Deal:
        arriving = {receiver(seat, self.game.direction): _pile(moves[seat].cards) for seat in SEATS}
        slots = [list(pile) for pile in self.slots]
        for seat in SEATS:
            for slot, card in zip(self.chosen[seat], arriving[seat], strict=True):
                slots[seat][slot] = card
        received = tuple(arriving[seat] for seat in SEATS)
        return replace(self, stage=Stage.READY, received=received, slots=tuple(map(tuple, slots)))

    def _readied(self, moves: list[steps.Ready]) -> Deal:
        deal = replace(self, slots=tuple(_pile(move.cards) for move in moves)) if self.passing else self
        opener = self.game.opener
        return deal._opened_by([move.has_two for move in moves].index(True) if opener is None else opener)

    def _opened_by(self, leader: Seat) -> Deal:
        return replace(self, stage=Stage.PLAY, hand=self.game.begin(leader))

    def _played(self, made: Made) -> Deal:
        assert self.hand is not None
        if isinstance(made.step, steps.Moon):
            return replace(self, stage=Stage.SCORED, score=self.game.score(self.hand, made.step.choice))
        assert isinstance(made.step, steps.Play)
        hand = self.hand.after(DECK[made.step.card])
        deal = replace(self, hand=hand, spent=self.spent | {(made.seat, made.step.slot)})
        if not hand.done:
            return deal
        if self.game.chooser(hand) is not None:
            return replace(deal, stage=Stage.MOON)
        return replace(deal, stage=Stage.SCORED, score=self.game.score(hand))


def _pile(raw: bytes) -> Pile:
    return paired(checked_points(raw))
