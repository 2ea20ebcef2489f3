"""Hashing and signing entries, and telling when two of them prove a fork."""

from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer, is_signed
from p2phearts.wire.entries import Entry, Fork, Head


def entry_hash(entry: Entry) -> bytes:
    return digest("entry", entry.sitting, entry.author, entry.number, entry.previous, entry.body)


def sign_entry(signer: Signer, sitting: bytes, head: Head, body: bytes) -> Entry:
    """The entry that follows `head` in the signer's chain."""
    fields = (sitting, signer.key, head.number + 1, head.hash, body)
    return Entry(*fields, signer.sign(entry_hash(Entry(*fields, b""))))


def is_authentic(entry: Entry) -> bool:
    return is_signed(entry.author, entry_hash(entry), entry.signature)


def proves_fork(fork: Fork) -> bool:
    first, second = fork.first, fork.second
    if (first.sitting, first.author) != (second.sitting, second.author):
        return False
    if second.number == first.number:
        contradicts = entry_hash(second) != entry_hash(first)
    else:
        contradicts = second.number == first.number + 1 and second.previous != entry_hash(first)
    return contradicts and is_authentic(first) and is_authentic(second)
