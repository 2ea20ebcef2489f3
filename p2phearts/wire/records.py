"""The contents of a `.hearts` record: the public log of one finished game."""

from .codec import Value
from .entries import Entry, Fork
from .fields import TableId
from .sittings import Propose


class Record(Value, frozen=True):
    table: TableId
    sittings: tuple[Propose, ...]
    """From the first to the last, each following the one before."""
    entries: tuple[Entry, ...]
    """By sitting, then by the author's seat, then by number."""
    forks: tuple[Fork, ...]
