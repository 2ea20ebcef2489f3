"""Changing files all at once or not at all: replacing a small one, and deleting several."""

import errno
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from p2phearts.system import files

from .errors import refused

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


def replace_file(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Keeps the file's permissions, and writes through a link to it. Raises OSError.

    Unless it has to be `durable`, it waits neither for the disk nor for another program.
    """
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "It is read-only")
    # Two windows may write at once, so each has a name of its own.
    new = path.with_name(f"{os.urandom(4).hex()}.partial")
    try:
        with new.open("xb") as file:
            file.write(content)
            file.flush()
            if durable:
                files.flush(file.fileno())
        with suppress(OSError):
            new.chmod(path.stat().st_mode)
        if durable:
            files.patiently(partial(new.replace, path))
            files.flush_folder(path.parent)
        else:
            new.replace(path)
    finally:
        discard(new)


def discard(path: Path) -> None:
    """For a file that does no harm if it stays."""
    with suppress(OSError):
        files.unlink(path)


def delete_together(paths: Sequence[Path]) -> None:
    """Each is renamed first, which fails wherever deleting would, but can be undone. Raises StorageError."""
    aside: dict[Path, Path] = {}
    try:
        for path in paths:
            if not files.is_missing(path):
                aside[path] = _put_aside(path)
    except BaseException:
        for path, moved in reversed(aside.items()):
            with suppress(OSError):
                files.patiently(partial(moved.replace, path))
        raise
    for moved in aside.values():
        discard(moved)


def _put_aside(path: Path) -> Path:
    try:
        # The name is no longer than it was, since the path may be as long as it can be.
        return files.patiently(partial(path.replace, path.with_name(f"{path.name[:-1]}~")))
    except OSError as error:
        # Deleting is how a full disk is mended, and even a new name may need room.
        if error.errno in _NO_ROOM:
            return path
        raise refused("delete", path, error, "Nothing was deleted.") from error
