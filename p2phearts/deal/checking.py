"""Checking another seat's move against the public state of the deal."""

from collections.abc import Collection, Hashable
from contextlib import suppress
from typing import assert_never

from p2phearts.crypto import sealing, shuffle
from p2phearts.crypto.elgamal import paired
from p2phearts.crypto.group import SIZE, G, Invalid, Point, Scalar, claimed_points, read_points, total
from p2phearts.crypto.hashing import digest
from p2phearts.engine import DECK, SEATS, Seat
from p2phearts.wire import steps
from p2phearts.wire.codec import encode
from p2phearts.wire.steps import Step

from . import claims
from .blame import Blame
from .state import Deal, Stage

SLOW_STAGES = (Stage.SHARE, Stage.PASS, Stage.READY, Stage.PLAY)
"""At the others, a move's check is less work than handing it to another thread."""

_OFFENCES: dict[type[Step], str] = {
    steps.Reveal: "revealed a key other than the one it committed to, or a bad one",
    steps.Shuffle: "published a deck that is not 52 encrypted cards",
    steps.Escrow: "split its key into parts that do not add up",
    steps.Share: "sent a false share of the deck",
    steps.Complain: "complained without showing its key",
    steps.Choose: "chose something other than three cards to pass",
    steps.Pass: "passed a card that it does not hold",
    steps.Ready: "changed its hand, or lied about the 2 of clubs",
    steps.Play: "played a card that it does not hold or may not play",
}


def offence(deal: Deal, seat: Seat, step: Step) -> str | None:
    """What is wrong with a move that is due, in a player's words; None if it is good."""
    try:
        _check(deal, seat, step)
    except Invalid:
        return _OFFENCES[type(step)]
    return None


def audit(deal: Deal, own: Collection[Seat] = (), seed: bytes = b"") -> Blame | None:
    """Finds the first seat whose shuffle is false. Those after it may have been given nonsense to shuffle.

    The `own` seats' shuffles were made here, from `seed`, and are taken on trust.
    """
    shuffles = [claims.shuffled_deck(deal, seat) for seat in SEATS]
    theirs = {seat: (shuffles[seat], deal.proofs[seat]) for seat in SEATS if seat not in own}
    with suppress(Invalid):
        shuffle.verify_all(list(theirs.values()), [shuffles[seat] for seat in sorted(own)], seed)
        return None
    for seat, (claim, proof) in theirs.items():
        try:
            shuffle.verify(claim, proof)
        except Invalid:
            return Blame(seat, "changed the cards in its shuffle")
    return None


def subject_of_move(deal: Deal, seat: Seat, step: Step) -> Hashable:
    """Stands for all that `offence` reads."""
    return _subject(deal, digest("checked move", seat, encode(step)))


def subject_of_audit(deal: Deal) -> Hashable:
    """Stands for all that `audit` reads when it takes no shuffle on trust."""
    return _subject(deal, "audit")


def _subject(deal: Deal, what: bytes | str) -> Hashable:
    """The digest covers every entry of the finished stages, and no check reads the moves of the open one."""
    return what, deal.table, deal.game, deal.digest, deal.stage


def is_secret_of(key: Point, secret: bytes) -> bool:
    try:
        return G.times(Scalar.read(secret)) == key
    except Invalid:
        return False


def _check(deal: Deal, seat: Seat, step: Step) -> None:
    match step:
        case steps.Commit() | steps.Prove() | steps.Moon():
            pass
        case steps.Reveal(_, key, proof, sealing_key):
            _require(claims.commitment(deal, seat, step) == deal.commits[seat])
            claims.knows_key(deal, seat, Point.read(key)).verify(proof)
            sealing.check_key(sealing_key)
        case steps.Shuffle(deck):
            _require(len(deck) == 2 * 52 * SIZE)  # The rest is left to the audit.
        case steps.Escrow(points):
            _require(total(read_points(points, 3)) == deal.keys[seat])
        case steps.Share(shares, proof):
            claims.true_shares(deal, seat, claimed_points(shares, 39)).verify(proof)
        case steps.Complain(secret, against):
            _require(against != seat and is_secret_of(deal.keys[seat], secret))
        case steps.Choose(slots):
            _require(slots[0] < slots[1] < slots[2])
        case steps.Pass(cards, proof):
            claims.true_pass(deal, seat, paired(read_points(cards, 2 * 3))).verify(proof)
        case steps.Ready():
            _check_ready(deal, seat, step)
        case steps.Play():
            _check_play(deal, seat, step)
        case _:
            assert_never(step)


def _check_ready(deal: Deal, seat: Seat, ready: steps.Ready) -> None:
    slots = deal.slots[seat]
    if deal.passing:
        slots = paired(claimed_points(ready.cards, 2 * 13))
        shuffle.verify(claims.shuffled_hand(deal, seat, slots), ready.shuffle_proof)
    else:
        _require(not ready.cards and not ready.shuffle_proof)
    if deal.game.opener is None:
        claims.two_of_clubs(deal, seat, slots, ready.has_two).verify(ready.proof)
    else:
        _require(not ready.has_two and not ready.proof)


def _check_play(deal: Deal, seat: Seat, play: steps.Play) -> None:
    assert deal.hand is not None
    card = DECK[play.card]
    denied = deal.hand.denied_by(card)
    if denied is None or (seat, play.slot) in deal.spent:
        raise Invalid("a card that no hand may play now")
    claims.legal_play(deal, seat, play.slot, card, denied).verify(play.proof)


def _require(holds: bool) -> None:
    if not holds:
        raise Invalid("a move that does not fit the deal")
