from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.crypto import schnorr
from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.group import IDENTITY, ONE, ORDER, ZERO, G, Invalid, Point, Scalar, joined, split
from p2phearts.crypto.schnorr import Relation
from tests.crypto.altering import each_field_altered
from tests.crypto.curve import encoded

CONTEXT, SEED = b"context", b"seed"
SECRETS = [Scalar.derive("test", 0), Scalar.derive("test", 1), ZERO]


def true_of(secrets: list[Scalar], *terms: tuple[int, Point]) -> Relation:
    return Relation(Relation(IDENTITY, terms).at(secrets), terms)


RELATIONS = [
    true_of(SECRETS, (0, G)),
    true_of(SECRETS, (0, MESSAGES[0]), (1, MESSAGES[1]), (2, MESSAGES[2])),
]
PROOF = schnorr.prove(CONTEXT, RELATIONS, SECRETS, SEED)


def holds(proof: bytes, relations: list[Relation] = RELATIONS, context: bytes = CONTEXT) -> bool:
    try:
        schnorr.verify(context, relations, proof)
    except Invalid:
        return False
    return True


def test_an_honest_proof_holds():
    assert len(PROOF) == 4 * 32
    assert holds(PROOF)


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.integers(0, ORDER - 1).map(Scalar.of), min_size=1, max_size=4),
    st.lists(st.lists(st.sampled_from([IDENTITY, G, -G, MESSAGES[0]]), min_size=4), min_size=1, max_size=3),
)
def test_any_true_statement_can_be_proven(secrets, rows):
    relations = [true_of(secrets, *enumerate(row[: len(secrets)])) for row in rows]
    assert holds(schnorr.prove(CONTEXT, relations, secrets, SEED), relations)


def test_every_field_matters():
    assert [index for index, proof in each_field_altered(PROOF) if holds(proof)] == []


@pytest.mark.parametrize("index", range(4))
def test_a_field_may_not_be_written_unreduced(index):
    fields = split(PROOF, 4)
    fields[index] = encoded(int.from_bytes(fields[index], "little") + ORDER)
    assert not holds(b"".join(fields))


@pytest.mark.parametrize("proof", [b"", PROOF[:-32], PROOF[:-1], PROOF + bytes(32), bytes(len(PROOF))])
def test_a_misshapen_or_blank_proof_fails(proof):
    assert not holds(proof)


def test_the_context_matters():
    assert not holds(PROOF, context=b"another")


def test_every_part_of_the_statement_matters():
    first, second = RELATIONS
    statements = [[second, first], [second], [first, second, first]]
    for place, relation in enumerate(RELATIONS):
        others = [replace(relation, left=relation.left + G)]
        for at, (index, point) in enumerate(relation.terms):
            for term in (index, point + G), ((index + 1) % 3, point):
                others.append(
                    replace(relation, terms=(*relation.terms[:at], term, *relation.terms[at + 1 :]))
                )
        statements += [[*RELATIONS[:place], other, *RELATIONS[place + 1 :]] for other in others]
    assert [statement for statement in statements if holds(PROOF, statement)] == []


def test_a_proof_cannot_be_shifted_to_a_related_key():
    """(c, z + c) has the same commitment for X + G, so only hashing the left side refuses it."""
    key = RELATIONS[0]
    c, z = map(Scalar, split(schnorr.prove(CONTEXT, [key], SECRETS[:1], SEED), 2))
    assert not holds(joined([c, z + c]), [replace(key, left=key.left + G)])


@pytest.mark.parametrize("index", range(3))
def test_a_wrong_secret_proves_nothing(index):
    secrets = [secret + ONE if place == index else secret for place, secret in enumerate(SECRETS)]
    assert not holds(schnorr.prove(CONTEXT, RELATIONS, secrets, SEED))


def test_one_secret_has_to_serve_every_relation():
    relations = [RELATIONS[0], true_of(SECRETS[1:], (0, MESSAGES[0]))]
    for secret in SECRETS[:2]:
        assert not holds(schnorr.prove(CONTEXT, relations, [secret], SEED), relations)


def test_no_nonce_is_used_twice():
    nonces = []
    for context, relations, seed in [
        (CONTEXT, RELATIONS, SEED),
        (b"another", RELATIONS, SEED),
        (CONTEXT, RELATIONS[::-1], SEED),
        (CONTEXT, RELATIONS, b"another"),
    ]:
        c, *responses = map(Scalar, split(schnorr.prove(context, relations, SECRETS, seed), 4))
        nonces += [z - c * secret for z, secret in zip(responses, SECRETS, strict=True)]
    assert len(set(nonces)) == 12
