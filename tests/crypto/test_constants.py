import hashlib
from itertools import count

import pytest
from nacl.bindings import crypto_core_ed25519_is_valid_point

from p2phearts.crypto.constants import GENERATORS, MESSAGES
from p2phearts.crypto.group import G


def first_point(label: bytes, index: int) -> bytes:
    """Follows protocol/proofs.md, without the package's own hashing."""

    def candidate(counter: int) -> bytes:
        parts = (b"p2phearts/1/" + label, index.to_bytes(8), counter.to_bytes(8))
        return hashlib.sha256(b"".join(len(part).to_bytes(4) + part for part in parts)).digest()

    return next(filter(crypto_core_ed25519_is_valid_point, map(candidate, count())))


@pytest.mark.parametrize(("label", "points"), [(b"message", MESSAGES), (b"generator", GENERATORS)])
def test_each_constant_is_the_first_hash_that_is_in_the_group(label, points):
    assert [point.raw for point in points] == [first_point(label, index) for index in range(52)]


def test_no_point_serves_twice():
    assert len({G, *MESSAGES, *GENERATORS}) == 105
