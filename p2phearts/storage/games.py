"""One saved game: an append-only list of records in SQLite, locked while a peer has it open."""

import errno
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from p2phearts.wire.codec import Malformed, encode
from p2phearts.wire.saved import Identity, Saved, Summary, decode_saved

from .errors import InUse, StorageError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"P2PH")
_LOCK_WAIT = 0.1


class GameFile:
    """Nothing is created until the first `append`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: sqlite3.Connection | None = None
        self._database: sqlite3.Connection | None = None
        self._count = 0

    def load(self) -> tuple[Saved, ...]:
        """Locks the game and reads all of it. Raises InUse or StorageError."""
        try:
            with _explained(self.path):
                self._lock = _locked(self.path, _LOCK_WAIT)
                self._database = _opened(self.path)
                rows = self._database.execute(
                    "SELECT number, data, crc FROM saved ORDER BY number"
                ).fetchall()
                if [row[0] for row in rows] != list(range(1, len(rows) + 1)):
                    raise Malformed("part of it is missing")
                records = tuple(_decoded(*row) for row in rows)
                if not records or not isinstance(records[0], Identity):
                    raise Malformed("it is empty")
        except StorageError:
            self.close()
            raise
        self._count = len(records)
        return records

    def append(self, records: Iterable[Saved]) -> None:
        """All or none, and on the disk before it returns."""
        encoded = [(type(record).__name__.lower(), encode(record)) for record in records]
        rows = [(n, kind, data, _crc(n, data)) for n, (kind, data) in enumerate(encoded, self._count + 1)]
        with _explained(self.path):
            new = self._database is None
            if self._database is None:
                self._lock = _locked(self.path, _LOCK_WAIT)
                self.path.touch(mode=0o600)
                self._database = _connected(self.path)
            with self._database as database:
                database.execute("BEGIN")
                if new:
                    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                    database.execute(
                        "CREATE TABLE saved (number INTEGER PRIMARY KEY, kind TEXT, data BLOB, crc INT)"
                    )
                database.executemany("INSERT INTO saved VALUES (?, ?, ?, ?)", rows)
        self._count += len(rows)

    def close(self) -> None:
        for connection in (self._database, self._lock):
            if connection:
                connection.close()
        self._database = self._lock = None


def summary_of(path: Path) -> Summary:
    """Reads the game's latest summary, without locking it. Raises StorageError."""
    with _explained(path), closing(_opened(path)) as database:
        query = "SELECT number, data, crc FROM saved WHERE kind = 'summary' ORDER BY number DESC LIMIT 1"
        row = database.execute(query).fetchone()
        summary = _decoded(*row) if row else None
        if not isinstance(summary, Summary):
            raise Malformed("it has no summary")
        return summary


def is_in_use(path: Path) -> bool:
    try:
        _locked(path, 0).close()
    except InUse:
        return True
    except sqlite3.Error:
        return False
    return False


def _locked(path: Path, wait: float) -> sqlite3.Connection:
    """A transaction on an empty file: a lock that works everywhere, and that the system frees on a crash."""
    lock = sqlite3.connect(path.with_suffix(".lock"), timeout=wait, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse("That game is open in another window.") from error
        raise
    return lock


def _connected(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None)
    try:
        database.execute("PRAGMA journal_mode = WAL")
        # With anything less a power cut could undo an entry that was sent, and an honest peer would fork.
        database.execute("PRAGMA synchronous = FULL")
        database.execute("PRAGMA fullfsync = ON")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _opened(path: Path) -> sqlite3.Connection:
    database = _connected(path)
    try:
        application, version = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if application != _APPLICATION_ID:
            raise Malformed("it is not a saved game")
        if version > FORMAT_VERSION:
            raise StorageError(f"{path} was saved by a newer p2phearts. Upgrade to open it.")
    except BaseException:
        database.close()
        raise
    return database


def _crc(number: int, data: bytes) -> int:
    return zlib.crc32(data, number)


def _decoded(number: int, data: object, crc: object) -> Saved:
    if not isinstance(data, bytes) or crc != _crc(number, data):
        raise Malformed(f"record {number} has changed")
    return decode_saved(data)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    full = f"The disk is full, so {path} cannot be written. Make room, then resume: nothing is lost."
    damaged = f"The saved game {path} is damaged: {{}}. Other games are not affected."
    try:
        yield
    except (Malformed, UnicodeDecodeError) as error:
        raise StorageError(damaged.replace("{}", str(error))) from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0)
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE):
            raise StorageError(full) from error
        if code & 0xFF in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            raise StorageError(
                f"Cannot use {path}: {error}. Check the disk's free space and permissions."
            ) from error
        raise StorageError(damaged.replace("{}", str(error))) from error
    except OSError as error:
        why = full if error.errno == errno.ENOSPC else f"Cannot use {path}: {error.strerror}."
        raise StorageError(why) from error
