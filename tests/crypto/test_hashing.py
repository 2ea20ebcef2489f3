import hashlib

from p2phearts.crypto.hashing import digest, wide_digest


def test_the_framing_is_the_specified_one():
    framed = b"\0\0\0\x0dp2phearts/1/x\0\0\0\x02ab\0\0\0\x08\0\0\0\0\0\0\x01\x02\0\0\0\x02\xc3\xa9"
    assert digest("x", b"ab", 258, "é") == hashlib.sha256(framed).digest()
    assert wide_digest("x", b"ab", 258, "é") == hashlib.sha512(framed).digest()


def test_moving_a_boundary_changes_the_hash():
    ways = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", b"bc", b""), ("a", b"", b"bc"), ("abc",)]
    assert len({digest(*way) for way in ways}) == len(ways)
