"""What can go wrong on the disk. Each message is for the player."""


class StorageError(Exception):
    pass


class Damaged(StorageError):
    """The file is not as it was written, or was never a saved game."""


class TooNew(StorageError):
    """A later p2phearts wrote the file."""


class InUse(StorageError):
    """Another program has the game open."""
