"""The checks on Schnorr proofs, proofs of shuffle, sealed boxes and signatures."""

from collections.abc import Sequence
from math import prod

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from verifier.encoding import InvalidError, Part, digest, require
from verifier.group import (
    BASES,
    ORDER,
    Ciphertext,
    G,
    Point,
    acceptable,
    add,
    hash_to_scalar,
    points,
    scalars,
    subtract,
    times,
    total,
    weighted,
)

Relation = tuple[Point, list[tuple[int, Point]]]


def check_schnorr(context: bytes, relations: Sequence[Relation], proof: bytes) -> None:
    secrets = 1 + max(j for _, terms in relations for j, _ in terms)
    c, *z = scalars(proof, 1 + secrets)
    statement: list[Part] = [context]
    commitments = []
    for left, terms in relations:
        statement += [left, len(terms)]
        for term in terms:
            statement += term
        commitments.append(subtract(total(times(z[j], point) for j, point in terms), times(c, left)))
    sigma = digest("schnorr statement", *statement)
    require(
        hash_to_scalar("schnorr challenge", sigma, b"".join(commitments)) == c, "the Schnorr proof is false"
    )


def commitment(values: Sequence[int], blind: int) -> Point:
    return weighted([blind, *values], [G, *BASES[: len(values)]])


def check_shuffle(
    context: bytes, key: Point, inputs: Sequence[Ciphertext], outputs: Sequence[Ciphertext], proof: bytes
) -> None:
    """The names are those of proofs.md, without their tildes."""
    n = len(inputs)
    c_a, c_b, c_m, c_low, c_high, c_k, *e = points(proof[:256], 8)
    *responses, t, s_p, s_b, rho = scalars(proof[256:], 3 * n + 2)
    d, inner, b = responses[:n], responses[n:-n], responses[-n:]

    joined = [b"".join(a + c for a, c in deck) for deck in (inputs, outputs)]
    sigma = digest("shuffle statement", context, key, *joined)
    w = hash_to_scalar("shuffle w", sigma, c_a)
    y = hash_to_scalar("shuffle y", sigma, c_a + c_b)
    z = hash_to_scalar("shuffle z", sigma, c_a + c_b)
    x = hash_to_scalar("shuffle x", sigma, proof[:256])
    powers = [pow(w, i, ORDER) for i in range(1, n + 1)]
    p = [d[0], *inner, x * prod(y * i + power - z for i, power in enumerate(powers, 1)) % ORDER]

    c_d = subtract(add(times(y, c_a), c_b), times(z, total(BASES[:n])))
    links = [x * p[i + 1] - p[i] * d[i + 1] for i in range(n - 1)]
    require(commitment(d, t) == add(times(x, c_d), c_m), "the shuffle's first equation fails")
    require(commitment(links, s_p) == add(times(x, c_high), c_low), "the shuffle's second equation fails")
    require(commitment(b, s_b) == add(times(x, c_b), c_k), "the shuffle's third equation fails")
    for half, base in enumerate((G, key)):
        left = add(weighted(b, [card[half] for card in outputs]), times(rho, base))
        right = add(times(x, weighted(powers, [card[half] for card in inputs])), e[half])
        require(left == right, "the shuffle's fourth equation fails")


def sealing_key(secret: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw()


def agree(secret: bytes, key: bytes) -> bytes:
    try:
        return X25519PrivateKey.from_private_bytes(secret).exchange(X25519PublicKey.from_public_bytes(key))
    except ValueError as error:  # the agreed secret is all zeros
        raise InvalidError("an X25519 key is of small order") from error


def open_box(context: bytes, secret: bytes, box: bytes) -> int:
    ephemeral = box[:32]
    info = digest("box", context, ephemeral, sealing_key(secret))
    key = HKDF(SHA256(), 32, salt=None, info=info).derive(agree(secret, ephemeral))
    try:
        return scalars(ChaCha20Poly1305(key).decrypt(bytes(12), box[32:], None), 1)[0]
    except InvalidTag as error:
        raise InvalidError("the box's tag is wrong") from error


def check_signature(key: bytes, message: bytes, signature: bytes, what: str) -> None:
    require(acceptable(key), f"{what} is signed with a key that is not valid")
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, message)
    except InvalidSignature as error:
        raise InvalidError(f"{what} has a false signature") from error
