"""The commands that are about the company: removing, muting, adjourning, and hints between hands."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias, assert_never

from p2phearts.api import commands as cmd
from p2phearts.sitting.position import Position
from p2phearts.table.company.hints import HintSwitch
from p2phearts.table.company.lineup import Lineup
from p2phearts.table.company.remover import Remover
from p2phearts.table.company.votes.motions import Motions
from p2phearts.table.game.follower import Follower
from p2phearts.table.game.writer import Writer
from p2phearts.table.links.chat import ChatRelay
from p2phearts.table.links.names import Names
from p2phearts.table.links.presence import Presence
from p2phearts.table.links.removals import Removals
from p2phearts.wire.additions import MOST_MOTIONS, MOST_REMOVED

AboutPeople: TypeAlias = cmd.Remove | cmd.Keep | cmd.Mute | cmd.Unmute | cmd.Adjourn | cmd.Continue


@dataclass(frozen=True)
class PeopleCommands:
    """Each method returns why it cannot be done, or None."""

    me: bytes
    position: Position
    follower: Follower
    writer: Writer
    presence: Presence
    names: Names
    chat: ChatRelay
    removals: Removals
    remover: Remover
    motions: Motions
    hints: HintSwitch

    def take(self, command: AboutPeople, table: Lineup, now: float) -> str | None:
        match command:
            case cmd.Adjourn():
                if not table.playing:
                    return "There is no game to adjourn yet."
                return self._agree(None, table, now)
            case cmd.Continue():
                return self._refuse(None, "Nobody has proposed to adjourn.")
            case cmd.Remove(name) | cmd.Keep(name) | cmd.Mute(name) | cmd.Unmute(name):
                key = self.names.find(name, self._nameable(table))
                if key is None:
                    return f"No person called {name[:30]!r} is at this table."
                return "That is you." if key == self.me else self._about(key, command, table, now)
            case _:
                assert_never(command)

    def switch_hints(self, table: Lineup, *, allowed: bool) -> str | None:
        ledger = self.follower.current
        if (
            table.dealer != self.me
            or ledger is None
            or ledger.game.over
            or not self.writer.awaits_deal(ledger)
        ):
            return "Only the dealer can turn hints on or off, and only between hands."
        if why := self._too_old(table.people):
            return why
        if allowed != self.hints.allows(table.terms):
            self.hints.switch(allowed=allowed)
        return None

    def _nameable(self, table: Lineup) -> list[bytes]:
        """A former dealer can be removed even once they have gone, since they could still let others in."""
        former = (key for sitting in self.position.lineage for key in sitting.people)
        known = (*table.people, *self.presence.present, *self.chat.muted, *former)
        return [key for key in known if not self.removals.bars(key)]

    def _about(self, key: bytes, command: AboutPeople, table: Lineup, now: float) -> str | None:
        name = self.names.of(key)
        if isinstance(command, cmd.Keep):
            return self._refuse(key, f"Nobody has proposed to remove {name}.")
        if isinstance(command, cmd.Remove):
            return self._remove(key, table, now)
        if isinstance(command, cmd.Unmute) and key not in self.chat.muted:
            return f"{name} is not muted."
        self.chat.mute(key, muted=isinstance(command, cmd.Mute))
        return None

    def _remove(self, key: bytes, table: Lineup, now: float) -> str | None:
        if not self.removals.has_room_for(key):
            return f"A table can remove {MOST_REMOVED} people. To be rid of more, open a new one."
        if (table.playing and key in table.people) or self.motions.on(key):
            return self._agree(key, table, now)
        if table.dealer != self.me:
            return f"{self.names.of(key)} has no seat in a game, so only the dealer can remove them."
        if self.position.has_signed and self.position.frozen and table.playing:
            return "The seats are changing. Try again in a moment."
        if why := self._too_old(table.people.keys() - {key}):
            return why
        self.remover.remove(key)
        return None

    def _agree(self, subject: bytes | None, table: Lineup, now: float) -> str | None:
        electors = self.motions.electors(subject)
        if self.me not in table.people:
            return "Only someone with a seat has a say in that."
        if self.me not in electors:
            return "There can be no vote just now."
        if not self.motions.on(subject) and self.motions.is_crowded:
            return f"You have called {MOST_MOTIONS} votes already. Wait for their answers."
        if why := self._too_old(electors):
            return why
        self.motions.agree(subject, now)
        return None

    def _refuse(self, subject: bytes | None, otherwise: str) -> str | None:
        if all(call.subject != subject for call in self.motions.to_decide()):
            return otherwise
        if self.motions.is_carried(subject):
            return "Everyone has agreed already."
        self.motions.refuse(subject)
        return None

    def _too_old(self, keys: Iterable[bytes]) -> str | None:
        names = sorted(self.names.of(key) for key in keys if self.presence.is_too_old(key))
        return (
            f"That takes everyone's program, and {' and '.join(names)} must upgrade p2phearts first."
            if names
            else None
        )
