"""Ways for a simulated peer to cheat. Each is set on a node, and fires once, at its first chance."""

from msgspec.structs import replace

from p2phearts.crypto import shuffle
from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.elgamal import Ciphertext, flattened, paired
from p2phearts.crypto.group import IDENTITY, ONE, G, Scalar, checked_points, joined
from p2phearts.deal import claims, escrow, making
from p2phearts.deal.reading import Reader
from p2phearts.deal.state import Stage, others
from p2phearts.engine import DECK, HEARTS, receiver
from p2phearts.log.entries import entry_hash, sign_entry
from p2phearts.wire import steps
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Entry, Fork, Go, Head, Move, Open, decode_body
from tests.crypto.curve import TORSION, encoded

WAYS = {}


def _is_alone(node):
    """There is nobody to cheat, or there soon will be nobody."""
    parts = node.peer.parts
    return len(node.ledger.sitting.people.keys() - node.ledger.left - parts.votes.consents()) < 2


def _forgery(stage):
    """Registers a cheat who publishes, in place of an honest move, whatever the function returns."""

    def register(forge):
        def begin(node):
            def tamper(run, step):
                ledger = node.ledger
                due = ledger.deal.digest == run.name.after and ledger.deal.stage is stage
                if isinstance(step, steps.Prove):  # It is made before it is due.
                    due = stage is Stage.PROVE and run.name.after in ledger.deal.digests
                if not due or _is_alone(node):
                    return step
                reader = node.peer.parts.keyring.reader(ledger.deal, ledger.custody, run.name.seat)
                forged = forge(node, ledger.deal, reader, step)
                if forged is None:
                    return step
                node.tamper, node.honest = None, False
                return forged

            node.tamper = tamper

        WAYS[forge.__name__] = begin
        return forge

    return register


def _injection(inject):
    """Registers a cheat who signs entries behind its own peer's back. The function says when it has."""

    def begin(node):
        def attempt():
            parts = node.peer.parts if node.peer else None
            able = (
                parts
                and parts.follower.current
                and node.seated
                and not parts.position.frozen
                and not _is_alone(node)
            )
            if (
                able
                and node.key not in node.ledger.left
                and not node.ledger.game.over
                and inject(node, node.ledger)
            ):
                node.honest = False
            elif not node.exit:
                node.world.later(0.03, attempt)

        attempt()

    WAYS[inject.__name__] = begin
    return inject


@_forgery(Stage.REVEAL)
def another_key_than_committed(node, deal, reader, step):
    return making.forced_move(deal, Reader(reader.seat, reader.x + ONE), node.identity.seed)


def _with_first_card(step, change):
    deck = paired(checked_points(step.deck))
    return steps.Shuffle(flattened([change(deck), *deck[1:]]))


@_forgery(Stage.SHUFFLE)
def card_swapped_in_shuffle(node, deal, reader, step):
    ace = Ciphertext(IDENTITY, MESSAGES[51]).rerandomized(deal.joint_key, Scalar.of(7))
    return _with_first_card(step, lambda deck: ace)


@_forgery(Stage.SHUFFLE)
def card_doubled_in_shuffle(node, deal, reader, step):
    return _with_first_card(step, lambda deck: deck[1].rerandomized(deal.joint_key, Scalar.of(7)))


@_forgery(Stage.SHUFFLE)
def point_off_the_curve_in_shuffle(node, deal, reader, step):
    return steps.Shuffle(encoded(2) + step.deck[32:])


@_forgery(Stage.SHUFFLE)
def card_marked_in_shuffle(node, deal, reader, step):
    """A point of small order would stay on the card through every later shuffle."""
    return _with_first_card(step, lambda deck: Ciphertext(deck[0].a, deck[0].c + TORSION[1]))


@_forgery(Stage.ESCROW)
def bad_escrow_part(node, deal, reader, step):
    wrong = escrow.seal_part(deal, reader.seat, others(reader.seat)[0], Scalar.of(7), b"")
    return replace(step, boxes=(wrong, *step.boxes[1:]))


@_forgery(Stage.SHARE)
def false_share(node, deal, reader, step):
    if not isinstance(step, steps.Share):
        return None
    first, *rest = checked_points(step.shares)
    shares = [first + G, *rest]
    return steps.Share(joined(shares), claims.true_shares(deal, reader.seat, shares).prove([reader.x], b""))


@_forgery(Stage.SHARE)
def false_complaint(node, deal, reader, step):
    return steps.Complain(reader.x.raw, others(reader.seat)[0]) if isinstance(step, steps.Share) else None


@_forgery(Stage.PASS)
def passing_a_card_not_held(node, deal, reader, step):
    their_key = deal.keys[receiver(reader.seat, deal.game.direction)]
    foreign = next(card for card in DECK if card not in reader.slots(deal))
    cards = [foreign, *(reader.card(deal.slots[reader.seat][slot]) for slot in deal.chosen[reader.seat][1:])]
    r = [Scalar.of(number) for number in (3, 5, 7)]
    passed = tuple(
        Ciphertext(IDENTITY, MESSAGES[card]).rerandomized(their_key, blind)
        for card, blind in zip(cards, r, strict=True)
    )
    return steps.Pass(
        flattened(passed), claims.true_pass(deal, reader.seat, passed).prove([reader.x, *r], b"")
    )


def _played(deal, reader, card, slot=None):
    """The card with the best proof that the seat can make for it."""
    slots = reader.slots(deal)
    slot = slots[card] if slot is None else slot
    claim = claims.legal_play(deal, reader.seat, slot, card, deal.hand.denied_by(card))
    secrets = [reader.x, *(Scalar.of(other in slots) for other in claim.possible)]
    return steps.Play(slot, int(card), claim.prove(secrets, b""))


@_forgery(Stage.PLAY)
def playing_a_card_not_held(node, deal, reader, step):
    foreign = sorted(deal.hand.tiers()[0] - deal.hand.played - set(reader.slots(deal)))
    return _played(deal, reader, foreign[0], step.slot) if foreign else None


@_forgery(Stage.PLAY)
def revoke(node, deal, reader, step):
    view, led = reader.view(deal), deal.hand.trick.cards[:1]
    if not led or not deal.hand.tricks or view.legal[0].suit != led[0].suit:
        return None
    return next((_played(deal, reader, card) for card in view.cards if card.suit != led[0].suit), None)


@_forgery(Stage.PLAY)
def early_heart(node, deal, reader, step):
    view = reader.view(deal)
    barred = [card for card in view.cards if card in HEARTS and card not in view.legal]
    leading = deal.hand.tricks and not deal.hand.trick.cards
    return _played(deal, reader, barred[0]) if leading and barred else None


def _earlier_own(node, kind):
    bodies = (
        decode_body(record.body)
        for record in node.saved()
        if isinstance(record, Entry) and record.author == node.key
    )
    return next((body for body in bodies if isinstance(body, Move) and isinstance(body.step, kind)), None)


@_forgery(Stage.PROVE)
def shuffle_proof_from_another_hand(node, deal, reader, step):
    earlier = _earlier_own(node, steps.Prove)
    return earlier.step if earlier and earlier.hand < deal.game.number else None


@_forgery(Stage.PLAY)
def play_proof_from_another_hand(node, deal, reader, step):
    earlier = _earlier_own(node, steps.Play)
    if earlier and earlier.hand < deal.game.number and len(earlier.step.proof) == len(step.proof):
        return replace(step, proof=earlier.step.proof)
    return None


def _sign(node, ledger, body):
    head = node.peer.parts.log.chain(ledger.sitting.id, node.key).head()
    return sign_entry(node.signer, ledger.sitting.id, head, body if isinstance(body, bytes) else encode(body))


def _publish(node, ledger, body):
    """Through its own peer, which saves the entry and sends it on like any other."""
    node.peer.parts.gossip.on_entry(None, _sign(node, ledger, body), node.world.now)
    return True


@_injection
def play_out_of_turn(node, ledger):
    deal, seat = ledger.deal, ledger.sitting.people[node.key]
    if deal.stage is not Stage.PLAY or not deal.hand.tricks or seat in deal.due:
        return False
    reader = node.peer.parts.keyring.reader(deal, ledger.custody, seat)
    legal = deal.hand.legal(reader.slots(deal))
    return bool(legal) and _publish(
        node, ledger, Move(deal.game.number, seat, deal.digest, _played(deal, reader, legal[0]))
    )


@_injection
def move_for_another_seat(node, ledger):
    deal = ledger.deal
    if deal.stage is not Stage.PLAY or ledger.custody.runners[deal.due[0]] == node.key:
        return False
    return _publish(node, ledger, Move(deal.game.number, deal.due[0], deal.digest, steps.Play(0, 0, b"")))


@_injection
def dealing_out_of_turn(node, ledger):
    return ledger.go and _publish(node, ledger, Go(ledger.game.number))


@_injection
def false_opening(node, ledger):
    return bool(ledger.rows) and _publish(node, ledger, Open(len(ledger.rows), 3, ONE.raw))


@_injection
def unreadable_entry(node, ledger):
    return _publish(node, ledger, b"\xc1")


@_injection
def two_entries_with_one_number(node, ledger):
    """It signs an old number again. Nobody is misled, but the two entries are proof."""
    chain = node.peer.parts.log.chain(ledger.sitting.id, node.key)
    links = list(node.peer.parts.links.admitted)
    if len(chain) < 9 or not links:
        return False
    second = sign_entry(node.signer, ledger.sitting.id, chain.head(2), encode(Go(9)))
    for link in links:
        node.world.send(node, link.key, second)
    return True


def _two_faced(stage, other_step):
    """A cheat who sends half of the table one move, and the other half another with the same number."""

    def begin(node):
        fooled = {}

        def rewrite(key, message):
            if isinstance(message, Fork) and fooled:
                return None  # Its own peer would give it away.
            ours = isinstance(message, Entry) and message.author == node.key
            deal, ledger = node.before, node.ledger
            if (
                ours
                and not fooled
                and deal
                and deal.stage is stage
                and deal.id == ledger.deal.id
                and not _is_alone(node)
            ):
                move = decode_body(message.body)
                if isinstance(move, Move) and move.after == deal.digest:
                    reader = node.peer.parts.keyring.reader(deal, ledger.custody, move.seat)
                    if step := other_step(deal, reader, move.step):
                        head = Head(message.number - 1, message.previous)
                        other = sign_entry(
                            node.signer, message.sitting, head, encode(replace(move, step=step))
                        )
                        rest = [peer for peer in ledger.sitting.people if peer != node.key]
                        victims = node.world.random.sample(rest, (len(rest) + 1) // 2)
                        fooled.update({(victim, entry_hash(message)): other for victim in victims})
                        node.honest = False
            return fooled.get((key, entry_hash(message)), message) if ours else message

        node.rewrite = rewrite

    return begin


def _another_card(deal, reader, step):
    rest = [card for card in reader.view(deal).legal if card != step.card]
    return _played(deal, reader, rest[0]) if rest and deal.hand.tricks else None


def _another_deck(deal, reader, step):
    context = claims.context("deck", deal, reader.seat)
    return steps.Shuffle(flattened(shuffle.shuffle(context, deal.joint_key, deal.decks[-1], b"").outputs))


def _another_choice(deal, reader, step):
    return steps.Choose((0, 1, 2) if step.slots != (0, 1, 2) else (3, 4, 5))


WAYS["two_different_plays"] = _two_faced(Stage.PLAY, _another_card)
WAYS["two_different_decks"] = _two_faced(Stage.SHUFFLE, _another_deck)
WAYS["two_different_passes"] = _two_faced(Stage.CHOOSE, _another_choice)
