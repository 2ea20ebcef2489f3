"""Telling the player that the table has become two games, and changing to the other."""

from dataclasses import dataclass

from p2phearts.api.events import Chance, Notice
from p2phearts.sitting.position import Position
from p2phearts.sitting.sides import side, weight
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.company.seating import SPLIT_SECONDS
from p2phearts.table.effects import Outbox
from p2phearts.table.game.follower import Follower
from p2phearts.table.links.gossip import Gossip
from p2phearts.table.links.presence import Presence
from p2phearts.table.phase import Lifecycle, Trigger

from .narrator import Narrator

SPLIT = "The table has split into two games."
"""How the notice that offers `rejoin` begins."""
STANDS = "Part of the table went on apart. This game stands, and it is for them to rejoin it."


@dataclass
class Splits:
    me: bytes
    outbox: Outbox
    lifecycle: Lifecycle
    position: Position
    follower: Follower
    presence: Presence
    gossip: Gossip
    narrator: Narrator
    _gives_way: bool | None = None
    """None while there is one game."""
    _since: float = 0.0
    _told: bool = False
    _cost: str | None = None

    def tell(self, now: float) -> None:
        rival = self._rival()
        gives_way = self._gives_way_to(rival) if rival else None
        if gives_way != self._gives_way:
            self._gives_way, self._since, self._told = gives_way, now, False
        if rival is None or now - self._since < SPLIT_SECONDS:
            self._offer(None)
            return
        loss = self._loss(rival) if gives_way else None
        self._offer(loss and f"Gives up {loss}")
        if not self._told:
            offer = Notice(f"{SPLIT} You can rejoin the others, which gives up {loss}.", offer="rejoin")
            self.outbox.emit(offer if gives_way else Notice(STANDS))
            self._told = True

    def rejoin(self) -> str | None:
        """Returns why it cannot be done, or None."""
        rival = self._rival()
        if rival is None:
            return "Nobody here is playing another game."
        if not self._gives_way_to(rival):
            return STANDS
        self.gossip.save_move(self.position.adopt(rival))
        self.narrator.forget_hand()
        self._offer(None)
        self._gives_way = None
        self.outbox.emit(Notice("You have given up your game for the one that the others are playing."))
        self.lifecycle.on(Trigger.LOST_TRACK)
        return None

    def _rival(self) -> Sitting | None:
        """A game counts only while one of its own people is here and in it."""
        return self.position.rival(filter(None, map(self._seat_of, self.presence.present - {self.me})))

    def _seat_of(self, key: bytes) -> bytes | None:
        """The sitting that a peer says it is in, if it has a seat there."""
        status = self.presence.status(key)
        sitting = self.gossip.register.complete.get(status.sitting or b"") if status else None
        return sitting.id if sitting and key in sitting.people else None

    def _gives_way_to(self, rival: Sitting) -> bool:
        """A spectator may also leave a game whose people have all gone."""
        own = self.position.current
        assert own is not None
        return weight(own, rival) < weight(rival, own) or not side(own, rival) & self.presence.present

    def _loss(self, rival: Sitting) -> str:
        ledger = self.follower.ledger
        hands = len(ledger.rows) - self.follower.hands_kept_by(rival) if ledger else 0
        if hands <= 0:
            return "the hand in play here"
        return "the hand scored apart" if hands == 1 else f"the {hands} hands scored apart"

    def _offer(self, cost: str | None) -> None:
        if cost != self._cost:
            self._cost = cost
            self.outbox.emit(Chance("rejoin", cost))
