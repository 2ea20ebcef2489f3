"""Passing on the proof of a cheat that a cut left out, and judging what others pass on."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, islice, pairwise

from p2phearts.log.chains import Log
from p2phearts.sitting.position import Position
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.effects import Outbox, Run
from p2phearts.table.game.cheats import Cheats
from p2phearts.table.game.follower import Follower
from p2phearts.table.game.trial import Trial
from p2phearts.wire.additions import MOST_EXHIBITS, Evidence
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Entry

from .direct import Link, Links, fingerprint

LARGEST_EVIDENCE = 48 * 1024
"""Bytes in the bodies of its entries. With the rest of them, it fits in a frame."""
MOST_CASES = 4
"""The sittings for which evidence is offered against one cheat, and the cases that wait from one link."""
TRIAL_SECONDS = 2.0
"""After evidence that proved nothing, the next from that link waits this long."""
_MOST_DISMISSED = 64


@dataclass(frozen=True, slots=True)
class TrialOf:
    """The name of the job that judges some evidence."""

    evidence: Evidence
    bringer: bytes


@dataclass
class Accusations:
    me: bytes
    seed: bytes = field(repr=False)
    outbox: Outbox
    links: Links
    log: Log
    position: Position
    follower: Follower
    cheats: Cheats
    _waiting: list[TrialOf] = field(default_factory=list)
    _trying: TrialOf | None = None
    _dismissed: deque[bytes] = field(default_factory=lambda: deque(maxlen=_MOST_DISMISSED))
    _dismissed_at: dict[bytes, float] = field(default_factory=dict)

    @property
    def names(self) -> list[bytes]:
        """For a Have: against whom this peer needs no evidence, and what it has found to prove nothing."""
        return [*(fingerprint("cheat", key) for key in sorted(self.cheats.known)), *self._dismissed]

    def to_offer(self, theirs: set[bytes]) -> Iterator[tuple[bytes, Evidence]]:
        for key in sorted(self.cheats.known - self.cheats.forks.keys()):
            if fingerprint("cheat", key) not in theirs:
                yield from ((_name(one), one) for one in islice(self._against(key), MOST_CASES))

    def on_evidence(self, link: Link, evidence: Evidence) -> None:
        case = TrialOf(evidence, link.key)
        brought = sum(one.bringer == link.key for one in self._waiting)
        if brought < MOST_CASES and case not in self._waiting:
            self._waiting.append(case)

    def update(self, now: float) -> None:
        """Starts one trial at a time, once the ledger has passed the sitting that it is about."""
        linked, ledger = self.links.all, self.follower.ledger
        self._dismissed_at = {key: at for key, at in self._dismissed_at.items() if now - at < TRIAL_SECONDS}
        self._waiting = [
            one for one in self._waiting if one.bringer in linked and self._is_open(one.evidence)
        ]
        if self._trying or not self._waiting or ledger is None:
            return
        for case in self._waiting:
            closers = (one for one in ledger.sitting.lineage if one.parent)
            closer = next(
                (one for one in closers if one.message.proposal.follows == case.evidence.sitting), None
            )
            if closer and case.bringer not in self._dismissed_at:
                self._trying = case
                self.outbox.add(Run(case, partial(Trial.verdict, self._trial(case.evidence, closer))))
                return
        if self.follower.current:
            # What is left is of another game, or early. It comes again if it is still lacked.
            self._waiting = [one for one in self._waiting if one.bringer in self._dismissed_at]

    def on_tried(self, case: TrialOf, why: str | None, now: float) -> None:
        evidence, self._trying = case.evidence, None
        if why is None:
            self._dismissed.append(_name(evidence))
            self._dismissed_at[case.bringer] = now
            return
        self.cheats.name(evidence.accused, why)
        # They are kept past the cut, where they count for nothing, so that this peer can pass them on.
        for entry in evidence.entries:
            chain = self.log.chain(entry.sitting, entry.author)
            if entry.number == len(chain) + 1 and entry.previous == chain.head().hash:
                chain.restore(entry)
                self.outbox.save(entry)

    def _is_open(self, evidence: Evidence) -> bool:
        return evidence.accused not in self.cheats.known and _name(evidence) not in self._dismissed

    def _trial(self, evidence: Evidence, closer: Sitting) -> Trial:
        chains = {
            (sitting.id, key): self.log.chain(sitting.id, key).copy(end.number)
            for sitting, later in pairwise(closer.lineage)
            for key, end in later.cut.items()
        }
        assert closer.parent is not None
        return Trial(self.me, self.seed, closer.parent, Log(chains), self.follower.learnt(), evidence)

    def _against(self, accused: bytes) -> Iterator[Evidence]:
        """For each sitting where this peer holds entries past the cut, latest first, as many as fit."""
        for sitting, closer in reversed(list(pairwise(self.position.lineage))):
            if accused not in sitting.people:
                continue
            past: list[tuple[int, bool, Entry]] = []
            for key, end in closer.cut.items():
                chain = self.log.chain(sitting.id, key)
                numbers = range(end.number + 1, min(len(chain), end.number + MOST_EXHIBITS) + 1)
                past += [(number - end.number, key != accused, chain.entry(number)) for number in numbers]
            entries = [entry for *_, entry in sorted(past, key=lambda one: one[:2])][:MOST_EXHIBITS]
            fitting = sum(size <= LARGEST_EVIDENCE for size in accumulate(len(one.body) for one in entries))
            if entries:
                yield Evidence(accused, sitting.id, tuple(entries[:fitting]))


def _name(evidence: Evidence) -> bytes:
    """It covers every byte, so that a spoiled copy cannot get the true one dismissed."""
    return fingerprint("evidence", encode(evidence))
