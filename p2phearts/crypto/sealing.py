"""Sealing a scalar to one X25519 key. A box is an ephemeral key, the ciphertext and its tag."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from .group import SIZE, Invalid, Scalar
from .hashing import digest

# Every box has a key of its own, so one nonce serves them all.
_NONCE = bytes(12)


def public_key(secret: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw()


def check_key(key: bytes) -> None:
    _agree(bytes(SIZE), key)


def seal(context: bytes, key: bytes, scalar: Scalar, seed: bytes) -> bytes:
    secret = digest("ephemeral key", seed, context, key, scalar.raw)
    ephemeral = public_key(secret)
    return ephemeral + _cipher(context, _agree(secret, key), ephemeral, key).encrypt(_NONCE, scalar.raw, None)


def unseal(context: bytes, secret: bytes, box: bytes) -> Scalar | None:
    """None unless the box was sealed to this key, for this context, around a scalar."""
    ephemeral, ciphertext = box[:SIZE], box[SIZE:]
    try:
        cipher = _cipher(context, _agree(secret, ephemeral), ephemeral, public_key(secret))
        return Scalar.read(cipher.decrypt(_NONCE, ciphertext, None))
    except (Invalid, InvalidTag):
        return None


def _agree(secret: bytes, key: bytes) -> bytes:
    try:
        return X25519PrivateKey.from_private_bytes(secret).exchange(X25519PublicKey.from_public_bytes(key))
    except ValueError as error:
        raise Invalid("a sealing key of small order") from error


def _cipher(context: bytes, shared: bytes, ephemeral: bytes, key: bytes) -> ChaCha20Poly1305:
    info = digest("box", context, ephemeral, key)
    return ChaCha20Poly1305(HKDF(SHA256(), length=32, salt=None, info=info).derive(shared))
