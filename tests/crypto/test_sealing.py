import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.crypto import sealing
from p2phearts.crypto.group import ORDER, Invalid, Scalar
from tests.crypto.curve import FIELD, TORSION, encoded

CONTEXT, SEED, SECRET = b"context", b"seed", bytes(range(32))
KEY = sealing.public_key(SECRET)
SCALAR = Scalar.derive("test")
BOX = sealing.seal(CONTEXT, KEY, SCALAR, SEED)


def small_order_keys() -> list[bytes]:
    """u = (1 + y) / (1 − y) for the curve's small points, the twist's u = −1, and unreduced 0 and 1."""
    ys = {int.from_bytes(point.raw, "little") % 2**255 for point in TORSION[1:]}
    us = {(1 + y) * pow(1 - y, -1, FIELD) % FIELD for y in ys}
    return [encoded(u) for u in sorted({*us, FIELD - 1, FIELD, FIELD + 1})]


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.binary(), st.binary(min_size=32, max_size=32), st.integers(0, ORDER - 1).map(Scalar.of))
def test_a_box_opens_for_its_key(context, secret, scalar):
    key = sealing.public_key(secret)
    sealing.check_key(key)
    box = sealing.seal(context, key, scalar, SEED)
    assert len(box) == 80
    assert sealing.unseal(context, secret, box) == scalar


def test_it_opens_for_no_other_key_or_context():
    assert sealing.unseal(CONTEXT, SECRET[::-1], BOX) is None
    assert sealing.unseal(b"another", SECRET, BOX) is None


@pytest.mark.parametrize("bit", [0x01, 0x80])
def test_every_byte_matters(bit):
    """X25519 ignores the top bit of the ephemeral key, so only hashing that key catches it."""
    for place in range(len(BOX)):
        box = bytearray(BOX)
        box[place] ^= bit
        assert sealing.unseal(CONTEXT, SECRET, bytes(box)) is None, place


def test_a_box_around_something_that_is_no_scalar_does_not_open():
    assert sealing.unseal(CONTEXT, SECRET, sealing.seal(CONTEXT, KEY, Scalar.of(ORDER), SEED)) is None


@pytest.mark.parametrize("key", small_order_keys())
def test_keys_of_small_order_are_refused(key):
    with pytest.raises(Invalid):
        sealing.check_key(key)
    assert sealing.unseal(CONTEXT, SECRET, key + BOX[32:]) is None


def test_different_boxes_never_share_an_ephemeral_key():
    """The cipher's nonce is fixed, so a shared key would give the contents away."""
    boxes = [
        BOX,
        sealing.seal(b"another", KEY, SCALAR, SEED),
        sealing.seal(CONTEXT, sealing.public_key(SECRET[::-1]), SCALAR, SEED),
        sealing.seal(CONTEXT, KEY, -SCALAR, SEED),
        sealing.seal(CONTEXT, KEY, SCALAR, b"another"),
    ]
    assert len({box[:32] for box in boxes}) == len(boxes)
