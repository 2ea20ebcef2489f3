"""What can go wrong on the disk. Each message is for the player."""

from pathlib import Path

from p2phearts.system.files import cause


class StorageError(Exception):
    pass


class Damaged(StorageError):
    """The file is not as it was written, or was never a saved game."""


class TooNew(StorageError):
    """A later p2phearts wrote the file."""


class InUse(StorageError):
    """Another program has the game open."""


def refused(verb: str, path: Path, error: OSError, advice: str = "") -> StorageError:
    """For what the system would not do. It says nothing against the file's content."""
    return StorageError(f"Cannot {verb} {path}: {cause(error, path)}. {advice}".rstrip())
