"""Stopping a table, and handing its peers whatever a changed program could sign."""

from dataclasses import replace

from p2phearts.api import events as ev
from p2phearts.sitting.sittings import signed, without
from p2phearts.table import inputs
from p2phearts.wire.sittings import Proposal, Propose
from tests.sim.world import SHORT_GAME, World

LONG_GAME = replace(SHORT_GAME, to=200)


def paused(people, **options):
    """A table that has stopped at a play in its first hand."""
    world = World(0)
    nodes = world.table(people, LONG_GAME, **options)
    world.run(lambda: all(len(node.told(ev.Trick)) >= 1 for node in nodes))
    for node in nodes:
        node.player.ignores = {"play", "replace", "admit"}
    world.pass_time(1)
    return world, nodes


def give(receiver, sender, message):
    receiver.take(inputs.Received(sender.key, message))


def sitting_of(signers, parent, round_, cut):
    company = without(parent.company, parent.people.keys() - {node.key for node in signers})
    proposal = Proposal(signers[0].identity.table, parent.id, round_, signers[0].key, company, cut, None)
    message = Propose(proposal, (None,) * 4)
    for node in signers:
        message = signed(message, node.signer)
    return message


def heads(node):
    return tuple(progress.head for progress in node.ledger.progress.values())
