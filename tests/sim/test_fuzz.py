"""Real messages, damaged and then signed again by a seated peer, must never crash the one that gets them."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from p2phearts import bots
from p2phearts.api import events as ev
from p2phearts.log.entries import sign_entry
from p2phearts.sitting.sittings import seats_of, signed
from p2phearts.table import effects, inputs
from p2phearts.table.game.follower import AuditOf, CheckOf
from p2phearts.table.peer import Peer
from p2phearts.table.setup import Setup
from p2phearts.wire.codec import Malformed, encode
from p2phearts.wire.entries import Entry, Head
from p2phearts.wire.messages import Greet, decode_message
from p2phearts.wire.saved import Cheat
from p2phearts.wire.sittings import Propose
from tests.sim.world import ONE_HAND, World

pytestmark = pytest.mark.curve

DAMAGE = st.lists(
    st.tuples(st.integers(0, 200) | st.integers(0, 9000), st.integers(1, 255)), min_size=1, max_size=3
)


@cache
def game():
    world = World(0)
    victim, sender = world.table(2, ONE_HAND)
    world.run(lambda: len(victim.told(ev.Trick)) == 2)
    return victim, sender, victim.saved(), sender.peer.parts.admissions.own


def damaged(raw, damage):
    changed = bytearray(raw)
    for place, bits in damage:
        changed[place % len(raw)] ^= bits
    return bytes(changed)


def deliver(saved, message):
    """Gives the message to the victim as it was with that much saved, and runs the checks that follow."""
    victim, sender, _, admission = game()
    peer = Peer(Setup(victim.identity, "Ann", victim.options, bots.choose, "", 1, saved), 0)
    queue = [
        inputs.LinkUp(sender.key),
        inputs.Received(sender.key, Greet(admission)),
        inputs.Received(sender.key, message),
    ]
    cheats = []
    while queue:
        for effect in peer.handle(queue.pop(0), 0):
            if isinstance(effect, effects.Run) and isinstance(effect.name, CheckOf | AuditOf):
                queue.append(inputs.Finished(effect.name, effect.job()))
            elif isinstance(effect, effects.Save):
                cheats += [record.key for record in effect.records if isinstance(record, Cheat)]
    assert victim.key not in cheats
    return cheats


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(0, 1000), DAMAGE)
def test_a_damaged_move_at_any_step(which, damage):
    _, sender, saved, _ = game()
    theirs = [
        at for at, record in enumerate(saved) if isinstance(record, Entry) and record.author == sender.key
    ]
    at = theirs[which % len(theirs)]
    entry = saved[at]
    forged = sign_entry(
        sender.signer, entry.sitting, Head(entry.number - 1, entry.previous), damaged(entry.body, damage)
    )

    assert deliver(saved[:at], forged) in ([], [sender.key])


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.integers(0, 1000), DAMAGE)
def test_any_other_damaged_message(which, damage):
    victim, sender, saved, _ = game()
    others = [message for message in victim.heard if not isinstance(message, Entry)]
    try:
        message = decode_message(damaged(encode(others[which % len(others)]), damage))
    except Malformed:
        return
    if isinstance(message, Propose) and sender.key in seats_of(message.proposal.company):
        message = signed(replace(message, signatures=(None,) * 4), sender.signer)

    assert deliver(saved, message) == []
