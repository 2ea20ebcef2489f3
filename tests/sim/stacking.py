"""Fixing a deal: the simulation runs every seat's shuffle, so it can choose all four orders.

The proofs are true ones, of true shuffles. A real peer controls only its own seats' orders.
"""

from contextlib import nullcontext
from unittest.mock import patch

from p2phearts.crypto import shuffle
from p2phearts.deal import checking, claims, making
from p2phearts.engine import DECK

# An audit takes a short cut through the auditor's own shuffles, so it has to agree on their order.
_SHUFFLING = (making.shuffled, making.proven, checking.audit)


def stacked_order(deals, job):
    """The deck that the job is to bring about, if it shuffles a hand that is one of the `deals`."""
    hands = deals.get(job.args[0].game.number) if job.func in _SHUFFLING else None
    if hands is None:
        return None
    order = tuple(int(card) for round_ in zip(*hands, strict=True) for card in round_)
    assert sorted(order) == list(range(len(DECK))), "a fixed deal is four hands that make one deck"
    return order


def stacking(order, job):
    """While it lasts, seat 0's shuffle puts the deck in that order and the others leave it so."""
    if order is None:
        return nullcontext()
    first, honest = claims.context("deck", job.args[0], 0), shuffle._witness

    def witness(context, key, n, seed):
        _, blinds = honest(context, key, n, seed)
        return list(order if context == first else range(n)), blinds

    return patch.object(shuffle, "_witness", witness)
