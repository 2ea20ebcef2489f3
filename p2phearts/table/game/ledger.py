"""The game as the log tells it. Peers that apply the same entries, in any order, hold the same ledger."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias, assert_never

from msgspec.structs import replace

from p2phearts.crypto.group import Point, Scalar
from p2phearts.crypto.hashing import digest
from p2phearts.deal import checking, escrow
from p2phearts.deal.state import Deal, Stage
from p2phearts.engine import Game, Moon, Score, Seat
from p2phearts.sitting.custody import Custody, Void
from p2phearts.sitting.sittings import Sitting
from p2phearts.wire import steps
from p2phearts.wire.entries import Body, Go, Head, Leave, Lost, Move, Open, Release
from p2phearts.wire.saved import Checkpoint, Progress, Row

MOST_KEY_ENTRIES = 16
"""Release and Lost entries by one author in one sitting. Four seats have 16 pairs."""


@dataclass(frozen=True, slots=True)
class Good:
    pass


@dataclass(frozen=True, slots=True)
class Wait:
    """The entry answers a state that this peer has not reached. It blames nobody."""


@dataclass(frozen=True, slots=True)
class Fault:
    why: str


@dataclass(frozen=True, slots=True)
class Check:
    """The entry is in turn. The job says what is wrong with its proofs, or None."""

    job: Callable[[], str | None]
    slow: bool
    subject: Hashable


Verdict: TypeAlias = Good | Wait | Fault | Check

_OUT_OF_TURN = Fault("played out of turn")


class Ledger:
    deal: Deal
    custody: Custody

    def __init__(self, sitting: Sitting, checkpoint: Checkpoint | None = None) -> None:
        """At the start of the first sitting, or at a checkpoint in this one."""
        self.sitting = sitting
        self.rows = checkpoint.rows if checkpoint else ()
        self.digest = checkpoint.digest if checkpoint else sitting.id
        """It covers every hand scored so far."""
        self.progress = self._unwritten()
        if checkpoint:
            self.progress = dict(zip(sitting.people, checkpoint.progress, strict=True))
        self.game = Game(sitting.terms.rules)
        for row in self.rows:
            self.game = self.game.after(Score(row.points, Moon(*row.moon) if row.moon else None))
        self.go = checkpoint is None
        """Whether the dealer has pressed Deal for this hand. The lobby's Deal serves the first."""
        self.previous: tuple[Deal, Custody] | None = None
        self.opened: dict[Seat, Scalar] = {}
        """The keys to the previous deal that are public."""
        self.voided: dict[bytes, str] = {}
        self.idle_sittings = 0
        """The sittings in this hand that changed nothing."""
        self.arrivals: Counter[bytes] = Counter()
        """How often in this hand each person has sat down, or come straight back after standing."""
        self._leaves: dict[bytes, Leave] = {}
        self._deal_afresh()

    @property
    def left(self) -> set[bytes]:
        return {key for key, progress in self.progress.items() if progress.left}

    @property
    def broken(self) -> bool:
        """The deal cannot go on, and the next sitting will void it."""
        return self.custody.lost is not None or bool(self.deal.complaints)

    def checkpoint(self) -> Checkpoint:
        """True only straight after a hand is scored, when the next deal is still empty."""
        return Checkpoint(self.sitting.id, tuple(self.progress.values()), self.rows, self.digest)

    def blamed(self) -> list[tuple[bytes, str]]:
        """The peers that this deal's complaints show to have cheated."""
        blames = (escrow.blame(self.deal, seat, complaint) for seat, complaint in self.deal.complaints)
        makers, runners = self.custody.makers, self.custody.runners
        return [((runners if blame.for_complaining else makers)[blame.seat], blame.why) for blame in blames]

    def judge(self, author: bytes, body: Body) -> Verdict:
        """Judges the author's next entry. Only Wait depends on what else has been applied."""
        progress = self.progress[author]
        if progress.left:
            return Fault("went on playing after leaving")
        match body:
            case Move():
                return self._judge_move(author, body)
            case Go(hand):
                if author == self.sitting.dealer and hand > self.game.number:
                    return Wait()
                due = author == self.sitting.dealer and hand == self.game.number and not self.go
                return Good() if due else Fault("dealt out of turn")
            case Open(hand, seat, secret):
                if hand > len(self.rows):
                    return Wait()
                new = hand > 0 and (hand, seat) > progress.last_opened
                if new and checking.is_secret_of(Point(self.rows[hand - 1].keys[seat]), secret):
                    return Good()
                return Fault("opened its hand with a false key")
            case Release() | Lost():
                return Good() if progress.key_entries < MOST_KEY_ENTRIES else Fault("flooded the table")
            case Leave():
                return Good()
            case _:
                assert_never(body)

    def apply(self, author: bytes, head: Head, body: Body) -> None:
        """Applies an entry that was judged good. `head` is its number and hash."""
        progress = replace(self.progress[author], head=head)
        match body:
            case Move(_, seat, _, step):
                self.deal = self.deal.after(seat, step, head.hash)
                self.custody = self.custody.after_move(seat)
            case Go():
                self.go = True
            case Open(hand, seat, secret):
                progress = replace(progress, last_opened=(hand, seat))
                if hand == len(self.rows):
                    self.opened[seat] = Scalar.read(secret)
            case Release(seat, of, box):
                progress = replace(progress, key_entries=progress.key_entries + 1)
                self.custody = self.custody.after_release(author, seat, of, box)
            case Lost(seat):
                progress = replace(progress, key_entries=progress.key_entries + 1)
                self.custody = self.custody.after_loss(author, seat)
            case Leave():
                progress = replace(progress, left=True)
                self._leaves[author] = body
            case _:
                assert_never(body)
        self.progress[author] = progress
        if self.deal.score is not None:
            self._score(self.deal.score)

    def pass_audit(self) -> None:
        self.deal = self.deal.audited()

    def enter(self, sitting: Sitting) -> None:
        """Moves to the sitting that follows, once all of its cut that can be applied has been."""
        whole = all(self.progress[key].head == head for key, head in sitting.cut.items())
        handovers = {key: leave.keys for key, leave in self._leaves.items() if leave.deal == self.deal.id}
        self.arrivals.update(key for key in sitting.people if key not in self.progress or key in self.left)
        self.idle_sittings += sitting.company == self.sitting.company and not (self.left or self.broken)
        self.sitting, self._leaves = sitting, {}
        self.progress = self._unwritten()
        if not self.deal.begun:
            self._deal_afresh()
            return
        try:
            if not whole:
                raise Void("A cheat told the players different things.")
            if self.deal.complaints:
                raise Void("A cheat spoiled the deal.")
            self.custody = self.custody.succeeded_by(sitting, handovers)
        except Void as void:
            self.voided[self.deal.id] = str(void)
            self._deal_afresh()

    def _judge_move(self, author: bytes, move: Move) -> Verdict:
        deal = self.deal
        if move.hand < self.game.number:
            return _OUT_OF_TURN
        if move.hand > self.game.number or move.after not in deal.digests:
            return Wait()
        if deal.stage is Stage.AUDIT and move.after == deal.digest:
            return Wait()
        if self.custody.runners[move.seat] != author:
            return Fault("played for a seat that is not its own")
        if self.game.over or move.after != deal.digest or not deal.is_due(move.seat, move.step):
            return _OUT_OF_TURN
        if isinstance(move.step, steps.Share) and not self.go:
            return Wait()
        if deal.stage in (Stage.COMMIT, Stage.PROVE, Stage.MOON):
            return Good()
        return Check(
            partial(checking.offence, deal, move.seat, move.step),
            deal.stage in checking.SLOW_STAGES,
            checking.subject_of_move(deal, move.seat, move.step),
        )

    def _score(self, score: Score) -> None:
        moon = (score.moon.seat, score.moon.choice) if score.moon else None
        self.rows = (*self.rows, Row(score.points, moon, tuple(key.raw for key in self.deal.keys)))
        self.game = self.game.after(score)
        self.digest = self.deal.digest
        self.previous, self.opened, self.go = (self.deal, self.custody), {}, False
        self.idle_sittings, self.arrivals = 0, Counter()
        self._deal_afresh()

    def _deal_afresh(self) -> None:
        table = self.sitting.message.proposal.table
        self.deal = Deal(table, self.game, (digest("deal", self.digest, self.sitting.id),))
        self.custody = Custody.fresh(self.sitting)

    def _unwritten(self) -> dict[bytes, Progress]:
        return {key: Progress(Head(0, self.sitting.id)) for key in self.sitting.people}
