"""Applying the log to the ledger, one entry at a time, with checks run as jobs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from p2phearts.crypto.hashing import digest
from p2phearts.deal import checking
from p2phearts.deal.blame import Blame
from p2phearts.deal.state import Stage
from p2phearts.log.chains import Chain, Log
from p2phearts.sitting.cuts import Cuts, Fit
from p2phearts.sitting.position import Position
from p2phearts.sitting.scored import Scored
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.effects import Common, Outbox, Run
from p2phearts.table.findings import Findings
from p2phearts.wire.codec import Malformed
from p2phearts.wire.entries import Body, Head, decode_body
from p2phearts.wire.saved import Checked, Checkpoint, Progress

from .cheats import Cheats
from .ledger import Check, Fault, Good, Ledger, Verdict, Wait


@dataclass(frozen=True, slots=True)
class CheckOf:
    """The name of the job that checks one entry. Its result depends on that entry alone."""

    entry: bytes


@dataclass(frozen=True, slots=True)
class AuditOf:
    """The name of the job that checks the four shuffles that one digest covers."""

    digest: bytes


class Follower:
    def __init__(
        self,
        me: bytes,
        seed: bytes,
        outbox: Outbox,
        log: Log,
        position: Position,
        cheats: Cheats,
        findings: Findings | None = None,
    ) -> None:
        self._me = me
        self._seed = seed
        self._outbox = outbox
        self._log = log
        self._position = position
        self._cheats = cheats
        self._findings = findings or Findings()
        self.ledger: Ledger | None = None
        """None in the lobby. It is a new object whenever something applied had to be undone."""
        self.checkpoints: list[Checkpoint] = []
        self.passed: set[bytes] = set()
        """The hashes of the entries, and the digests of the audits, in which nothing was found.

        The marks of the settled hands are kept, and saved, among them.
        """
        self._offences: dict[bytes, str] = {}
        self._false_shuffles: dict[bytes, Blame] = {}
        self._checking: set[bytes] = set()
        self._bodies: dict[bytes, tuple[bytes, Body]] = {}

    @property
    def idle(self) -> bool:
        return not self._checking

    @property
    def current(self) -> Ledger | None:
        """The ledger, once it has reached the sitting that this peer is in."""
        ledger = self.ledger
        return ledger if ledger and ledger.sitting is self._position.current else None

    def restore(self, record: Checked | Checkpoint) -> None:
        if isinstance(record, Checked):
            self.passed.add(record.entry)
        else:
            self.checkpoints.append(record)

    def learnt(self) -> tuple[Checked | Checkpoint, ...]:
        """What would spare another follower of the same log the work that this one has done."""
        return (*map(Checked, self.passed), *self.checkpoints)

    def gone(self) -> set[bytes]:
        """Those who have left the current sitting, and every cheat."""
        ledger = self.current
        return self._cheats.why.keys() | (ledger.left if ledger else set())

    def cuts(self, ledger: Ledger) -> Cuts:
        forkers = self._cheats.forkers_in(ledger.sitting)
        settled = self._settled() if forkers else None
        pins = settled.heads if settled and settled.sitting is ledger.sitting else {}
        return Cuts(
            {key: self._chain(ledger.sitting, key) for key in ledger.sitting.people},
            {key: progress.head.number for key, progress in ledger.progress.items()},
            forkers,
            {key: head.number for key, head in pins.items()},
        )

    def settle(self, ledger: Ledger) -> None:
        """From here on, only its person can make this peer give up the hands that the ledger has scored."""
        if ledger.rows and (mark := _settled_mark(ledger.digest)) not in self.passed:
            self._pass(mark)

    def keeps_score(self, sitting: Sitting) -> bool:
        settled = self._settled()
        return settled is None or settled.is_kept_by(sitting)

    def hands_kept_by(self, sitting: Sitting) -> int:
        """How many of this game's hands count in that sitting's too."""
        return next((len(at.rows) for at, scored in self._scored() if scored.is_kept_by(sitting)), 0)

    def give_up_branch(self, sitting: Sitting, author: bytes) -> None:
        """Forgets all of a forker's chain that no settled hand rests on."""
        settled, chain = self._settled(), self._chain(sitting, author)
        if settled is None or sitting not in settled.sitting.lineage:
            chain.go_back_to(0)
        elif sitting is settled.sitting:
            # As far as the checkpoint, which must stand for the hand to stay settled.
            kept = next(at for at, scored in self._scored() if scored == settled)
            chain.go_back_to(kept.progress[list(sitting.people).index(author)].head.number)

    def fit_unsigned(self, cut: Mapping[bytes, Head]) -> Fit:
        ledger = self.current
        return self.cuts(ledger).fit_unsigned(cut) if ledger else Fit.AHEAD

    def on_checked(self, name: CheckOf, offence: str | None) -> None:
        self._checking.discard(name.entry)
        if offence is None:
            self._pass(name.entry)
        else:
            self._offences[name.entry] = offence

    def on_audited(self, name: AuditOf, blame: Blame | None) -> None:
        self._checking.discard(name.digest)
        if blame is None:
            self._pass(name.digest)
        else:
            self._false_shuffles[name.digest] = blame

    def false_shuffle(self, ledger: Ledger) -> Blame | None:
        return self._false_shuffles.get(ledger.deal.digest)

    def step(self) -> bool:
        """Applies one entry or audit, or moves on one sitting. False when there is nothing to do for now."""
        if self._position.current is None:
            return False
        ledger = self.ledger
        if ledger is None or not self._stands(ledger.sitting, tuple(ledger.progress.values())):
            self.ledger = self._rebuilt()
            return True
        if ledger.deal.stage is Stage.AUDIT and self._audit(ledger):
            return True
        successor = self._position.successor(ledger.sitting)
        cut = successor.cut if successor else {}
        if any(self._apply_next(ledger, key, cut.get(key)) for key in ledger.sitting.people):
            return True
        if successor and self.idle and all(self._chain(ledger.sitting, key).holds(cut[key]) for key in cut):
            ledger.enter(successor)
            return True
        return False

    def _apply_next(self, ledger: Ledger, author: bytes, end: Head | None) -> bool:
        chain = self._chain(ledger.sitting, author)
        number = ledger.progress[author].head.number + 1
        if number > len(chain) or (end and number > end.number):
            return False
        head = chain.head(number)
        try:
            body = self._body(author, head.hash, chain.entry(number).body)
        except Malformed:
            self._cheats.name(author, "signed an entry that cannot be read", ledger.sitting)
            return False
        verdict = self._checked(author, head.hash, ledger.judge(author, body))
        if isinstance(verdict, Fault):
            self._cheats.name(author, verdict.why, ledger.sitting)
        if not isinstance(verdict, Good):
            return False
        hands, stage = len(ledger.rows), ledger.deal.stage
        ledger.apply(author, head, body)
        for key, why in ledger.blamed():
            self._cheats.name(key, why, ledger.sitting)
        if len(ledger.rows) > hands and all(kept.digest != ledger.digest for kept in self.checkpoints):
            self.checkpoints.append(ledger.checkpoint())
            self._outbox.save(self.checkpoints[-1])
        if stage is Stage.COMMIT and ledger.deal.stage is not Stage.COMMIT:
            self.settle(ledger)  # Every seat has built on the last hand, so none of them can doubt it.
        return True

    def _checked(self, author: bytes, entry: bytes, verdict: Verdict) -> Verdict:
        if not isinstance(verdict, Check):
            return verdict
        if author == self._me or entry in self.passed:
            return Good()
        if entry in self._offences:
            return Fault(self._offences[entry])
        if not verdict.slow or verdict.subject in self._findings:
            self.on_checked(CheckOf(entry), self._findings.of(verdict.subject, verdict.job))
            return self._checked(author, entry, verdict)
        self._start(entry, Run(CheckOf(entry), verdict.job, Common(verdict.subject, verdict.job)))
        return Wait()

    def _audit(self, ledger: Ledger) -> bool:
        """Returns whether the deal has passed."""
        deal, custody = ledger.deal, ledger.custody
        if deal.digest in self.passed:
            ledger.pass_audit()
            return True
        if blame := self.false_shuffle(ledger):
            self._cheats.name(custody.makers[blame.seat], blame.why, ledger.sitting)
        else:
            whole, own = partial(checking.audit, deal), custody.seats_run_by(self._me)
            job = partial(checking.audit, deal, own, self._seed) if own else whole
            common = Common(checking.subject_of_audit(deal), whole)
            self._start(deal.digest, Run(AuditOf(deal.digest), job, common))
        return False

    def _start(self, subject: bytes, run: Run) -> None:
        if subject not in self._checking:
            self._checking.add(subject)
            self._outbox.add(run)

    def _pass(self, subject: bytes) -> None:
        self.passed.add(subject)
        self._outbox.save(Checked(subject))

    def _body(self, author: bytes, entry: bytes, raw: bytes) -> Body:
        """Decodes an entry once, however long it waits."""
        if author not in self._bodies or self._bodies[author][0] != entry:
            self._bodies[author] = entry, decode_body(raw)
        return self._bodies[author][1]

    def _stands(self, sitting: Sitting, progress: tuple[Progress, ...]) -> bool:
        """Whether all that was applied up to there still counts."""
        if sitting not in self._position.lineage:
            return False
        successor = self._position.successor(sitting)
        cut = successor.cut if successor else {}
        return all(
            self._chain(sitting, key).holds(done.head) and done.head.number <= cut.get(key, done.head).number
            for key, done in zip(sitting.people, progress, strict=True)
        )

    def _scored(self) -> Iterator[tuple[Checkpoint, Scored]]:
        """The hands of this game, latest first."""
        current = self._position.current
        sittings = {sitting.id: sitting for sitting in self._position.lineage}
        for checkpoint in sorted(self.checkpoints, key=lambda one: len(one.rows), reverse=True):
            sitting = sittings.get(checkpoint.sitting)
            scored = Scored.at(checkpoint, sitting, self._log) if sitting else None
            if current and scored and scored.is_kept_by(current):
                yield checkpoint, scored

    def _settled(self) -> Scored | None:
        return next(
            (scored for at, scored in self._scored() if _settled_mark(at.digest) in self.passed), None
        )

    def _rebuilt(self) -> Ledger:
        """A ledger from the checkpoint before last, so that the latest dealt hand is replayed."""
        sittings = {sitting.id: sitting for sitting in self._position.lineage}
        usable = [
            checkpoint
            for checkpoint in self.checkpoints
            if checkpoint.sitting in sittings
            and self._stands(sittings[checkpoint.sitting], checkpoint.progress)
        ]
        if len(usable) < 2:
            return Ledger(self._position.lineage[0])
        return Ledger(sittings[usable[-2].sitting], usable[-2])

    def _chain(self, sitting: Sitting, author: bytes) -> Chain:
        return self._log.chain(sitting.id, author)


def _settled_mark(game_digest: bytes) -> bytes:
    return digest("settled", game_digest)
