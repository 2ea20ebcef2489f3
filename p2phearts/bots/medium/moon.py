"""The moon: choosing Add or Deduct after one, and seeing a rival's coming."""

from p2phearts.engine import HEARTS, POINT_CARDS, QUEEN, SEATS, Hand, MoonChoice, Seat, View

# A rival who alone has taken this many hearts is going for the moon.
_ALARM_WITH_QUEEN = 5
_ALARM_WITHOUT_QUEEN = 8


def choose_moon(view: View, hand: Hand) -> MoonChoice:
    """Both choices leave the same gaps between totals. Add brings the end nearer, which suits a leader."""
    totals = view.game.after(view.game.score(hand, "add")).totals
    return "add" if totals[view.seat] == min(totals) else "deduct"


def moon_threat(seat: Seat, hand: Hand) -> Seat | None:
    """The rival of `seat` who has taken all the points so far, and too many for an accident."""
    takers = [taker for taker in SEATS if hand.taken(taker) & POINT_CARDS]
    if len(takers) != 1 or takers == [seat]:
        return None
    taken = hand.taken(takers[0])
    alarm = _ALARM_WITH_QUEEN if QUEEN in taken else _ALARM_WITHOUT_QUEEN
    return takers[0] if len(taken & HEARTS) >= alarm and not taken >= POINT_CARDS else None
