"""Reading and writing `.hearts` files: a header, the record in msgpack, and a SHA-256 of both."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from p2phearts.wire.codec import Decoder, Malformed, encode
from p2phearts.wire.records import Record

from .errors import StorageError

FORMAT_VERSION = 1
LARGEST_RECORD = 64 * 1024 * 1024

_MAGIC = b"p2phearts record\n"
_HEADER = _MAGIC + FORMAT_VERSION.to_bytes(2)
_decode: Decoder[Record] = Decoder(Record, largest=LARGEST_RECORD)


def write_record(path: Path, record: Record) -> None:
    content = _HEADER + encode(record)
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            file.write(content + hashlib.sha256(content).digest())
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise StorageError(f"Cannot write {path}: {error.strerror}. Mend that, then resume.") from error


def read_record(path: Path) -> Record:
    """Raises StorageError. It checks the file's form, not the game in it."""
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}.") from error
    if len(raw) > LARGEST_RECORD:
        raise StorageError(f"{path} is larger than a record may be ({LARGEST_RECORD // 2**20} MiB).")
    if not raw.startswith(_MAGIC):
        raise StorageError(f"{path} is not a p2phearts record.")
    content, checksum = raw[:-32], raw[-32:]
    if hashlib.sha256(content).digest() != checksum:
        raise StorageError(f"{path} has been changed or cut short: its checksum is wrong.")
    if not content.startswith(_HEADER):
        raise StorageError(f"{path} was written by a newer p2phearts. Upgrade to read it.")
    try:
        return _decode(content[len(_HEADER) :])
    except Malformed as error:
        raise StorageError(f"{path} is damaged: {error}.") from error
