"""Labelled hashes. Every hash in the protocol goes through here."""

import hashlib
from typing import TypeAlias

Part: TypeAlias = bytes | int | str

_PREFIX = "p2phearts/1/"


def _framed(label: str, parts: tuple[Part, ...]) -> bytes:
    """Each part behind its length, so that no two lists of parts give the same bytes."""
    pieces = []
    for part in (_PREFIX + label, *parts):
        raw = part.to_bytes(8) if isinstance(part, int) else part.encode() if isinstance(part, str) else part
        pieces += [len(raw).to_bytes(4), raw]
    return b"".join(pieces)


def digest(label: str, *parts: Part) -> bytes:
    return hashlib.sha256(_framed(label, parts)).digest()


def wide_digest(label: str, *parts: Part) -> bytes:
    """64 bytes: enough to reduce to a scalar without bias."""
    return hashlib.sha512(_framed(label, parts)).digest()
