"""The vote to let a bot play for someone who is away or slow."""

from collections.abc import Collection, Iterator, Sequence

from p2phearts.api.events import Ask
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.links.presence import Presence

from .absences import Absences
from .ballot import Ballot
from .delays import SLOW_SECONDS, Delays
from .idleness import Idleness
from .vote import Standing, Vote

CLOCK_SLACK = 10.0
TIME_TO_STAND = 5.0
"""A slow person's own peer gets this long to stand for them, since it can hand over their keys."""


class ReplaceVote(Vote):
    def __init__(
        self,
        me: bytes,
        presence: Presence,
        absences: Absences,
        delays: Delays,
        idleness: Idleness,
        replace_after: float | None,
    ) -> None:
        """With `replace_after`, the peer answers for its person about anyone who is away."""
        self._me = me
        self._presence = presence
        self._absences = absences
        self._delays = delays
        self._idleness = idleness
        self._replace_after = replace_after
        self._voters: Sequence[bytes] = ()
        self.ballot = Ballot(presence, yes_in=lambda status: status.votes, no_in=lambda status: status.waits)

    def answer(self, subject: bytes, *, agree: bool) -> None:
        self.ballot.answer(subject, agree=agree)

    def update(self, voters: Sequence[bytes], now: float) -> None:
        self._voters = voters
        ballot, away = self.ballot, self._absences.away if voters else {}
        # Someone who is slow and then goes away is still the same question, so the votes on them stand.
        grounds = away | self._delays.slow
        ballot.put({key: since for key, since in grounds.items() if key in voters and key != self._me})
        if self._replace_after is not None:
            for key, since in away.items():
                ballot.answer(key, agree=False)
                if now - since >= self._replace_after:
                    ballot.answer(key, agree=True)
        ballot.count((key for key in voters if key != self._me and key not in ballot.yes), now)

    def asks(self, sitting: Sitting) -> Iterator[Ask]:
        """Someone who chose to wait stays asked, so that they can change their mind."""
        for key in self.ballot.open:
            if key not in self.ballot.yes and (self._replace_after is None or key not in self._absences.away):
                yield Ask("replace", seat=sitting.people[key])

    def standings(self, sitting: Sitting) -> Iterator[Standing]:
        for key in self.ballot.open:
            voters = (voter for voter in self._voters if voter not in self.ballot.open)
            missing = [voter for voter in voters if not self.ballot.has_agreed(voter, [key])]
            ask, away = Ask("replace", seat=sitting.people[key]), self._absences.away
            yield Standing(ask, key, missing, hands_over=key not in away, along=tuple(away))

    def undecided(self, voters: Sequence[bytes]) -> list[bytes]:
        """A staller can claim a link to someone who has gone, and whose vote would then never come.

        A linked voter is not hurried over a slow person, since their own clock may not have run out yet.
        """
        ballot = self.ballot
        silent = [
            voter
            for subject in ballot.yes & self._delays.slow.keys()
            for voter in voters
            if voter != subject and self._presence.is_hearsay(voter)
            if not ballot.has_answered(voter, subject)
        ]
        return [*ballot.undecided(voters, self._absences.away), *silent]

    def consents(self) -> set[bytes]:
        return set(self.ballot.yes)

    def carried(self, now: float) -> set[bytes]:
        since = self.ballot.unanimous_since
        if since is None:
            return set()
        all_away = self.ballot.yes <= self._absences.away.keys()
        return self.consents() if all_away or now - since >= TIME_TO_STAND else set()

    def unseats_me(self, others: Collection[bytes], now: float) -> bool:
        """The person has kept the table waiting, and all the others are agreed."""
        if self._idleness.seconds(now) < SLOW_SECONDS - CLOCK_SLACK:
            return False
        voters = [key for key in others if key not in self._absences.away]
        return bool(voters) and all(self.ballot.has_agreed(key, [self._me]) for key in voters)
