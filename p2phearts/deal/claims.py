"""What each step's proof claims. Prover and checker build their statements here, so they cannot differ.

In every Schnorr claim, secret 0 is the seat's x.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from p2phearts.crypto import schnorr
from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.elgamal import Ciphertext
from p2phearts.crypto.group import IDENTITY, G, Point, Scalar, joined, total, weighted
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.schnorr import Relation
from p2phearts.crypto.shuffle import Shuffle
from p2phearts.engine import DECK, TWO_OF_CLUBS, Card, Seat, receiver
from p2phearts.wire import steps
from p2phearts.wire.codec import encode

from .state import Deal, Pile


@dataclass(frozen=True, slots=True)
class Claim:
    context: bytes
    relations: tuple[Relation, ...]
    possible: tuple[Card, ...] = ()
    """S: the cards that the hand may be made of. Secrets 1 and up say which of them it holds."""

    def prove(self, secrets: Sequence[Scalar], seed: bytes) -> bytes:
        return schnorr.prove(self.context, self.relations, secrets, seed)

    def verify(self, proof: bytes) -> None:
        schnorr.verify(self.context, self.relations, proof)


def context(purpose: str, deal: Deal, seat: Seat) -> bytes:
    return digest("context", purpose, deal.table, deal.id, seat)


def commitment(deal: Deal, seat: Seat, reveal: steps.Reveal) -> bytes:
    return digest("commit", deal.id, seat, encode(reveal))


def knows_key(deal: Deal, seat: Seat, key: Point) -> Claim:
    return Claim(context("key", deal, seat), (_is_key(key),))


def shuffled_deck(deal: Deal, seat: Seat) -> Shuffle:
    return Shuffle(context("deck", deal, seat), deal.joint_key, deal.decks[seat], deal.decks[seat + 1])


def shuffled_hand(deal: Deal, seat: Seat, outputs: Pile) -> Shuffle:
    return Shuffle(context("hand", deal, seat), deal.keys[seat], deal.slots[seat], outputs)


def foreign_slots(deal: Deal, seat: Seat) -> list[Point]:
    """The A of the 39 slots that are not the seat's own."""
    return [held.a for position, held in enumerate(deal.decks[-1]) if position % 4 != seat]


def true_shares(deal: Deal, seat: Seat, shares: Sequence[Point], x: Scalar | None = None) -> Claim:
    """Σ u_i·D_i = x·Σ u_i·A_i. The weights hash the shares, or false ones could be made to cancel.

    The prover gives its x, and is spared the sum on the left.
    """
    where, key, slots = context("share", deal, seat), deal.keys[seat], foreign_slots(deal, seat)
    everything = digest("share batch", where, key.raw, joined(slots), joined(shares))
    u = [Scalar.derive("batch weight", everything, index) for index in range(len(slots))]
    base = weighted(u, slots)
    left = weighted(u, shares) if x is None else base.times(x)
    return Claim(where, (_is_key(key), Relation(left, ((0, base),))))


def true_pass(deal: Deal, seat: Seat, passed: Pile) -> Claim:
    """For each card, A′ = r·G and C′ − C = −x·A + r·X of the receiver. Secrets 1 to 3 are the r."""
    their_key = deal.keys[receiver(seat, deal.game.direction)]
    relations = [_is_key(deal.keys[seat])]
    for r, (slot, new) in enumerate(zip(deal.chosen[seat], passed, strict=True), start=1):
        old = deal.slots[seat][slot]
        relations += [Relation(new.a, ((r, G),)), Relation(new.c - old.c, ((0, -old.a), (r, their_key)))]
    return Claim(context("pass", deal, seat), tuple(relations))


def two_of_clubs(deal: Deal, seat: Seat, slots: Pile, has_it: bool) -> Claim:
    possible = tuple(card for card in DECK if card != TWO_OF_CLUBS)
    made_of = _made_of(slots, possible, besides=MESSAGES[TWO_OF_CLUBS] if has_it else IDENTITY)
    return Claim(context("two", deal, seat), (_is_key(deal.keys[seat]), made_of), possible)


def legal_play(deal: Deal, seat: Seat, slot: int, card: Card, denied: frozenset[Card]) -> Claim:
    """The slot holds `card`, and no unplayed slot holds one of the `denied` cards."""
    assert deal.hand is not None
    held = deal.slots[seat][slot]
    relations = [_is_key(deal.keys[seat]), Relation(held.c - MESSAGES[card], ((0, held.a),))]  # C − M = x·A
    possible: tuple[Card, ...] = ()
    if denied:
        possible = tuple(other for other in DECK if other not in denied and other not in deal.hand.played)
        relations.append(_made_of(deal.unplayed(seat).values(), possible))
    return Claim(context("play", deal, seat), tuple(relations), possible)


def _is_key(key: Point) -> Relation:
    return Relation(key, ((0, G),))  # X = x·G


def _made_of(slots: Iterable[Ciphertext], possible: Sequence[Card], besides: Point = IDENTITY) -> Relation:
    """ΣC = x·ΣA + Σ b_c·M_c over the possible cards c.

    With any other card among the slots, the prover would have to know a relation between card points.
    """
    held = list(slots)
    cards = ((index, MESSAGES[card]) for index, card in enumerate(possible, start=1))
    return Relation(total(slot.c for slot in held) - besides, ((0, total(slot.a for slot in held)), *cards))
