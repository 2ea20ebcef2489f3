"""Proposing and signing sittings."""

from dataclasses import dataclass, field
from random import Random

from p2phearts.crypto.signing import Signer
from p2phearts.sitting.cuts import Fit
from p2phearts.sitting.position import Position
from p2phearts.sitting.register import Register
from p2phearts.sitting.sittings import Sitting, seats_of, signed
from p2phearts.table.game.follower import Follower
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.links.gossip import Gossip
from p2phearts.table.links.presence import Presence
from p2phearts.table.phase import Lifecycle, Phase
from p2phearts.wire.entries import Heads
from p2phearts.wire.sittings import Company, Proposal, Propose, Terms

from .lobby import LobbyDraft
from .pacing import Pacing
from .seating import Seating

LEAP = 2**20
"""How far above its last a round may be for a peer to sign it at once. One that is higher waits a second for
each such leap, so nobody can use up the numbers, and a peer that fell behind still catches up."""
_LONGEST_RETRY = 30.0


@dataclass
class Proposer:
    signer: Signer
    lifecycle: Lifecycle
    register: Register
    position: Position
    follower: Follower
    presence: Presence
    gossip: Gossip
    draft: LobbyDraft
    seating: Seating
    random: Random
    _pacing: Pacing = field(default_factory=Pacing)
    _too_high_since: float | None = None
    _signed: Proposal | None = None
    _signed_at: float = 0.0
    _retry_after: float = 1.0
    _wanted_since: float | None = None
    _jitter: float = 1.0

    def unsigned(self) -> list[bytes]:
        """Those who have not signed the proposal that holds this peer still."""
        pending = (one for one in self.register.open.values() if one.rank == self.position.promised)
        return next((one.unsigned for one in pending if self.position.frozen), [])

    @property
    def _round(self) -> int:
        current = self.position.current
        return max(self.position.promised[0], current.rank[0] if current else 0)

    def settle(self, now: float) -> None:
        if all(one.rank[0] <= self._round + LEAP for one in self._following_current()):
            self._too_high_since = None
        elif self._too_high_since is None:
            self._too_high_since = now
        if not self.position.frozen:
            self._signed, self._retry_after = None, 1.0
        if self.lifecycle.phase is Phase.LOBBY:
            self._begin(now)
        elif ledger := self.follower.current:
            self._pacing.update(ledger, now)
            self._answer(ledger, now)
            if self.signer.key in ledger.sitting.people:
                self._consider_proposing(ledger, now)

    def _begin(self, now: float) -> None:
        lobby = self.draft.lobby
        assert lobby is not None
        if self.draft.hosting:
            proposed = (self._signed.terms, self._signed.company) if self._signed else None
            if self.draft.dealing and proposed != (lobby.terms, lobby.company):
                self.propose(lobby.company, (), now, lobby.terms)
            return
        for proposal in self._to_answer(now):
            if self.seating.accepts_first(lobby, proposal):
                self._sign(proposal.message, now)
                return

    def _answer(self, ledger: Ledger, now: float) -> None:
        for proposal in self._to_answer(now):
            if not (self.seating.accepts(ledger, proposal, now) and self._pacing.allows(proposal, now)):
                continue
            if self._pacing.rests(ledger, now) and not self._sees_reason(ledger, proposal, now):
                continue
            cuts = self.follower.cuts(ledger)
            if self.signer.key in ledger.sitting.people:
                fit = cuts.fit(proposal.cut)
            else:
                fit = Fit.GOOD if cuts.covers(proposal.cut) else Fit.AHEAD
            if fit is Fit.GOOD and self.follower.keeps_score(proposal):
                self._pacing.note_answer(proposal, now)
                self._sign(proposal.message, now)
                return
            # The answer to a stale cut is a better one. Each such answer holds one more peer still.
            if fit is Fit.STALE and self.follower.idle:
                self._pacing.note_answer(proposal, now)
                self.propose(proposal.company, self.cut(ledger), now, above=proposal.rank[0])
                return

    def _sees_reason(self, ledger: Ledger, proposal: Sitting, now: float) -> bool:
        """A proposal that this peer accepts, and that drops someone or seats this peer, has one."""
        people = ledger.sitting.people.keys()
        if self.position.frozen or self.signer.key not in people or not people <= proposal.people.keys():
            return True
        return self.seating.calls_for_sitting(ledger, self.seating.company(ledger, now))

    def _consider_proposing(self, ledger: Ledger, now: float) -> None:
        company = self.seating.company(ledger, now)
        people = list(seats_of(company))
        possible = self.signer.key in people and set(people) <= self.presence.present
        if not (self.position.frozen or self.seating.calls_for_sitting(ledger, company)):
            self._wanted_since = None
            return
        if not possible or self.lifecycle.phase.leaving or not self.follower.idle:
            return
        if self._wanted_since is None:
            self._wanted_since, self._jitter = now, self.random.uniform(1, 2)
        cut = self.cut(ledger)
        if not self.position.frozen:
            # One peer goes first, so that there is usually only one proposal.
            first = next(key for key in people if key in ledger.sitting.people)
            due = first == self.signer.key or now - self._wanted_since >= self._jitter
        elif self._signed is None or (self._signed.company, self._signed.cut) != (company, cut):
            due = now - self._signed_at >= self._jitter
        else:
            due = now - self._signed_at >= self._jitter * 2 * self._retry_after
            if due:
                self._retry_after = min(2 * self._retry_after, _LONGEST_RETRY)
        if due:
            self.propose(company, cut, now)

    def _following_current(self) -> list[Sitting]:
        proposals = (one for one in self.register.open.values() if one.parent is self.position.current)
        return sorted(proposals, key=lambda one: one.rank, reverse=True)

    def _to_answer(self, now: float) -> list[Sitting]:
        waited = 0 if self._too_high_since is None else int(now - self._too_high_since)
        highest = self._round + LEAP * (1 + waited)
        return [
            one
            for one in self._following_current()
            if self.signer.key in one.people and one.rank > self.position.promised and one.rank[0] <= highest
        ]

    def cut(self, ledger: Ledger) -> Heads:
        cuts = self.follower.cuts(ledger)
        return cuts.own([one.cut for one in self._following_current() if one.proposer not in cuts.forkers])

    def propose(
        self, company: Company, cut: Heads, now: float, terms: Terms | None = None, above: int = 0
    ) -> None:
        current = self.position.current
        follows = current.id if current else None
        # Above every round in sight, so that a player who comes from another game can sign it too.
        near = (round_ for round_ in self.register.rounds if round_ <= self._round + LEAP // 2)
        round_ = 1 + max(self._round, *near, above)
        proposal = Proposal(self.register.table, follows, round_, self.signer.key, company, cut, terms)
        self._sign(Propose(proposal, (None,) * 4), now)

    def _sign(self, message: Propose, now: float) -> None:
        self._too_high_since = None
        self._signed, self._signed_at, self._jitter = message.proposal, now, self.random.uniform(1, 2)
        self.position.promise((message.proposal.round, message.proposal.proposer))
        self.gossip.on_proposal(None, signed(message, self.signer), now)
