"""How much of the game a peer that is catching up has yet to check, and asking for it without delay."""

from collections.abc import Iterable
from dataclasses import dataclass

from p2phearts.log.chains import BATCH, WINDOW, Log
from p2phearts.sitting.position import Position
from p2phearts.sitting.register import Register
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.game.follower import Follower
from p2phearts.wire.entries import Head

from .direct import Link, Links
from .gossip import Gossip


@dataclass
class Backlog:
    links: Links
    log: Log
    register: Register
    position: Position
    follower: Follower
    gossip: Gossip
    _asked_at: int = 0
    """How many entries were held when more were last asked for."""

    @property
    def players(self) -> list[Link]:
        """The links to people who sit, the dealer's first. A spectator's word counts for nothing here."""
        current = self.position.current
        if current is None:
            return []
        seated = (link for link in self.links.admitted if link.key in current.people)
        return sorted(seated, key=lambda link: link.key != current.dealer)

    @property
    def checked(self) -> int:
        """In entries, from the start of the game."""
        ledger = self.follower.ledger
        return _entries(ledger.sitting, (done.head for done in ledger.progress.values())) if ledger else 0

    @property
    def left(self) -> int:
        """In entries, by what the players say that they have."""
        return max(0, max(map(self._claimed, self.players), default=0) - self.checked)

    def in_this_game(self, sitting_id: bytes | None) -> Sitting | None:
        """That sitting, if it is this peer's or comes after it."""
        sitting = self.register.complete.get(sitting_id) if sitting_id else None
        return sitting if sitting and self.position.current in sitting.lineage else None

    def ask_for_more(self) -> None:
        """Once a batch has come and there is room for another, without waiting for the heartbeat."""
        ledger, players = self.follower.ledger, self.players
        if ledger is None or not players:
            return
        chains = (self.log.chain(ledger.sitting.id, key) for key in ledger.sitting.people)
        held = _entries(ledger.sitting, (chain.head() for chain in chains))
        if held - self._asked_at >= BATCH and held - self.checked <= WINDOW - BATCH:
            self._asked_at = held
            self.links.send(players[0], self.gossip.have())

    def _claimed(self, link: Link) -> int:
        sitting = self.in_this_game(link.have.sitting) if link.have else None
        return _entries(sitting, link.have.heads) if sitting and link.have else 0


def _entries(sitting: Sitting, heads: Iterable[Head]) -> int:
    cuts = (head for earlier in sitting.lineage for head in earlier.message.proposal.cut)
    return sum(head.number for head in (*cuts, *heads))
