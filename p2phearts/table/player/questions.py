"""Which answers are due from the player, and asking for each once."""

from dataclasses import dataclass

from p2phearts.api.commands import Command, answers
from p2phearts.api.events import Ask, Refused, Unask
from p2phearts.table.company.doorkeeper import Doorkeeper
from p2phearts.table.company.votes.vote import Votes
from p2phearts.table.effects import Outbox
from p2phearts.table.game.ledger import Ledger
from p2phearts.table.phase import Lifecycle

from .turns import Turns


@dataclass
class Questions:
    outbox: Outbox
    lifecycle: Lifecycle
    turns: Turns
    doorkeeper: Doorkeeper
    votes: Votes
    open: tuple[Ask, ...] = ()
    """What the player has been asked, and has not answered."""

    def update(self, ledger: Ledger | None) -> None:
        self._show(self._due(ledger))

    def withdraw(self) -> None:
        self._show(())

    def is_answered_by(self, command: Command) -> bool:
        return any(answers(command, ask) for ask in self.open)

    def accept(self, command: Command) -> None:
        self.open = tuple(ask for ask in self.open if not answers(command, ask))

    def refuse(self, why: str) -> None:
        self.outbox.emit(Refused(why))
        for ask in self.open:
            self.outbox.emit(ask)

    def _due(self, ledger: Ledger | None) -> tuple[Ask, ...]:
        if not self.lifecycle.phase.asks or (ledger and ledger.game.over):
            return ()
        knocks = [Ask("admit", name=name) for name in self.doorkeeper.knocks.values()]
        return (*self.turns.asks(), *knocks, *(self.votes.asks(ledger.sitting) if ledger else ()))

    def _show(self, due: tuple[Ask, ...]) -> None:
        for ask in self.open:
            if ask not in due:
                self.outbox.emit(Unask(ask))
        for ask in due:
            if ask not in self.open:
                self.outbox.emit(ask)
        self.open = due
