"""Files on each system: who else has one open, how long a path may be, and when it is on the disk."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

HELD = "Another program has it open"
TOO_LONG = "Its path is too long"

_PAUSES: tuple[float, ...] = (0.02, 0.04, 0.08, 0.16, 0.32) if sys.platform == "win32" else ()
"""Seconds. A virus scanner or an indexer opens each new file for a moment, and that is waited out."""


def patiently(step: Callable[[], T]) -> T:
    """Windows refuses to open, replace or delete a file that is open elsewhere, so there it tries again."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return step()
        time.sleep(pause)
    return step()


def cause(error: OSError, path: Path) -> str:
    """Why `path` could not be used, as a sentence without its full stop."""
    if isinstance(error, PermissionError) and is_held(path, at_all=True):
        return HELD
    # Windows says of a path past its limit that it was not found.
    if error.errno == errno.ENAMETOOLONG or (error.errno == errno.ENOENT and _is_past_the_limit(path)):
        return TOO_LONG
    return (error.strerror or str(error)).rstrip(".")


def is_missing(path: Path) -> bool:
    """False for a file that may only be out of reach. Of that, `Path.exists` raises, or from 3.14 denies."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def is_special(path: Path) -> bool:
    """A folder, a pipe or a device, such as CON. Opening one may wait for ever."""
    with suppress(OSError):
        return not stat.S_ISREG(path.stat().st_mode)
    return False


def listed(folder: Path, suffix: str) -> list[Path]:
    """Without the `._` twins that macOS leaves on other systems' disks. Raises OSError, unlike `glob`."""
    try:
        paths = sorted(folder.iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [path for path in paths if path.suffix == suffix and not path.name.startswith(".")]


def is_too_long_for_sqlite(path: Path) -> bool:
    return _is_past_the_limit(path) or len(os.fsencode(os.path.realpath(path))) > _LONGEST_IN_SQLITE


if sys.platform == "win32":
    _LONGEST_IN_SQLITE = 1040
    _LONGEST_PATH = 259

    def is_held(path: Path, *, at_all: bool = False) -> bool:
        """Whether a program keeps others from writing the file, or else has it open `at_all`."""
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID

        read, write, share_all, existing, sharing_violation = 0x80000000, 0x40000000, 7, 3, 32
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateFileW.argtypes = LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE
        kernel.CreateFileW.restype = HANDLE
        access, sharing = (read, 0) if at_all else (read | write, share_all)
        handle = kernel.CreateFileW(str(path), access, sharing, None, existing, 0, None)
        if handle == HANDLE(-1).value:
            return ctypes.get_last_error() == sharing_violation
        kernel.CloseHandle(HANDLE(handle))
        return False

    def absolute(path: str) -> Path:
        """Windows drops the dots and spaces that end a path, but not always those inside one."""
        return Path(os.path.abspath(path))  # noqa: PTH100

    def flush(descriptor: int) -> None:
        os.fsync(descriptor)

    def flush_folder(folder: Path) -> None:
        """Windows cannot open a folder to flush it. NTFS keeps a journal of its names."""

    def make_private(folder: Path) -> None:
        """It has the permissions that it was made with."""

    def unlink(path: Path) -> None:
        """Windows keeps a file that is marked read-only."""
        if not os.access(path, os.W_OK):
            path.chmod(stat.S_IWRITE)
        patiently(path.unlink)

    def _is_past_the_limit(path: Path) -> bool:
        if len(str(path.absolute())) <= _LONGEST_PATH:
            return False
        import ctypes

        lifted = getattr(ctypes.WinDLL("ntdll"), "RtlAreLongPathsEnabled", None)
        return not (lifted and lifted() & 0xFF)

else:
    _LONGEST_IN_SQLITE = 512

    def is_held(path: Path, *, at_all: bool = False) -> bool:
        return False

    def absolute(path: str) -> Path:
        return Path(path).absolute()

    def flush(descriptor: int) -> None:
        if sys.platform == "darwin":
            import fcntl

            # There `fsync` stops at the drive's own cache. Not every kind of disk can go further.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
        os.fsync(descriptor)

    def flush_folder(folder: Path) -> None:
        """A new name outlasts a power cut only once its folder is written. Some kinds of disk refuse."""
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                flush(descriptor)
            finally:
                os.close(descriptor)

    def make_private(folder: Path) -> None:
        """Raises OSError for someone else's. One's own may be on a disk with no modes, like a USB stick."""
        try:
            folder.chmod(0o700)
        except OSError:
            if folder.stat().st_uid != os.geteuid():
                raise

    def unlink(path: Path) -> None:
        path.unlink()

    def _is_past_the_limit(path: Path) -> bool:
        return False
