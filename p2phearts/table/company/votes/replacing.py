"""The vote to let a bot play for someone who is away or slow."""

from collections.abc import Collection, Iterator, Sequence

from p2phearts.api.events import Ask
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.links.presence import Presence

from .absences import Absences
from .ballot import Ballot
from .computers import VanishedComputers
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
        computers: VanishedComputers,
        delays: Delays,
        idleness: Idleness,
        replace_after: float | None,
    ) -> None:
        """With `replace_after`, the peer answers for its person about anyone who is away."""
        self._me = me
        self._presence = presence
        self._absences = absences
        self._computers = computers
        self._delays = delays
        self._idleness = idleness
        self._replace_after = replace_after
        self._voters: Sequence[bytes] = ()
        self._answered_away: set[bytes] = set()
        """Those on whom the person answered while they were away. That stands for their computer's phones."""
        self.ballot = Ballot(presence, yes_in=lambda status: status.votes, no_in=lambda status: status.waits)

    def answer(self, subject: bytes, *, agree: bool) -> None:
        """For everyone in the question that the subject is part of."""
        for key in self._asked_with(subject):
            self.ballot.answer(key, agree=agree)
            if key in self._absences.away:
                self._answered_away.add(key)

    def update(self, voters: Sequence[bytes], now: float) -> None:
        self._voters = voters
        ballot, away = self.ballot, self._absences.away if voters else {}
        # Someone who is slow and then goes away is still the same question, so the votes on them stand.
        grounds = away | self._delays.slow
        ballot.put({key: since for key, since in grounds.items() if key in voters and key != self._me})
        self._computers.update(set(voters), now)
        self._extend_answers()
        if self._replace_after is not None:
            for key, since in away.items():
                ballot.answer(key, agree=False)
                if now - since >= self._replace_after:
                    ballot.answer(key, agree=True)
        ballot.count((key for key in voters if key != self._me and key not in ballot.yes), now)

    def asks(self, sitting: Sitting) -> Iterator[Ask]:
        """Someone who chose to wait stays asked, so that they can change their mind."""
        for ask, (key, *_) in self._questions(sitting).items():
            if key not in self.ballot.yes and (self._replace_after is None or key not in self._absences.away):
                yield ask

    def standings(self, sitting: Sitting) -> Iterator[Standing]:
        for ask, subjects in self._questions(sitting).items():
            voters = (voter for voter in self._voters if voter not in self.ballot.open)
            missing = [voter for voter in voters if not self.ballot.has_agreed(voter, subjects)]
            key, away = subjects[0], self._absences.away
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

    def _questions(self, sitting: Sitting) -> dict[Ask, list[bytes]]:
        """Each with its subjects. One is not put while it may yet gain or lose some."""
        questions = {}
        unsettled = self._computers.unsettled - self._delays.slow.keys() - self.ballot.yes
        for key in self.ballot.open:
            subjects = sorted(self._asked_with(key), key=sitting.people.__getitem__)
            seats = tuple(sitting.people[subject] for subject in subjects)
            if not unsettled.issuperset(subjects):
                questions[Ask("replace", seat=seats[0], seats=seats if len(seats) > 1 else None)] = subjects
        return questions

    def _asked_with(self, key: bytes) -> set[bytes]:
        yes = self.ballot.yes
        return {other for other in self._computers.gone_with(key) if (other in yes) == (key in yes)}

    def _extend_answers(self) -> None:
        ballot = self.ballot
        self._answered_away &= (ballot.yes | ballot.no) & self._absences.away.keys()
        for key in self._answered_away:
            for phone in self._computers.phones_with(key):
                ballot.answer(phone, agree=key in ballot.yes)
