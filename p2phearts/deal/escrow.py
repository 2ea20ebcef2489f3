"""Splitting a seat's key among the other three, and settling a complaint about a part."""

from p2phearts.crypto import sealing
from p2phearts.crypto.group import G, Point, Scalar, checked_points, joined
from p2phearts.crypto.hashing import digest
from p2phearts.engine import Seat
from p2phearts.wire import steps

from .blame import Blame
from .state import Deal, others


def sealing_secret(x: Scalar) -> bytes:
    return digest("sealing key", x.raw)


def split_key(deal: Deal, seat: Seat, x: Scalar, seed: bytes) -> steps.Escrow:
    first, second = (Scalar.derive("escrow part", seed, deal.id, seat, index) for index in range(2))
    parts = (first, second, x - first - second)
    one, two, three = (
        seal_part(deal, seat, holder, part, seed) for holder, part in zip(others(seat), parts, strict=True)
    )
    return steps.Escrow(joined(G.times(part) for part in parts), (one, two, three))


def seal_part(deal: Deal, of: Seat, holder: Seat, part: Scalar, seed: bytes) -> bytes:
    return sealing.seal(_context(deal, of, holder), deal.sealing_keys[holder], part, seed)


def part_point(deal: Deal, of: Seat, holder: Seat) -> Point:
    return checked_points(deal.escrows[of].points)[others(of).index(holder)]


def open_part(deal: Deal, of: Seat, holder: Seat, x: Scalar) -> Scalar | None:
    """The part of one seat's key that the holder, whose key is x, was sent. None if it is bad."""
    box = deal.escrows[of].boxes[others(of).index(holder)]
    part = sealing.unseal(_context(deal, of, holder), sealing_secret(x), box)
    return part if part is not None and G.times(part) == part_point(deal, of, holder) else None


def blame(deal: Deal, complainer: Seat, complaint: steps.Complain) -> Blame:
    """Who a checked complaint shows to have cheated."""
    x = Scalar(complaint.secret)
    if sealing.public_key(sealing_secret(x)) != deal.sealing_keys[complainer]:
        return Blame(complainer, "published a sealing key that does not come from its hand key")
    if open_part(deal, complaint.against, complainer, x) is None:
        return Blame(complaint.against, "sent a bad escrow part")
    return Blame(complainer, "complained of an escrow part that was good", for_complaining=True)


def _context(deal: Deal, of: Seat, holder: Seat) -> bytes:
    return digest("escrow", deal.table, deal.id, of, holder)
