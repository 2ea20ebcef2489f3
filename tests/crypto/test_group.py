import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.elgamal import Ciphertext, flattened, paired
from p2phearts.crypto.group import (
    IDENTITY,
    ONE,
    ORDER,
    ZERO,
    G,
    Invalid,
    Point,
    Scalar,
    claimed_points,
    read_points,
    total,
    weighted,
)
from tests.crypto.curve import FIELD, TORSION, encoded

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
numbers = st.integers(0, ORDER - 1) | st.sampled_from([0, 1, ORDER - 1])


@pytest.mark.parametrize("point", TORSION)
def test_the_identity_and_the_other_points_of_small_order_are_refused(point):
    with pytest.raises(Invalid):
        Point.read(point.raw)


@pytest.mark.parametrize("torsion", TORSION[1:])
@pytest.mark.parametrize("member", [G, MESSAGES[0]])
def test_points_of_mixed_order_are_refused(member, torsion):
    assert Point.read(member.raw) == member
    with pytest.raises(Invalid):
        Point.read((member + torsion).raw)


@pytest.mark.parametrize("sign", [0, 2**255])
def test_every_encoding_with_an_unreduced_y_is_refused(sign):
    for y in range(FIELD, 2**255):
        with pytest.raises(Invalid):
            Point.read(encoded(y + sign))


@pytest.mark.parametrize(
    "raw",
    [encoded(1 + 2**255), encoded(2), G.raw[:-1], G.raw + b"\0", b""],
    ids=["negative zero", "off the curve", "short", "long", "empty"],
)
def test_other_bytes_are_not_points(raw):
    with pytest.raises(Invalid):
        Point.read(raw)


@pytest.mark.parametrize("raw", [*map(encoded, [ORDER, ORDER + 1, 2**256 - 1]), bytes(31), bytes(33)])
def test_scalars_out_of_range_are_refused(raw):
    with pytest.raises(Invalid):
        Scalar.read(raw)


def test_the_ends_of_the_range_are_scalars():
    assert Scalar.read(bytes(32)) == ZERO
    assert Scalar.read(encoded(ORDER - 1)) == -ONE


@pytest.mark.parametrize("raw", [G.raw, G.raw * 3, G.raw * 2 + b"\0", G.raw + IDENTITY.raw])
def test_a_list_of_points_has_its_exact_length_and_no_bad_member(raw):
    with pytest.raises(Invalid):
        read_points(raw, 2)


@pytest.mark.parametrize("scalar", [ZERO, ONE, Scalar.of(8)])
def test_multiplying_a_claimed_point_refuses_all_that_reading_it_would(scalar):
    unreduced = (encoded(y + sign) for y in range(FIELD, 2**255) for sign in (0, 2**255))
    mixed = ((G + torsion).raw for torsion in TORSION[1:])
    for raw in (*(point.raw for point in TORSION), *mixed, *unreduced, encoded(2), encoded(1 + 2**255)):
        with pytest.raises(Invalid):
            claimed_points(raw, 1)[0].times(scalar)


def test_zero_and_the_identity_may_be_computed():
    point = MESSAGES[0]
    assert G.times(ZERO) == point.times(ONE - ONE) == IDENTITY
    assert (point - point).times(Scalar.of(7)) == -IDENTITY == IDENTITY
    assert total([]) == weighted([ONE, -ONE], [point, point]) == IDENTITY
    assert IDENTITY + point == point - IDENTITY == point
    assert -ZERO == ZERO


def test_a_scalar_does_not_show_in_its_repr():
    assert repr(Scalar.of(12345)) == repr(ZERO)


@quick
@given(numbers, numbers)
def test_scalars_are_the_integers_modulo_the_order(m, n):
    a, b = Scalar.of(m), Scalar.of(n)
    assert [a + b, a - b, a * b, -a] == [Scalar.of(k % ORDER) for k in (m + n, m - n, m * n, -m)]


@quick
@given(numbers, numbers, st.sampled_from([G, MESSAGES[51]]))
def test_multiplication_is_linear(m, n, point):
    a, b = Scalar.of(m), Scalar.of(n)
    assert point.times(a) + point.times(b) == point.times(a + b)
    assert point.times(a).times(b) == point.times(a * b)


@quick
@given(numbers, numbers, numbers, st.sampled_from(MESSAGES))
def test_a_message_survives_encryption_and_re_encryption(secret, r, rho, message):
    x = Scalar.of(secret)
    once = Ciphertext(IDENTITY, message).rerandomized(G.times(x), Scalar.of(r))
    twice = once.rerandomized(G.times(x), Scalar.of(rho))
    assert once.decrypt(x) == twice.decrypt(x) == message
    assert (twice == once) == (rho == 0)


def test_ciphertexts_are_written_as_a_then_c():
    pile = (Ciphertext(*MESSAGES[:2]), Ciphertext(*MESSAGES[2:4]))
    assert read_points(flattened(pile), 4) == MESSAGES[:4]
    assert paired(MESSAGES[:4]) == pile
