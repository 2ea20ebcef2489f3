"""The open questions of one kind of vote, this person's answers, and the count."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeAlias

from p2phearts.table.links.presence import Presence
from p2phearts.wire.messages import Status

Answers: TypeAlias = Callable[[Status], Collection[bytes]]
"""Reads from a voter's status the subjects that it gives one answer to."""


class Ballot:
    """Each question is about one person, its subject."""

    def __init__(self, presence: Presence, *, yes_in: Answers, no_in: Answers) -> None:
        self._presence = presence
        self._yes_in = yes_in
        self._no_in = no_in
        self.open: dict[bytes, float] = {}
        """By subject, when the occasion for the question arose."""
        self.yes: set[bytes] = set()
        self.no: set[bytes] = set()
        self.unanimous_since: float | None = None
        """Since when all the others have agreed to everything that this person has."""

    def put(self, questions: Mapping[bytes, float]) -> None:
        """These are now the open questions. An answer lapses with the occasion that it was given on."""
        same = {subject for subject, since in questions.items() if self.open.get(subject) == since}
        self.open, self.yes, self.no = dict(questions), self.yes & same, self.no & same

    def answer(self, subject: bytes, *, agree: bool) -> None:
        """A no may be followed by a yes. A yes stands until it lapses, since others may have acted on it."""
        (self.yes if agree else self.no).add(subject)

    def count(self, others: Iterable[bytes], now: float) -> None:
        if not self.yes or not all(self.has_agreed(voter, self.yes) for voter in others):
            self.unanimous_since = None
        elif self.unanimous_since is None:
            self.unanimous_since = now

    def has_agreed(self, voter: bytes, subjects: Iterable[bytes]) -> bool:
        status = self._presence.status(voter)
        return status is not None and set(subjects) <= set(self._yes_in(status))

    def has_answered(self, voter: bytes, subject: bytes) -> bool:
        status = self._presence.status(voter)
        return status is not None and subject in (*self._yes_in(status), *self._no_in(status))

    def undecided(self, voters: Collection[bytes], subjects: Iterable[bytes]) -> list[bytes]:
        """The voters present who have not answered on a subject that one of them has agreed to."""
        begun = {subject for subject in subjects if any(self.has_agreed(key, [subject]) for key in voters)}
        return [key for key in voters if begun and self._has_unanswered(key, begun)]

    def _has_unanswered(self, voter: bytes, subjects: set[bytes]) -> bool:
        status = self._presence.status(voter)
        return status is not None and not subjects <= {*self._yes_in(status), *self._no_in(status)}
