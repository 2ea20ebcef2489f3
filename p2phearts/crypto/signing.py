"""A peer's key for one table: Ed25519 signatures, and the sealing key that goes with it."""

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from nacl import bindings as sodium

from .group import Point
from .hashing import digest


class Signer:
    def __init__(self, seed: bytes) -> None:
        self._secret = digest("signing key", seed)
        self.private = Ed25519PrivateKey.from_private_bytes(self._secret)
        self.key = self.private.public_key().public_bytes_raw()

    def sign(self, labelled_digest: bytes) -> bytes:
        return self.private.sign(labelled_digest)

    @property
    def sealing_secret(self) -> bytes:
        return sodium.crypto_sign_ed25519_sk_to_curve25519(self._secret + self.key)


def is_key(key: bytes) -> bool:
    """Whether it is a member of the subgroup. For some other points, anyone can make a signature."""
    return sodium.crypto_core_ed25519_is_valid_point(key)


def is_signed(key: bytes, labelled_digest: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, labelled_digest)
    except InvalidSignature:
        return False
    return True


def sealing_key_of(key: bytes) -> bytes:
    return sodium.crypto_sign_ed25519_pk_to_curve25519(Point.read(key).raw)
