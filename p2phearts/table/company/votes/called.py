"""The kind of vote that is made of motions: to remove someone, or to adjourn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from p2phearts.api.events import Ask
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.links.names import Names

from .motions import Call, Motions
from .vote import Standing, Vote


@dataclass(frozen=True)
class CalledVote(Vote):
    motions: Motions
    names: Names

    def update(self, voters: Sequence[bytes], now: float) -> None:
        """Spectators follow the motions too, so the peer updates them whether or not its person votes."""

    def asks(self, sitting: Sitting) -> Iterator[Ask]:
        return (self._ask(call) for call in self.motions.to_decide() if call.id not in self.motions.ayes)

    def standings(self, sitting: Sitting) -> Iterator[Standing]:
        for call in self.motions.to_decide():
            yield Standing(self._ask(call), call.subject, self.motions.missing(call))

    def undecided(self, voters: Sequence[bytes]) -> tuple[()]:
        """The game goes on meanwhile, so ignoring a motion holds nobody up."""
        return ()

    def consents(self) -> set[bytes]:
        """Only once it is carried, so that whoever signs the seat away knows that its holder is to go."""
        subjects = {call.subject for call in self.motions.open if call.subject}
        return {subject for subject in subjects if self.motions.is_carried(subject)}

    def carried(self, now: float) -> set[bytes]:
        return self.consents()

    def _ask(self, call: Call) -> Ask:
        return Ask("remove" if call.subject else "adjourn", name=self.names.of(call.subject or call.caller))
