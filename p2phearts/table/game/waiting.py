"""What the game is waiting for, and from whom."""

from p2phearts.api.events import Waiting
from p2phearts.deal.state import Stage, others
from p2phearts.engine import Seat

from .ledger import Ledger


def waiting(ledger: Ledger) -> Waiting:
    deal = ledger.deal
    if not ledger.go:
        return Waiting("deal", (ledger.sitting.people[ledger.sitting.dealer],))
    due = tuple(deal.due)
    if deal.stage <= Stage.SHARE:
        return Waiting("shuffle", due)
    if deal.stage <= Stage.READY:
        return Waiting("pass" if deal.passing else "shuffle", due)
    return Waiting("play" if deal.stage is Stage.PLAY else "moon", due)


def awaited_peers(ledger: Ledger) -> set[bytes]:
    """The peers that could move the game on and have not."""
    if not ledger.go:
        return {ledger.sitting.dealer}
    return {ledger.custody.runners[seat] for due in ledger.deal.due for seat in _holding_up(ledger, due)}


def _holding_up(ledger: Ledger, seat: Seat) -> list[Seat]:
    custody = ledger.custody
    if seat not in custody.owed:
        return [seat]
    released = custody.parcels_for(custody.runners[seat], seat)
    return [holder for holder in others(seat) if holder not in released] or [seat]
