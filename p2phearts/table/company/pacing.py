"""Slowing down proposals that lead nowhere, so that whoever makes them cannot outrun a vote."""

from collections import Counter
from dataclasses import dataclass, field

from p2phearts.sitting.sittings import Sitting
from p2phearts.table.game.ledger import Ledger

FREE_SITTINGS = 3
"""Sittings in one hand that may change nothing before a peer rests between them."""
FIRST_REST = 5.0
FREE_ANSWERS = 8
"""Proposals of one proposer for one company that a peer answers at once in a sitting."""
ANSWER_SECONDS = 15.0


@dataclass
class Pacing:
    _sitting: Sitting | None = None
    _entered_at: float = 0.0
    _answers: Counter[tuple[bytes, frozenset[bytes]]] = field(default_factory=Counter)
    _answered_at: dict[bytes, float] = field(default_factory=dict)

    def update(self, ledger: Ledger, now: float) -> None:
        if ledger.sitting is not self._sitting:
            self._sitting, self._entered_at, self._answers, self._answered_at = (
                ledger.sitting,
                now,
                Counter(),
                {},
            )

    def rests(self, ledger: Ledger, now: float) -> bool:
        """Whether to ignore a proposal for which this peer sees no reason.

        Each rest is twice the last, so before long one outlasts the clock on a slow player.
        """
        excess = ledger.idle_sittings - FREE_SITTINGS
        return excess >= 0 and now - self._entered_at < FIRST_REST * (1 << min(excess, 16))

    def allows(self, proposal: Sitting, now: float) -> bool:
        """One who replaces each proposal before all can sign it would otherwise keep any from completing."""
        if self._answers[_kind(proposal)] < FREE_ANSWERS or len(proposal.unsigned) == 1:
            return True
        return now - self._answered_at[proposal.proposer] >= ANSWER_SECONDS

    def note_answer(self, proposal: Sitting, now: float) -> None:
        self._answers[_kind(proposal)] += 1
        self._answered_at[proposal.proposer] = now


def _kind(proposal: Sitting) -> tuple[bytes, frozenset[bytes]]:
    """Newcomers are left out, since a proposer could make up any number of them."""
    before = proposal.parent.people if proposal.parent else ()
    return proposal.proposer, frozenset(proposal.people.keys() & before)
