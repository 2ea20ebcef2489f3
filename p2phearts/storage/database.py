"""What a saved game needs of SQLite: connections, a lock, and the true cause of each error."""

import errno
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from p2phearts.system import files
from p2phearts.text import clean
from p2phearts.wire.codec import Malformed

from .errors import Damaged, InUse, StorageError
from .home import try_writing

_LOCK_WAIT = 0.25
"""Long enough for another program that is only looking to see whether the game is in use."""
_HANDLES = 4
"""The lock, the database, its log and the log's index."""
_IN_THE_CONTENT = (
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)
_NO_LOCKS = (
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_IOERR_LOCK,
    sqlite3.SQLITE_IOERR_RDLOCK,
    sqlite3.SQLITE_IOERR_SHMLOCK,
    sqlite3.SQLITE_IOERR_SHMMAP,
)


def parts_of(path: Path) -> list[Path]:
    """The database first. Without its log it would be an older game."""
    return [path.with_suffix(suffix) for suffix in (".sqlite", ".sqlite-wal", ".sqlite-shm")]


def connected(path: Path, wait: float = 5, how: str = "mode=rw") -> sqlite3.Connection:
    """It never creates the file, which SQLite would make readable by all."""
    # SQLite takes a Windows share only with the server's name in the path, not as the URI's host.
    uri = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    database = sqlite3.connect(
        f"{uri}?{how}", timeout=wait, isolation_level=None, uri=True, check_same_thread=False
    )
    # Even a reader needs it: whoever closes a game last moves its log into it, and deletes the log.
    database.execute("PRAGMA fullfsync = ON")
    return database


def connected_to_read(path: Path) -> sqlite3.Connection:
    """A reader has to write the log's index. Where it cannot, a closed game is read without one."""
    database = connected(path)
    try:
        database.execute("PRAGMA user_version").fetchall()
    except sqlite3.Error as error:
        database.close()
        if _is_in_the_content(error) or _is_busy(error) or _has_log(path):
            raise
        return connected(path, how="mode=ro&immutable=1")
    return database


def make_durable(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA journal_mode = WAL")
    # With less than FULL a power cut could undo an entry that was sent, and an honest peer would fork.
    # EXTRA is the same, but holds too where SQLite has no WAL, and quietly keeps its other journal.
    database.execute("PRAGMA synchronous = EXTRA")
    # Rows are only added, so a larger cache would be 2 MB of pages for each seat that are never read again.
    database.execute("PRAGMA cache_size = -128")


def locked(path: Path) -> sqlite3.Connection:
    """A transaction on an empty file: a lock that works everywhere, and that the system frees on a crash."""
    file = path.with_suffix(".lock")
    # Anything in it is junk. Opening the file to empty it would drop this process's own lock.
    with suppress(OSError):
        if not file.is_symlink() and file.stat().st_size:
            os.truncate(file, 0)
    lock = sqlite3.connect(file, timeout=_LOCK_WAIT, isolation_level=None, check_same_thread=False)
    try:
        # Apple's SQLite ignores OFF.
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
        # SQLite opens to read a file that it cannot write, and then BEGIN locks nothing. A write shows that.
        lock.execute("PRAGMA user_version = 0")
    except sqlite3.Error as error:
        lock.close()
        if _is_busy(error):
            raise InUse("That game is open in another window.") from error
        raise
    return lock


def is_in_use(path: Path) -> bool:
    # It only reads, so two programs that look at once do not take each other for players.
    try:
        with closing(connected(path.with_suffix(".lock"), wait=0)) as lock:
            lock.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return _is_busy(error)
    return False


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (Malformed, UnicodeDecodeError) as error:
        raise _damaged(path, error) from error
    except sqlite3.Error as error:
        raise (_damaged if _is_in_the_content(error) else _obstacle)(path, error) from error
    except OSError as error:
        raise _refused(path, error) from error


def _code(error: sqlite3.Error) -> int:
    """The extended code. The module's own errors, as for text that is not UTF-8, have none."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)


def _is_busy(error: sqlite3.Error) -> bool:
    return _code(error) & 0xFF == sqlite3.SQLITE_BUSY


def _is_in_the_content(error: sqlite3.Error) -> bool:
    return _code(error) & 0xFF in _IN_THE_CONTENT


def _has_log(path: Path) -> bool:
    try:
        return path.with_suffix(".sqlite-wal").stat().st_size > 0
    except OSError as error:
        return not isinstance(error, FileNotFoundError)


def _obstacle(path: Path, error: sqlite3.Error) -> StorageError:
    """SQLite has the same few words for many causes, and Python hides the system's. So each is looked for."""
    if _code(error) == sqlite3.SQLITE_FULL:
        return _full(path)
    if _is_busy(error):
        return _unusable(path, "Another program has locked it")
    if files.is_too_long_for_sqlite(path.with_suffix(".sqlite-journal")):
        return _unusable(path, files.TOO_LONG)
    try:
        with ExitStack() as handles:
            for _ in range(_HANDLES):
                handles.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        try_writing(path.parent)
    except OSError as found:
        return _refused(path, found)
    # None of them is opened: on Linux and macOS, closing it again would drop this process's locks.
    for file in (*parts_of(path), path.with_suffix(".lock")):
        if files.is_held(file):
            return _unusable(file, files.HELD)
        if files.is_special(file):
            return _unusable(file, "It is not a file")
        if not files.is_missing(file) and not os.access(file, os.R_OK | os.W_OK):
            return _unusable(file, "It is read-only" if os.access(file, os.R_OK) else "Permission denied")
    if files.is_missing(path) and _code(error) == sqlite3.SQLITE_CANTOPEN:
        return StorageError(f"The saved game {path} is gone.")
    if _code(error) in _NO_LOCKS:
        return _unusable(path, "Its disk cannot lock files, as with some network and shared folders")
    if _code(error) == sqlite3.SQLITE_IOERR_SHMSIZE:
        return _full(path)
    why = f"Cannot use {path}: {error}. Check the disk's free space and permissions, then resume."
    return StorageError(why)


def _refused(path: Path, error: OSError) -> StorageError:
    return _full(path) if error.errno == errno.ENOSPC else _unusable(path, files.cause(error, path))


def _unusable(path: Path, why: str) -> StorageError:
    return StorageError(f"Cannot use {path}: {why}. Mend that, then resume: nothing is lost.")


def _full(path: Path) -> StorageError:
    return StorageError(
        f"The disk is full, so {path} cannot be written. Make room, then resume: nothing is lost."
    )


def _damaged(path: Path, error: Exception) -> Damaged:
    # SQLite's message may quote the damaged bytes.
    return Damaged(
        f"The saved game {path} is damaged: {clean(str(error))[:100]}. Other games are not affected."
    )
