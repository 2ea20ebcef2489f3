"""Reading and writing `.hearts` files: a header, the record in msgpack, and a SHA-256 of both."""

import hashlib
from contextlib import suppress
from pathlib import Path

from p2phearts.system.files import is_special, patiently
from p2phearts.wire.codec import Decoder, Malformed, encode
from p2phearts.wire.records import Record

from .damage import Break, walk
from .errors import StorageError, refused
from .writing import replace_file

FORMAT_VERSION = 1
LARGEST_RECORD = 64 * 1024 * 1024

_MAGIC = b"p2phearts record\n"
_HEADER = _MAGIC + FORMAT_VERSION.to_bytes(2)
_decode: Decoder[Record] = Decoder(Record, largest=LARGEST_RECORD)
_CHECKSUM_SIZE = 32


class WrongChecksum(StorageError):
    """The file has the form of a record, so only its signatures can show what in it has changed."""

    def __init__(self, path: Path, record: Record, at: int) -> None:
        super().__init__(f"{path} has been changed: its checksum is wrong.")
        self.record = record
        self.at = at
        """The offset of the checksum's first wrong byte."""


def write_record(path: Path, record: Record) -> None:
    content = _HEADER + encode(record)
    content += hashlib.sha256(content).digest()
    # Resuming a finished game writes its record again, perhaps while something else is reading it.
    with suppress(OSError):
        if not is_special(path) and _read(path) == content:
            return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, content)
    except OSError as error:
        advice = f"The game is saved. Mend that, and `p2phearts resume {record.table.hex()[:6]}` ends it."
        raise refused("write", path, error, advice) from error


def read_record(path: Path) -> Record:
    """Raises StorageError. It checks the file's form, not the game in it."""
    try:
        raw = patiently(lambda: _read(path))
    except OSError as error:
        raise refused("read", path, error) from error
    if len(raw) > LARGEST_RECORD:
        raise StorageError(f"{path} is larger than a record may be ({LARGEST_RECORD // 2**20} MiB).")
    _check_header(path, raw)
    content = raw[:-_CHECKSUM_SIZE]
    try:
        record = _decode(content[len(_HEADER) :])
    except Malformed as error:
        raise StorageError(f"{path} {_fault_of_form(raw, error)}.") from error
    if wrong := _differences(hashlib.sha256(content).digest(), raw[len(content) :]):
        raise WrongChecksum(path, record, len(content) + wrong[0])
    return record


def span_of(part: object, record: Record) -> str:
    """Where a sitting, an entry or a fork lies in the record's file."""
    encoded = encode(part)
    start = len(_HEADER) + encode(record).index(encoded)
    return f"bytes {start} to {start + len(encoded) - 1}"


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST_RECORD + 1)


def _check_header(path: Path, raw: bytes) -> None:
    wrong = _differences(_HEADER, raw)
    if not raw or sum(at < len(_MAGIC) for at in wrong) > min(2, len(raw) // 8):
        raise StorageError(f"{path} is not a p2phearts record{'' if raw else ': it is empty'}.")
    if wrong:
        whole = hashlib.sha256(raw[:-_CHECKSUM_SIZE]).digest() == raw[-_CHECKSUM_SIZE:]
        version = int.from_bytes(raw[len(_MAGIC) : len(_HEADER)])
        if whole and raw.startswith(_MAGIC) and version > FORMAT_VERSION:
            raise StorageError(
                f"{path} was written by a newer p2phearts (format {version}, at byte {len(_MAGIC)}). "
                "Upgrade to read it."
            )
        raise StorageError(f"{path} has been changed at byte {wrong[0]}, in its header.")
    if len(raw) < len(_HEADER):
        raise StorageError(f"{path} is cut short: it ends at byte {len(raw)}, in its header.")


def _fault_of_form(raw: bytes, error: Malformed) -> str:
    match walk(raw, len(_HEADER)):
        case Break(part, start, runs_out=True):
            return (
                f"is cut short, or a length in it has been changed: it ends at byte {len(raw)}, "
                f"inside {part}, which starts at byte {start}"
            )
        case Break(part, start):
            return f"is damaged or has been changed in {part}, which starts at byte {start}"
        case int(end) if len(raw) < end + _CHECKSUM_SIZE:
            return f"is cut short: it ends at byte {len(raw)}, inside its checksum"
        case int(end) if len(raw) > end + _CHECKSUM_SIZE:
            return f"has been changed: it should end at byte {end + _CHECKSUM_SIZE}, but goes on"
    return f"is damaged: {error}"


def _differences(wanted: bytes, found: bytes) -> list[int]:
    return [at for at, (one, other) in enumerate(zip(wanted, found, strict=False)) if one != other]
