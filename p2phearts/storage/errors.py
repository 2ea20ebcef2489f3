"""What can go wrong on the disk. Each message is for the player."""


class StorageError(Exception):
    pass


class InUse(StorageError):
    """Another program has the game open."""
