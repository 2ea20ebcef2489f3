"""Making a seat's move. All randomness comes from the seed, so a move can always be made again."""

from collections.abc import Collection
from contextlib import suppress
from typing import TypeAlias

from p2phearts.crypto import sealing, shuffle
from p2phearts.crypto.elgamal import Ciphertext, flattened
from p2phearts.crypto.group import IDENTITY, G, Invalid, Scalar, joined
from p2phearts.crypto.hashing import digest
from p2phearts.engine import DECK, TWO_OF_CLUBS, Card, MoonChoice, Seat, receiver
from p2phearts.wire import steps
from p2phearts.wire.steps import Step

from . import claims, escrow
from .reading import Reader
from .state import Deal, Pile, Stage, others

Choice: TypeAlias = tuple[Card, ...] | Card | MoonChoice
"""Three cards to pass, a card to play, or what to do with a moon."""

CHOSEN_STAGES = (Stage.CHOOSE, Stage.PLAY, Stage.MOON)
"""The stages at which a person or a bot has a choice to make."""


def hand_key(deal: Deal, seat: Seat, seed: bytes) -> Scalar:
    return Scalar.derive("hand key", seed, deal.id, seat)


def forced_move(deal: Deal, reader: Reader, seed: bytes) -> Step:
    """The seat's move at a stage that leaves it no choice."""
    seat, x = reader.seat, reader.x
    match deal.stage:
        case Stage.COMMIT:
            return steps.Commit(claims.commitment(deal, seat, _reveal(deal, seat, x, seed)))
        case Stage.REVEAL:
            return _reveal(deal, seat, x, seed)
        case Stage.SHUFFLE:
            return shuffled(deal, seat, seed, pads(deal, seat, seed))
        case Stage.PROVE:
            return proven(deal, seat, seed)
        case Stage.ESCROW:
            return escrow.split_key(deal, seat, x, seed)
        case Stage.SHARE:
            return _share(deal, seat, x, seed)
        case Stage.PASS:
            return _pass(deal, seat, x, seed)
        case _:
            return _ready(deal, reader, seed)


def pads(deal: Deal, seat: Seat, seed: bytes) -> Pile:
    """The slow half of the seat's shuffle, which needs only the joint key."""
    return shuffle.pads(claims.context("deck", deal, seat), deal.joint_key, len(DECK), seed)


def shuffled(deal: Deal, seat: Seat, seed: bytes, ready: Pile) -> steps.Shuffle:
    """A deck that is not even made of points is handed on as it is. The audit will find whose it was."""
    context, deck = claims.context("deck", deal, seat), deal.decks[seat]
    with suppress(Invalid):
        deck = shuffle.shuffle(context, deal.joint_key, deck, seed, ready).outputs
    return steps.Shuffle(flattened(deck))


def proven(deal: Deal, seat: Seat, seed: bytes) -> steps.Prove:
    """It needs no deck after the seat's own. It is empty if the seat was given points outside the group."""
    try:
        return steps.Prove(shuffle.prove(claims.shuffled_deck(deal, seat), seed))
    except Invalid:
        return steps.Prove(b"")


def chosen_move(deal: Deal, reader: Reader, seed: bytes, choice: Choice) -> Step:
    """The seat's move for a choice that the engine has allowed."""
    if isinstance(choice, str):
        return steps.Moon(choice)
    slots = reader.slots(deal)
    if isinstance(choice, tuple):
        first, second, third = sorted(slots[card] for card in choice)
        return steps.Choose((first, second, third))
    assert deal.hand is not None
    denied = deal.hand.denied_by(choice)
    assert denied is not None
    claim = claims.legal_play(deal, reader.seat, slots[choice], choice, denied)
    return steps.Play(slots[choice], int(choice), _prove_holding(claim, reader.x, slots, seed))


def _reveal(deal: Deal, seat: Seat, x: Scalar, seed: bytes) -> steps.Reveal:
    key = G.times(x)
    return steps.Reveal(
        nonce=digest("commit nonce", seed, deal.id, seat),
        key=key.raw,
        proof=claims.knows_key(deal, seat, key).prove([x], seed),
        sealing_key=sealing.public_key(escrow.sealing_secret(x)),
    )


def _share(deal: Deal, seat: Seat, x: Scalar, seed: bytes) -> steps.Share | steps.Complain:
    for sender in others(seat):
        if escrow.open_part(deal, sender, seat, x) is None:
            return steps.Complain(x.raw, sender)
    shares = [a.times(x) for a in claims.foreign_slots(deal, seat)]  # D = x·A
    return steps.Share(joined(shares), claims.true_shares(deal, seat, shares, x).prove([x], seed))


def _pass(deal: Deal, seat: Seat, x: Scalar, seed: bytes) -> steps.Pass:
    their_key = deal.keys[receiver(seat, deal.game.direction)]
    r = [Scalar.derive("pass blind", seed, deal.digest, seat, slot) for slot in deal.chosen[seat]]
    passed = tuple(
        Ciphertext(IDENTITY, deal.slots[seat][slot].decrypt(x)).rerandomized(their_key, blind)
        for slot, blind in zip(deal.chosen[seat], r, strict=True)
    )
    return steps.Pass(flattened(passed), claims.true_pass(deal, seat, passed).prove([x, *r], seed))


def _ready(deal: Deal, reader: Reader, seed: bytes) -> steps.Ready:
    seat, slots = reader.seat, deal.slots[reader.seat]
    held = reader.cards(slots)
    cards = shuffle_proof = b""
    if deal.passing:
        fresh = digest("hand shuffle", seed, deal.digest)  # A fork could give one deal two passes.
        done = shuffle.shuffle(claims.context("hand", deal, seat), deal.keys[seat], slots, fresh)
        slots, cards, shuffle_proof = done.outputs, flattened(done.outputs), shuffle.prove(done, fresh)
    if deal.game.opener is not None:
        return steps.Ready(cards, shuffle_proof, False, b"")
    has_two = TWO_OF_CLUBS in held
    claim = claims.two_of_clubs(deal, seat, slots, has_two)
    return steps.Ready(cards, shuffle_proof, has_two, _prove_holding(claim, reader.x, held, seed))


def _prove_holding(claim: claims.Claim, x: Scalar, held: Collection[Card], seed: bytes) -> bytes:
    return claim.prove([x, *(Scalar.of(card in held) for card in claim.possible)], seed)
