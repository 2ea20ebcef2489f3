"""How long this peer's own person has left a question unanswered, in sight of the others."""

from collections.abc import Hashable, Iterable

from p2phearts.table.links.presence import Presence


class Idleness:
    """A peer hands over its keys on the strength of this clock, so it counts only what the person chose."""

    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self._question: Hashable = None
        self._witnesses: set[bytes] = set()
        self._since: float | None = None

    def update(self, question: Hashable, people: Iterable[bytes], now: float) -> None:
        """`question` is None unless the person has been shown one that the table is waiting on.

        The clock starts again when anyone comes back. Their vote may date from the time apart, when it was
        this person who seemed to be away.
        """
        witnesses = self._presence.present.intersection(people)
        if question is None:
            self._since = None
        elif question != self._question or not witnesses <= self._witnesses:
            self._since = now
        self._question, self._witnesses = question, witnesses

    def seconds(self, now: float) -> float:
        return 0.0 if self._since is None else now - self._since
