"""Which of two games at one table gives way to the other. Both sides work it out alike."""

from .sittings import Rank, Sitting


def side(sitting: Sitting, other: Sitting) -> set[bytes]:
    """The people of one game. Someone who has a seat in both belongs to the one that they signed last."""
    return sitting.people.keys() - (other.people.keys() if other.rank > sitting.rank else set())


def weight(sitting: Sitting, other: Sitting) -> tuple[int, bool, Rank, bytes]:
    """The lighter game gives way. Each person who changes sides only widens the gap.

    Between equal numbers, the game stands that has the dealer from before they parted, and failing that the
    one that began with the higher sitting.
    """
    theirs = set(other.lineage)
    shared = [one for one in sitting.lineage if one in theirs]
    first = next((one for one in sitting.lineage if one not in theirs), sitting)
    people = side(sitting, other)
    return len(people), bool(shared) and shared[-1].dealer in people, first.rank, first.id
