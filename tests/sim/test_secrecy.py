"""What one peer could work out from everything that it has been sent and has stored."""

from itertools import combinations

import pytest

from p2phearts.api import events as ev
from p2phearts.crypto import sealing
from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.group import ORDER, ZERO, G, Scalar, checked_points, total
from p2phearts.crypto.hashing import digest
from p2phearts.deal import escrow, making
from p2phearts.deal.state import others
from p2phearts.engine import DECK, SEATS
from p2phearts.wire import steps
from p2phearts.wire.codec import encode, unpack
from p2phearts.wire.entries import Entry, Move, decode_body
from tests.sim.world import ONE_HAND, World

pytestmark = pytest.mark.curve

CARD_OF = dict(zip(MESSAGES, DECK, strict=True))


@pytest.fixture(scope="module")
def table():
    """Four people and a spectator, stopped with the last trick still to play."""
    world = World(0)
    nodes = [*world.table(4, ONE_HAND), world.join(watch=True)]
    world.run(lambda: any(len(node.told(ev.Trick)) == 12 for node in nodes))
    for node in nodes:
        node.player.ignores = {"play"}
    world.run(lambda: all(len(node.told(ev.Trick)) == 12 for node in nodes))
    return nodes


def byte_strings(value):
    if isinstance(value, bytes):
        yield value
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from byte_strings(unpack(inner) if name == "body" else inner)
    elif isinstance(value, tuple):
        for inner in value:
            yield from byte_strings(inner)


def everything(node):
    return {raw for blob in (*map(encode, node.heard), *node.disk) for raw in byte_strings(unpack(blob))}


def secrets_of(node, deal):
    """Every key and part that the node can make or unseal, and their sums."""
    made = [making.hand_key(deal, seat, node.identity.seed) for seat in SEATS]
    openers = [node.signer.sealing_secret, *map(escrow.sealing_secret, made)]
    contexts = [digest("escrow", deal.table, deal.id, of, holder) for of in SEATS for holder in others(of)]
    contexts += [digest("parcel", deal.table, deal.id, of) for of in SEATS]
    boxes = [raw for raw in everything(node) if len(raw) == 80]
    parts = [
        part
        for box in boxes
        for opener in openers
        for context in contexts
        if (part := sealing.unseal(context, opener, box))
    ]
    own = [x for x in made if G.times(x) in deal.keys]
    return parts, [sum(some, ZERO) for size in range(5) for some in combinations([*own, *parts], size)]


def cards_opened(node, deal, keys):
    """Tries each key on every ciphertext of the deal, with every choice of the published shares taken off."""
    moves = (decode_body(record.body) for record in node.saved() if isinstance(record, Entry))
    shares = {}
    for move in moves:
        if isinstance(move, Move) and isinstance(move.step, steps.Share):
            places = (place for place in range(52) if place % 4 != move.seat)
            for place, share in zip(places, checked_points(move.step.shares), strict=True):
                shares.setdefault(deal.decks[-1][place].a, []).append(share)
    opened = set()
    for held in {held for pile in (*deal.decks[1:], *deal.received, *deal.slots) for held in pile}:
        known = shares.get(held.a, [])
        stripped = [held.c - total(some) for size in range(4) for some in combinations(known, size)]
        masks = [held.a.times(key) for key in keys]
        opened |= {CARD_OF[point - mask] for point in stripped for mask in masks if point - mask in CARD_OF}
    return opened


@pytest.mark.parametrize("who", [0, 2, 4], ids=["dealer", "player", "spectator"])
def test_all_that_a_peer_has_opens_only_its_own_cards(table, who):
    node = table[who]
    deal = node.ledger.deal
    parts, keys = secrets_of(node, deal)
    own = {card for event in (*node.told(ev.Dealt), *node.told(ev.Received)) for card in event.cards or ()}

    assert len(parts) == (3 if who < 4 else 0)
    assert len(own) == (16 if who < 4 else 0)
    assert cards_opened(node, deal, keys) == own


def test_the_same_search_would_find_a_key_that_had_leaked(table):
    deal = table[0].ledger.deal
    leaked = making.hand_key(deal, 1, table[1].identity.seed)

    assert cards_opened(table[0], deal, [leaked]) >= set(table[1].told(ev.Dealt)[0].cards)


def test_no_field_anywhere_is_a_secret_or_an_unplayed_card(table):
    dealer, deal = table[0], table[0].ledger.deal
    fields = {raw[at : at + 32] for raw in everything(dealer) for at in range(0, len(raw) - 31, 32)}
    scalars = [Scalar(field) for field in fields if int.from_bytes(field, "little") < ORDER]
    secret_points = {
        *deal.keys,
        *(point for seat in SEATS for point in checked_points(deal.escrows[seat].points)),
    }

    assert len(scalars) > 1000
    assert not secret_points & {G.times(scalar) for scalar in scalars}
    assert not fields & {message.raw for message in MESSAGES}
    assert not fields & {node.identity.seed for node in table[1:]}


def test_the_slot_of_a_played_card_does_not_show_that_it_was_passed(table):
    deal = table[0].ledger.deal
    before = {held.a for pile in (*deal.dealt, *deal.received) for held in pile}

    assert not before & {held.a for pile in deal.slots for held in pile}
