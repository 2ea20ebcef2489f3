"""One saved game: an append-only list of records in SQLite, locked while a peer has it open."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TypeAlias

from p2phearts.system import files
from p2phearts.wire.additions import Addition
from p2phearts.wire.codec import Malformed, encode
from p2phearts.wire.saved import Identity, Saved, Summary, decode_saved

from .database import connected, connected_to_read, explained, is_in_use, locked, make_durable, parts_of
from .errors import InUse, StorageError, TooNew
from .writing import delete_together, discard

FORMAT_VERSION = 2
"""A game stays at 1 until it holds an Addition, so that the release that knows only 1 can open it."""
_APPLICATION_ID = int.from_bytes(b"P2PH")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    "PRAGMA user_version = 1",
    "CREATE TABLE saved (number INTEGER PRIMARY KEY, kind TEXT, data BLOB, crc INT)",
)

_Row: TypeAlias = tuple[int, str, bytes, int]


class GameFile:
    """Nothing is created until the first `append`. Any thread may use it, but only one at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: sqlite3.Connection | None = None
        self._database: sqlite3.Connection | None = None
        self._files: list[Path] = []
        """Those that the open game is in."""
        self._count = 0

    def load(self) -> tuple[Saved, ...]:
        """Locks the game and reads all of it. Raises InUse or StorageError."""
        try:
            with explained(self.path):
                self._lock = locked(self.path)
                self._database = database = _checked(self.path, connected(self.path))
                rows = database.execute("SELECT number, data, crc FROM saved ORDER BY number").fetchall()
                if [row[0] for row in rows] != list(range(1, len(rows) + 1)):
                    raise Malformed("part of it is missing")
                records = tuple(_decoded(*row) for row in rows)
                if not records or not isinstance(records[0], Identity):
                    raise Malformed("it is empty")
                make_durable(database)
        except StorageError:
            self.close()
            raise
        self._count, self._files = len(records), _files_of(self.path)
        return records

    def mark_helped(self, hand: int) -> None:
        """Notes a hand in which the player had advice. It is as durable as `append`."""
        self._write((), *_marking_helped([hand]))

    def append(self, records: Sequence[Saved]) -> None:
        """All or none, and on the disk before it returns. A game that has been deleted is written again."""
        later = any(isinstance(record, Addition) for record in records)
        self._write(records, *[f"PRAGMA user_version = {FORMAT_VERSION}"] * later)

    def close(self) -> None:
        for connection in (self._database, self._lock):
            if connection:
                connection.close()
        self._database = self._lock = None

    def _write(self, records: Sequence[Saved], *first: str) -> None:
        encoded = [(type(record).__name__.lower(), encode(record)) for record in records]
        rows = [(n, kind, data, _crc(n, data)) for n, (kind, data) in enumerate(encoded, self._count + 1)]
        with explained(self.path):
            if self._database is None:
                self._create(rows, *first)
            elif not any(map(files.is_missing, self._files)):
                _insert(self._database, rows, *first)
            else:
                self._create_again(self._database, rows, *first)
        self._count += len(rows)

    def _create(self, rows: list[_Row], *first: str) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.touch(mode=0o600, exist_ok=False)
        try:
            # The cause is looked for while a full disk is still full.
            with explained(self.path):
                self._lock = self._lock or locked(self.path)
                self._database = connected(self.path)
                make_durable(self._database)
                _insert(self._database, rows, *_SCHEMA, *first)
        except StorageError:
            # It holds nothing, and would be listed as a damaged game for ever.
            self.close()
            for file in (*parts_of(self.path), self.path.with_suffix(".lock")):
                discard(file)
            raise
        self._files = _files_of(self.path)

    def _create_again(self, deleted: sqlite3.Connection, rows: list[_Row], *first: str) -> None:
        """A file that is deleted while it is open can still be read."""
        earlier = deleted.execute("SELECT number, kind, data, crc FROM saved ORDER BY number").fetchall()
        (version,) = deleted.execute("PRAGMA user_version").fetchone()
        whole = [*earlier, *rows]
        first = (f"PRAGMA user_version = {version}", *_marking_helped(_helped(deleted)), *first)
        self.close()
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = locked(self.path)
        if not files.is_missing(self.path):
            # Only its log or its lock went, so it may lack the latest records.
            self._database = _checked(self.path, connected(self.path))
            make_durable(self._database)
            _insert(self._database, whole, "DELETE FROM saved", *first)
            self._files = _files_of(self.path)
        else:
            self._create(whole, *first)


def summary_of(path: Path) -> Summary:
    """Reads the game's latest summary, without locking it. Raises StorageError."""
    with _reading(path) as database:
        query = "SELECT number, data, crc FROM saved WHERE kind = 'summary' ORDER BY number DESC LIMIT 1"
        row = database.execute(query).fetchone()
        summary = _decoded(*row) if row else None
        if not isinstance(summary, Summary):
            raise Malformed("it has no summary")
        return summary


def peek(path: Path, *kinds: str) -> list[Saved]:
    """Reads the game's records of some kinds, oldest first, without locking it. Raises StorageError."""
    with _reading(path) as database:
        marks = ", ".join("?" * len(kinds))
        query = f"SELECT number, data, crc FROM saved WHERE kind IN ({marks}) ORDER BY number"
        return [_decoded(*row) for row in database.execute(query, kinds).fetchall()]


def helped_hands(path: Path) -> set[int]:
    """The hands in which the player had advice. It does not lock the game. Raises StorageError."""
    with _reading(path) as database:
        return _helped(database)


def delete_game(path: Path, record: Path) -> None:
    """Removes a game, sound or not, and its record, or else nothing. Raises InUse or StorageError."""
    with ExitStack() as held:
        try:
            held.enter_context(closing(locked(path)))
        except sqlite3.Error:
            # A lock that cannot be taken can often still be read.
            if is_in_use(path):
                raise InUse("That game is open in another window.") from None
        # After a crash in between, `resume` writes the record again, and no game is left without its log.
        delete_together([record, *parts_of(path), path.with_suffix(".phones")])
    discard(path.with_suffix(".lock"))


def _helped(database: sqlite3.Connection) -> set[int]:
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'helped'").fetchone():
        return set()
    return {hand for (hand,) in database.execute("SELECT hand FROM helped")}


def _marking_helped(hands: Iterable[int]) -> Iterator[str]:
    """They have a table of their own, which earlier releases never look at, so those still open the game."""
    for hand in hands:
        yield "CREATE TABLE IF NOT EXISTS helped (hand INTEGER PRIMARY KEY)"
        yield f"INSERT OR IGNORE INTO helped VALUES ({hand:d})"


def _files_of(path: Path) -> list[Path]:
    parts = map(path.with_suffix, (".sqlite", ".sqlite-wal", ".lock"))
    return [file for file in parts if not files.is_missing(file)]


def _insert(database: sqlite3.Connection, rows: list[_Row], *first: str) -> None:
    with database:
        for statement in ("BEGIN", *first):
            database.execute(statement)
        database.executemany("INSERT INTO saved VALUES (?, ?, ?, ?)", rows)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with explained(path), closing(_checked(path, connected_to_read(path))) as database:
        yield database


def _checked(path: Path, database: sqlite3.Connection) -> sqlite3.Connection:
    try:
        application, version = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if application != _APPLICATION_ID:
            raise Malformed("it is not a saved game")
        if version > FORMAT_VERSION:
            raise TooNew(f"{path} was saved by a newer p2phearts. Upgrade to open it.")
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
