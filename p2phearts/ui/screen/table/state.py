"""One visit to a table: the scene as far as it has been shown, and what the player has open."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from p2phearts.api import events as ev
from p2phearts.api.commands import Command, Deal, Leave, Moon, Pass, Play, Sit
from p2phearts.api.scene import Scene
from p2phearts.engine import Rules, Trick
from p2phearts.text import LONGEST_CHAT
from p2phearts.ui.opening import Opening
from p2phearts.ui.services import LONGEST_PASSPHRASE

from ..clock import Clock
from ..entry import Entry
from ..menu import Menu
from .journal import Journal, offers_rejoin
from .pacer import Beat, Pace, Pacer, Sweep
from .picker import Picker

REACTION = 0.4
"""A key that comes sooner than this after a question was on its way before the question appeared."""


@dataclass(slots=True)
class Passphrase:
    entry: Entry = field(default_factory=lambda: Entry(LONGEST_PASSPHRASE, masked=True))
    given: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(slots=True)
class Help:
    topic: Literal["Keys", "Rules"] = "Keys"
    scrolled: int = 0


class State:
    def __init__(
        self, clock: Clock, opening: Opening, deliver: Callable[[Command], None], *, can_go_back: bool
    ) -> None:
        self.clock = clock
        self.opening = opening
        self.can_go_back = can_go_back
        self.pacer = Pacer(clock, Pace(), self._show)

        self.scene = Scene()
        self.finished_trick: Trick | None = None
        """The trick that has been taken but is still on the table."""
        self.journal = Journal()
        self.rules_seen: list[Rules] = []
        self.may_rejoin = False

        self.picker = Picker()
        self.clicked_at = -inf
        self.moon = Menu()
        self.dialog: Menu | Help | None = None
        self.draft = Entry(LONGEST_CHAT)
        self.chatting = False
        self.passphrase: Passphrase | None = None
        self.put_off: set[ev.Ask] = set()
        """Votes that the player has waved away. The menu still offers them."""
        self.unread_sheet: Scene | None = None
        """The scene when a hand was scored, kept until the player has read it, whoever deals meanwhile."""

        self.leaving = False
        self.quitting = False
        self.closed = False
        self.done = asyncio.Event()

        self._deliver = deliver
        self._asked_at = -inf
        self._deal: ev.Dealt | None = None
        self._over = False

    @property
    def stage(self) -> Literal["door", "lobby", "hand", "moon", "sheet"]:
        scene = self.scene
        if self.passphrase or scene.table is None:
            return "door"
        if self.unread_sheet or scene.scored or scene.over:
            return "sheet"
        if scene.game is None and not scene.sheet:
            return "lobby"
        return "moon" if scene.asked("moon") else "hand"

    @property
    def too_soon(self) -> bool:
        return self.clock.time() - self._asked_at < REACTION

    def reacted(self) -> None:
        """The player has made a choice since the question came, so their next Enter is meant for it."""
        self._asked_at = -inf

    def typing(self) -> Entry | None:
        if self.passphrase:
            return self.passphrase.entry
        return self.draft if self.chatting and self.dialog is None else None

    def receive(self, event: ev.Event) -> None:
        self._over |= isinstance(event, ev.Over)
        self.pacer.push(event)

    def send(self, command: Command) -> None:
        if self.closed:
            self.journal.hint = "The table has closed."
            return
        if isinstance(command, Deal | Pass | Play | Moon | Sit):
            self.journal.moved_on()
        self.scene = self.scene.answered(command)
        self._deliver(command)

    def table_closed(self) -> None:
        """The events have ended. After a whole game, the result stays up until the player has read it."""
        self.closed = True
        if self.leaving or not self._over:
            self.done.set()

    def leave(self) -> None:
        self.leaving = True
        self.send(Leave())

    def finish(self) -> None:
        """Goes once the table has closed by itself, which it does when the record is written."""
        self.leaving = True
        if self.closed:
            self.done.set()

    def go_back(self) -> None:
        self.done.set()

    def quit(self) -> None:
        self.quitting = True
        self.done.set()

    def _show(self, beat: Beat) -> None:
        if isinstance(beat, Sweep):
            self.finished_trick = None
            return
        before, self.scene = self.scene, self.scene.after(beat)
        self.journal.note(beat, before, self.scene)
        match beat:
            case ev.Table(rules=rules):
                self.finished_trick = None
                if rules not in self.rules_seen:
                    self.rules_seen.append(rules)
            case ev.Dealt() if beat != self._deal:
                # A catching up tells of the same deal again, and that must not undo the player's choices.
                self._deal = beat
                self.picker = Picker(typed=self.picker.typed if self.picker.selected is None else "")
                self.moon = Menu()
            case ev.Played() if (hand := self.scene.hand) and not hand.trick.cards:
                self.finished_trick = hand.tricks[-1]
            case ev.Scored():
                self.unread_sheet = self.scene
                self._asked_at = self.clock.time()
            case ev.CaughtUp() if self.scene.scored:
                self.unread_sheet = self.scene
            case ev.Ask("play" | "moon") if beat not in before.asks:
                self._asked_at = self.clock.time()
            case ev.Unask(ask):
                self.put_off.discard(ask)
            case ev.Refused():
                self.leaving = False
            case ev.Notice():
                self.may_rejoin |= offers_rejoin(beat)
            case _:
                pass
