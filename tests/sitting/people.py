"""A few people, and the sittings and entries that they sign."""

from dataclasses import dataclass

from p2phearts.crypto.signing import Signer
from p2phearts.engine import PRESETS
from p2phearts.log.entries import sign_entry
from p2phearts.sitting.sittings import Sitting, signed, table_id
from p2phearts.wire import steps
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Head, Move
from p2phearts.wire.sittings import Person, Proposal, Propose, Terms


@dataclass(frozen=True)
class Someone:
    name: str

    @property
    def seed(self):
        return self.name.encode().ljust(32, b".")

    @property
    def signer(self):
        return Signer(self.seed)

    @property
    def key(self):
        return self.signer.key

    @property
    def person(self):
        return Person(self.key, self.name)


ANN, BEN, CAT, DAN, EVE = map(Someone, ["Ann", "Ben", "Cat", "Dan", "Eve"])
TABLE = table_id(ANN.key)
"""Ann is the host."""
TERMS = Terms.of("Kitchen", PRESETS["standard"], "easy", False, False)


def company(*seats):
    """None, or a seat that is left out, is a bot's."""
    return tuple(one and one.person for one in (*seats, None, None, None)[:4])


def proposal(parent, *seats, round_=None, cut=None, signers=None):
    """By default in the next round, from an empty cut, and signed by all. The first signer proposes."""
    signers = signers or [one for one in seats if one]
    if round_ is None:
        round_ = parent.rank[0] + 1 if parent else 1
    if cut is None:
        cut = (Head(0, parent.id),) * len(parent.people) if parent else ()
    follows, terms = (parent.id, None) if parent else (None, TERMS)
    message = Propose(
        Proposal(TABLE, follows, round_, signers[0].key, company(*seats), cut, terms), (None,) * 4
    )
    for one in signers:
        message = signed(message, one.signer)
    return message


def sitting(parent, *seats, **how):
    return Sitting.of(proposal(parent, *seats, **how), parent)


def write_moves(chain, author, sitting_id, count, branch=0):
    """Adds moves that are well formed and mean nothing. Each `branch` gives different ones."""
    for _ in range(count):
        body = encode(Move(1, 0, bytes(32), steps.Play(0, branch, b"")))
        chain.add(sign_entry(author.signer, sitting_id, chain.head(), body))
