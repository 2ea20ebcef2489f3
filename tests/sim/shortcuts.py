"""Making simulated games cheap, without changing what any peer decides."""

from contextlib import contextmanager
from functools import lru_cache, partial
from types import SimpleNamespace
from unittest.mock import patch

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from nacl import bindings as sodium

from p2phearts.crypto import signing
from p2phearts.crypto.group import IDENTITY, ORDER, SIZE, G, Point
from p2phearts.crypto.hashing import wide_digest
from tests.sim import node


@lru_cache(maxsize=20_000)
def _verify(key, signature, message):
    Ed25519PublicKey.from_public_bytes(key).verify(signature, message)


def signatures_checked_once():
    """Every peer checks the same ones. A false one raises, and so is never remembered."""
    keys = SimpleNamespace(from_public_bytes=lambda key: SimpleNamespace(verify=partial(_verify, key)))
    return patch.object(signing, "Ed25519PublicKey", keys)


@contextmanager
def known_logarithms():
    """Half of a game's time goes on the curve, so each point is stood in for by its logarithm.

    The protocol's fixed points are given logarithms at random. That makes another group of the same order, in
    which true proofs pass and false ones fail as they do on the curve. It keeps no secret from someone who
    looks, and no simulated cheat does. Bytes that name no member are left to libsodium, which refuses them.
    """
    logs, points = {}, {}
    real_read, real_times = Point.read, Point.times

    def remember(point, log):
        logs[point.raw], points[log] = log, point
        return point

    def log_of(raw):
        if raw not in logs and len(raw) == SIZE and sodium.crypto_core_ed25519_is_valid_point(raw):
            remember(Point(raw), int.from_bytes(wide_digest("logarithm", raw), "little") % ORDER)
        return logs.get(raw)

    def point_of(log):
        log %= ORDER
        return points.get(log) or remember(Point((log + 2**254).to_bytes(SIZE, "little")), log)

    def read(raw):
        return Point(raw) if log_of(raw) else real_read(raw)

    def times(point, scalar):
        log = log_of(point.raw)
        return real_times(point, scalar) if log is None else point_of(log * scalar.public())

    def add(point, other, sign=1):
        first, second = log_of(point.raw), log_of(other.raw)
        if first is None or second is None:
            return point if first is None else other  # The sum is no member either.
        return point_of(first + sign * second)

    def subtract(point, other):
        return add(point, other, -1)

    remember(IDENTITY, 0), remember(G, 1)
    with (
        patch.multiple(Point, read=staticmethod(read), times=times, __add__=add, __sub__=subtract),
        patch.object(node, "_RESULTS", {}),
    ):
        yield
