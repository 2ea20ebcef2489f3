import pytest

from p2phearts.crypto import sealing
from p2phearts.crypto.group import ORDER, Invalid, Point
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer, is_key, is_signed, sealing_key_of
from tests.crypto.curve import TORSION, encoded

SIGNER = Signer(b"seed")
MESSAGE = digest("test")
SIGNATURE = SIGNER.sign(MESSAGE)


def test_a_seed_gives_one_key():
    assert Signer(b"seed").key == SIGNER.key != Signer(b"another").key
    assert is_key(SIGNER.key)


def test_a_signature_holds_for_its_key_and_message_alone():
    assert is_signed(SIGNER.key, MESSAGE, SIGNATURE)
    assert not is_signed(Signer(b"another").key, MESSAGE, SIGNATURE)
    assert not is_signed(SIGNER.key, digest("another"), SIGNATURE)


def test_every_byte_of_a_signature_matters():
    for place in range(len(SIGNATURE)):
        signature = bytearray(SIGNATURE)
        signature[place] ^= 1
        assert not is_signed(SIGNER.key, MESSAGE, bytes(signature)), place


def test_a_signature_may_not_be_written_unreduced():
    s = int.from_bytes(SIGNATURE[32:], "little")
    assert not is_signed(SIGNER.key, MESSAGE, SIGNATURE[:32] + encoded(s + ORDER))


def test_a_key_that_is_off_the_curve_has_signed_nothing():
    assert not is_signed(encoded(2), MESSAGE, SIGNATURE)


@pytest.mark.parametrize("point", [*TORSION, *(Point(SIGNER.key) + torsion for torsion in TORSION[1:])])
def test_a_point_outside_the_subgroup_is_no_key(point):
    assert not is_key(point.raw)
    with pytest.raises(Invalid):
        sealing_key_of(point.raw)


def test_the_sealing_key_follows_from_the_public_key():
    assert sealing_key_of(SIGNER.key) == sealing.public_key(SIGNER.sealing_secret)
