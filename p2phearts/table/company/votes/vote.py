"""What every kind of vote provides, and all the kinds together."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from p2phearts.api.events import Ask
from p2phearts.sitting.sittings import Sitting
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.game.waiting import awaited_peers

from .absences import Absences
from .delays import Delays
from .idleness import Idleness


@dataclass(frozen=True, slots=True)
class Standing:
    """How one question stands."""

    ask: Ask
    subject: bytes | None
    """Whom it would unseat."""
    missing: Collection[bytes]
    hands_over: bool = False
    """The subject's own peer would give up its keys."""
    along: Sequence[bytes] = ()
    """Those who would have to go too, since a new sitting needs everyone in it to be there."""


class Vote(ABC):
    @abstractmethod
    def update(self, voters: Sequence[bytes], now: float) -> None:
        """Opens and closes its questions, and counts. There are no `voters` unless this person is one."""

    @abstractmethod
    def asks(self, sitting: Sitting) -> Iterable[Ask]:
        """What this peer's person has yet to answer."""

    @abstractmethod
    def standings(self, sitting: Sitting) -> Iterable[Standing]:
        """Every open question that this peer's person has a say in, answered or not."""

    @abstractmethod
    def undecided(self, voters: Sequence[bytes]) -> Iterable[bytes]:
        """Those whose answer the table is waiting for. They too may have walked off."""

    def consents(self) -> set[bytes]:
        """Those whom this peer's person has agreed to unseat. A proposal without them may be signed."""
        return set()

    def carried(self, now: float) -> set[bytes]:
        """Those whom all who stay have agreed to unseat. A sitting without them is proposed."""
        return set()

    def unseats_me(self, others: Collection[bytes], now: float) -> bool:
        """Whether this peer should stand for its own person, which hands over their keys."""
        return False


@dataclass(frozen=True)
class Votes:
    me: bytes
    absences: Absences
    delays: Delays
    idleness: Idleness
    kinds: tuple[Vote, ...]

    def update(
        self,
        ledger: Ledger | None,
        out: Collection[bytes],
        unsigned: Collection[bytes],
        shown: Collection[Ask],
        now: float,
    ) -> None:
        """Those who are `out` have no say.

        The `unsigned` hold up the proposal that this peer waits on. Its person has been `shown` those asks.
        """
        people = [key for key in ledger.sitting.people if key not in out] if ledger else []
        self.absences.update(people, now)
        if ledger is None or ledger.game.over or self.me not in people:
            people = []
            self.delays.update(None, (), now)
            self.idleness.update(None, (), now)
        else:
            self._time(ledger, people, unsigned or awaited_peers(ledger), shown, now)
        for kind in self.kinds:
            kind.update(people, now)

    def asks(self, sitting: Sitting) -> list[Ask]:
        return [ask for kind in self.kinds for ask in kind.asks(sitting)]

    def standings(self, sitting: Sitting) -> list[Standing]:
        return [standing for kind in self.kinds for standing in kind.standings(sitting)]

    def consents(self) -> set[bytes]:
        return {key for kind in self.kinds for key in kind.consents()}

    def carried(self, now: float) -> set[bytes]:
        return {key for kind in self.kinds for key in kind.carried(now)}

    def unseats_me(self, others: Collection[bytes], now: float) -> bool:
        return any(kind.unseats_me(others, now) for kind in self.kinds)

    def _time(
        self, ledger: Ledger, people: list[bytes], due: Collection[bytes], shown: Collection[Ask], now: float
    ) -> None:
        """The table waits for a move or a signature from those `due`, and for votes that have begun."""
        awaited = set(due)
        ignoring = self.me in due and any(not ask.is_request for ask in shown)
        for kind in self.kinds:
            undecided = set(kind.undecided(people))
            awaited |= undecided
            ignoring |= self.me in undecided and any(ask in shown for ask in kind.asks(ledger.sitting))
        question = (ledger.sitting.id, ledger.deal.digest, ledger.go)
        # A change of sitting is no progress, and neither is a shuffle that the next one could start again.
        progress = (ledger.game.number, ledger.deal.begun and ledger.deal.digest, ledger.go)
        self.delays.update(progress, [key for key in people if key in awaited], now)
        self.idleness.update(question if ignoring else None, people, now)
