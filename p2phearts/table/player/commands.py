"""The player's side of a peer: which answers are due, and taking or refusing each command."""

from dataclasses import dataclass
from typing import TypeAlias, assert_never

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask, Notice
from p2phearts.api.scene import NO_HINT_DUE
from p2phearts.engine import Seat, View
from p2phearts.sitting.position import Position
from p2phearts.table.company.doorkeeper import Door
from p2phearts.table.company.lineup import Standing, standing
from p2phearts.table.company.lobby import Draft
from p2phearts.table.company.seating import ANY_SEAT, Seating
from p2phearts.table.company.votes.replace import Votes
from p2phearts.table.effects import Outbox
from p2phearts.table.game.follower import Follower
from p2phearts.table.game.writer import Runner
from p2phearts.table.links.chat import Talk
from p2phearts.table.links.presence import Presence

from .narrator import Narrator

_Arrangement: TypeAlias = cmd.SetRules | cmd.SetBots | cmd.SetHints | cmd.Swap
_ARRANGING = {
    cmd.SetRules: "change the rules",
    cmd.SetBots: "choose the bots",
    cmd.SetHints: "turn hints on or off",
    cmd.Swap: "swap seats",
}


@dataclass
class Desk:
    me: bytes
    outbox: Outbox
    position: Position
    draft: Draft
    door: Door
    presence: Presence
    follower: Follower
    runner: Runner
    seating: Seating
    votes: Votes
    talk: Talk
    narrator: Narrator
    ready: int = 0
    """The latest hand whose score the person has said that they have read."""

    def asks(self) -> list[Ask]:
        if self.narrator.silent or self.seating.leaving:
            return []
        asks = [Ask("admit", name=name) for name in self.door.knocks.values()]
        ledger = self.follower.ledger
        if ledger is None:
            due = self.draft.hosting and not self.draft.dealing and self.draft.players is None
            return [Ask("deal"), *asks] if due else asks
        if ledger.game.over:
            return []
        if view := self.runner.view_to_answer(ledger):
            asks.insert(0, _ask_of(view))
        dealing = ledger.sitting.dealer == self.me and self.seating.wants
        if dealing and not ledger.go and self.runner.dealt_for != ledger.game.number:
            asks.insert(0, Ask("deal"))
        undecided = (key for key in self.votes.open if key not in self.votes.cast)
        asked = (key for key in undecided if self.votes.replace_after is None or key not in self.votes.away)
        return [*asks, *(Ask("replace", seat=ledger.sitting.people[key]) for key in asked)]

    def take(self, command: cmd.Command, now: float) -> None:
        why = self._refusal_or_done(command, now)
        if why is None:
            self.narrator.answered(command)
        else:
            self.narrator.refuse(why)

    def _refusal_or_done(self, command: cmd.Command, now: float) -> str | None:
        if isinstance(command, cmd.Unreadable):
            return command.why
        if isinstance(command, cmd.Leave):
            self.seating.wants, self.seating.leaving = (), True
            return None
        if isinstance(command, cmd.Ready):
            self.ready = len(self.follower.ledger.rows) if self.follower.ledger else 0
            return None
        table = standing(self.position, self.draft)
        if table is None or self.narrator.table is None or self.seating.leaving:
            return "You are not at the table."
        asked = any(cmd.answers(command, ask) for ask in self.narrator.asks)
        match command:
            case cmd.Pass() | cmd.Play() | cmd.Moon():
                return self._choose(command) if asked else self._not_asked(command, table)
            case cmd.Deal():
                if not asked:
                    return self._no_deal(table)
                self._deal()
                return None
            case cmd.Admit(name) | cmd.Deny(name):
                if not asked:
                    return f"Nobody called {name[:30]!r} is knocking here."
                self.door.decide(name, admit=isinstance(command, cmd.Admit))
                return None
            case cmd.Replace(seat) | cmd.Wait(seat):
                person = table.company[seat]
                if Ask("replace", seat=seat) not in self.narrator.asks or person is None:
                    return "That seat cannot be replaced: nobody there is away or has gone silent."
                answers = self.votes.cast if isinstance(command, cmd.Replace) else self.votes.waits
                answers[person.key] = self.votes.open[person.key]
                return None
            case cmd.Sit(seat):
                return self._sit(table, seat)
            case cmd.Stand():
                return self._stand(table)
            case cmd.Say(text):
                return self.talk.say(text, now)
            case cmd.Rejoin():
                return self._rejoin()
            case cmd.SetRules() | cmd.SetBots() | cmd.SetHints() | cmd.Swap():
                return self._arrange(table, command)
            case cmd.Hint():
                # The interface gives hints itself, and passes on only a request that was overtaken.
                return NO_HINT_DUE
            case _:
                assert_never(command)

    def _arrange(self, table: Standing, command: _Arrangement) -> str | None:
        if table.playing or not self.draft.hosting or self.draft.dealing:
            return f"Only the host can {_ARRANGING[type(command)]}, and only before the first deal."
        match command:
            case cmd.SetRules(rules):
                self.draft.set_rules(rules)
            case cmd.SetBots(level, seat):
                self.draft.set_bots(level, seat)
            case cmd.SetHints(allowed):
                if self.narrator.solo and not allowed:
                    return "A game against the bots always has hints."
                self.draft.set_hints(allowed=allowed)
            case cmd.Swap(first, second):
                if first == second:
                    return "Name two different seats."
                self.draft.swap(first, second)
            case _:
                assert_never(command)
        return None

    def _choose(self, command: cmd.Pass | cmd.Play | cmd.Moon) -> str | None:
        ledger = self.follower.ledger
        view = self.runner.view_to_answer(ledger) if ledger else None
        assert ledger is not None
        assert view is not None
        match command:
            case cmd.Pass(cards):
                why = view.pass_refusal(cards)
                if why is None:
                    self.runner.choose(ledger, cards)
                return why
            case cmd.Play(card):
                why = view.hand.refusal(view.cards, card) if view.hand else None
                if why is None:
                    self.runner.choose(ledger, card)
                return why
            case cmd.Moon(choice):
                self.runner.choose(ledger, choice)
                return None

    def _not_asked(self, command: cmd.Pass | cmd.Play | cmd.Moon, table: Standing) -> str:
        if self.me not in table.people:
            return "You are watching. Use sit to ask for a seat."
        if isinstance(command, cmd.Moon):
            return "You have no moon to score."
        if isinstance(command, cmd.Pass):
            return "No pass is due from you now."
        if any(ask.what == "pass" for ask in self.narrator.asks):
            return "Pass three cards first."
        return "It is not your turn."

    def _deal(self) -> None:
        if ledger := self.follower.ledger:
            self.runner.dealt_for = ledger.game.number
        else:
            self.draft.dealing = True

    def _no_deal(self, table: Standing) -> str:
        if table.dealer != self.me:
            return "Only the dealer can deal."
        if not table.playing and self.draft.players and not self.draft.dealing:
            return f"The first hand is dealt once {self.draft.players} people sit."
        return "This hand has been dealt already."

    def _sit(self, table: Standing, seat: Seat | None) -> str | None:
        if self.me in table.people and self.seating.wants and (table.playing or seat is None):
            return "You have a seat already."
        mine = [table.people[self.me]] if self.me in table.people else []
        free = [*mine, *table.free]
        if not free:
            return "Every seat has a person in it."
        if seat is not None and seat not in free:
            return f"Seat {seat} has a person in it."
        self.seating.wants = ANY_SEAT if seat is None else (seat,)
        self.seating.sits += 1
        return None

    def _stand(self, table: Standing) -> str | None:
        if not self.seating.wants:
            return "You have no seat to give up."
        if not table.playing and self.draft.hosting:
            return "The host keeps a seat until the first deal. Use leave to close the table."
        if table.people.keys() - self.follower.gone() == {self.me}:
            return "You are the last person playing. Use leave to close the table."
        self.seating.wants = ()
        return None

    def _rejoin(self) -> str | None:
        rival = self.position.rival(self.presence.whereabouts)
        if rival is None:
            return "Nobody here is playing another game."
        self.outbox.save(self.position.adopt(rival))
        self.outbox.emit(Notice("You have given up your game for the one that the others are playing."))
        self.narrator.silent = True
        return None


def _ask_of(view: View) -> Ask:
    if view.hand is None:
        return Ask("pass", cards=view.cards)
    return Ask("moon") if view.hand.done else Ask("play", legal=view.legal)
