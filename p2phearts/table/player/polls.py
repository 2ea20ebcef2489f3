"""Telling the player how each vote stands, what it would cost, and how one ended."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from p2phearts.api.events import Notice, Poll, Polls
from p2phearts.deal.state import Stage
from p2phearts.sitting.custody import Void
from p2phearts.sitting.sittings import Sitting, next_dealer, seats_of, without
from p2phearts.table.company.votes.motions import Motions
from p2phearts.table.company.votes.vote import Standing, Votes
from p2phearts.table.effects import Outbox
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.links.names import Names
from p2phearts.wire.entries import Handover


@dataclass
class PollTeller:
    me: bytes
    outbox: Outbox
    names: Names
    votes: Votes
    motions: Motions
    _told: Polls = field(default_factory=Polls)

    def tell(self, ledger: Ledger | None) -> None:
        standings = self.votes.standings(ledger.sitting) if ledger else []
        polls = Polls(tuple(self._poll(ledger, standing) for standing in standings if ledger))
        if polls != self._told:
            self._told = polls
            self.outbox.emit(polls)

    def tell_defeats(self) -> None:
        """Straight after each update of the motions."""
        for subject, key in {call.subject: key for call, key in self.motions.defeats}.items():
            if key != self.me and self.me in self.motions.electors(subject):
                outcome = f"{self.names.of(subject)} stays" if subject else "the game goes on"
                self.outbox.emit(Notice(f"{self.names.of(key)} said no, so {outcome}."))

    def _poll(self, ledger: Ledger, standing: Standing) -> Poll:
        missing = tuple(self.names.of(key) for key in standing.missing if key != self.me)
        return Poll(standing.ask, missing, _would_void(ledger, standing))


def _would_void(ledger: Ledger, standing: Standing) -> bool:
    """It asks custody the question that the next sitting would."""
    sitting, key = ledger.sitting, standing.subject
    if key is None or key not in sitting.people or not ledger.deal.begun:
        return False
    company = without(sitting.company, [key, *standing.along])
    message = replace(sitting.message, proposal=replace(sitting.message.proposal, company=company))
    after = Sitting(
        b"", message, sitting, seats_of(company), next_dealer(sitting.dealer, company), sitting.terms
    )
    heirs = (
        ledger.custody.heirs(sitting, key)
        if standing.hands_over and ledger.deal.stage >= Stage.ESCROW
        else {}
    )
    try:
        ledger.custody.succeeded_by(
            after, {key: tuple(Handover(seat, to, b"") for seat, to in heirs.items())}
        )
    except Void:
        return True
    return False
