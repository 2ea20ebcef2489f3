"""One visit to a table: the scene as far as it has been shown, and what the player has open."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from p2phearts.api import events as ev
from p2phearts.api.advice import Advice
from p2phearts.api.commands import Command, Deal, Leave, Moon, Pass, Play, Ready, Sit
from p2phearts.api.review import Review
from p2phearts.api.scene import Scene
from p2phearts.api.settings import Settings
from p2phearts.client import wording
from p2phearts.client.assists import automatic
from p2phearts.client.clock import Action, Clock, Timer
from p2phearts.client.critic import Critic
from p2phearts.client.errands import Errands
from p2phearts.client.opening import Opening
from p2phearts.client.pacer import PACES, Beat, Pacer, Sweep
from p2phearts.client.services import LONGEST_PASSPHRASE, Services
from p2phearts.engine import Card, Rules, Seat, Trick, View
from p2phearts.text import LONGEST_CHAT

from ..menu import Menu
from ..panels import Panel
from ..text_box import TextBox
from .journal import Journal
from .picker import Picker

REACTION = 0.4
"""A key that comes sooner than this after a question was on its way before the question appeared."""
LONG_WAIT = 15
"""After so many seconds with nothing to do, a player may be looking elsewhere."""


@dataclass(slots=True)
class Passphrase:
    text_box: TextBox = field(default_factory=lambda: TextBox(LONGEST_PASSPHRASE, masked=True))
    given: asyncio.Event = field(default_factory=asyncio.Event)


class Parting(Menu):
    """The short menu that Ctrl-C opens."""


class OpenSheet:
    """The score sheet, called up during a hand."""


class State:
    def __init__(
        self,
        clock: Clock,
        opening: Opening,
        services: Services,
        errands: Errands,
        deliver: Callable[[Command], None],
        ring: Action,
        *,
        can_go_back: bool,
    ) -> None:
        self.clock = clock
        self.opening = opening
        self.preferences = services.preferences
        self.coach = services.coach
        self.errands = errands
        self.critic = Critic(services.coach, errands)
        self.can_go_back = can_go_back
        self.explains_network = False
        self.pacer = Pacer(clock, lambda: PACES[self.settings.pace], self._show)

        self.scene = Scene()
        self.finished_trick: Trick | None = None
        """The trick that has been taken but is still on the table."""
        self.journal = Journal()
        self.rules_seen: list[Rules] = []
        self.reviews: dict[int, Review] = {}
        """By the hand's number."""
        self.may_rejoin = False

        self.picker = Picker()
        self.hinted: tuple[View, Advice | None] | None = None
        """The choice that a hint was last asked for, and the hint once it has come."""
        self.clicked_at = -inf
        self.moon = Menu()
        self.focus: str | None = None
        """The id of the button or lobby line that the arrows have gone to. None is the main button."""
        self.lifted: Seat | None = None
        """The seat that the dealer has picked up in the lobby, to swap it with another."""
        self.sheet_scrolled = 0
        """How many hands back the sheet is being read."""
        self.charted = True
        """Whether the end of the game shows the chart or the sheet."""
        self.dialog: Menu | OpenSheet | Panel | None = None
        self.draft = TextBox(LONGEST_CHAT)
        self.chatting = False
        self.passphrase: Passphrase | None = None
        self.put_off: set[ev.Ask] = set()
        """Votes that the player has waved away. The menu still offers them."""
        self.unread_sheet: Scene | None = None
        """The scene when a hand was scored, kept until the player has read it, whoever deals meanwhile."""

        self.leaving = False
        self.quitting = False
        self.rematching = False
        self.closed = False
        self.done = asyncio.Event()

        self._deliver = deliver
        self._ring = ring
        self._asked_at = -inf
        self._active_at = clock.time()
        self._assist: Timer | None = None
        self._sheet_read = 0
        self._deal: ev.Dealt | None = None
        self._over = False

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def panel(self) -> Panel | None:
        return None if isinstance(self.dialog, Menu | OpenSheet) else self.dialog

    @property
    def stage(self) -> Literal["door", "lobby", "hand", "moon", "sheet"]:
        scene = self.scene
        if self.passphrase or scene.table is None:
            return "door"
        if self.unread_sheet or scene.scored or scene.over:
            return "sheet"
        if scene.in_lobby:
            return "lobby"
        return "moon" if scene.asked("moon") else "hand"

    @property
    def too_soon(self) -> bool:
        return self.clock.time() - self._asked_at < REACTION

    def reacted(self) -> None:
        """The player has made a choice since the question came, so their next Enter is meant for it."""
        self._asked_at = -inf

    def typing(self) -> TextBox | None:
        if self.passphrase:
            return self.passphrase.text_box
        if self.panel:
            return self.panel.typing()
        return self.draft if self.chatting and self.dialog is None else None

    def receive(self, event: ev.Event) -> None:
        self._over |= isinstance(event, ev.Over)
        self.pacer.push(event)

    def send(self, command: Command) -> None:
        if self.closed:
            self.journal.refusal = "The table has closed."
            return
        if isinstance(command, Deal | Pass | Play | Moon | Sit):
            self.journal.moved_on()
        self._active_at = self.clock.time()
        self.scene = self.scene.answered(command)
        self._deliver(command)

    def pressed(self) -> None:
        self.journal.refusal = ""
        self._active_at = self.clock.time()

    def close_dialog(self) -> None:
        """The settings may have changed meanwhile, and what is waiting follows the new ones."""
        self.dialog = None
        self.pacer.advance()
        self._plan_assist()

    def put_sheet_away(self) -> None:
        read, self.unread_sheet, self.focus = self.unread_sheet, None, None
        if read and read.scored:
            self._sheet_read = read.scored.hand
        if self.scene.scored and self.scene.you is not None and not self.scene.asked("deal"):
            self.send(Ready())

    def deal(self) -> None:
        if self.stage == "lobby" and (table := self.scene.table):
            self.preferences.change(rules=table.rules, bots=table.bots)
        self.lifted = None
        self.put_sheet_away()
        self.send(Deal())

    def stop(self) -> None:
        self.pacer.stop()
        if self._assist:
            self._assist.cancel()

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

    def rematch(self) -> None:
        self.rematching = True
        self.finish()

    def go_back(self) -> None:
        self.done.set()

    def quit(self) -> None:
        self.quitting, self.rematching = True, False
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
            case ev.Scored() | ev.CaughtUp():
                self._open_sheet()
            case ev.Passes(number, gave) if number in self.reviews:
                self.reviews[number] = self.reviews[number].with_passes(gave)
            case ev.Ask("pass" | "play" | "moon") if beat not in before.asks:
                self._turn_has_come()
            case ev.Unask(ask):
                self.put_off.discard(ask)
            case ev.Refused():
                self.leaving = False
            case ev.Notice(offer="rejoin"):
                self.may_rejoin = True
            case _:
                pass

    def _open_sheet(self) -> None:
        scene = self.scene
        if scene.scored is None:
            return
        known = self.reviews.get(scene.scored.hand)
        if (review := scene.review) and (known is None or known.hand != review.hand):
            self.reviews[scene.scored.hand] = review
        if scene.scored.hand == self._sheet_read:
            return
        if self.unread_sheet is None or wording.winners(scene):
            self.focus, self.sheet_scrolled = None, 0
        self.unread_sheet = scene
        self._asked_at = self.clock.time()

    def _turn_has_come(self) -> None:
        self._asked_at = self.clock.time()
        self._plan_assist()
        waited = self._asked_at - self._active_at
        if self.settings.bell and waited >= LONG_WAIT and self._automatic() is None:
            self._ring()

    def _automatic(self) -> Card | None:
        view = self.scene.view
        return automatic(view, self.settings) if view and self.scene.asked("play") else None

    def _plan_assist(self) -> None:
        if self._assist:
            self._assist.cancel()
        if self._automatic() is not None:
            self._assist = self.clock.call_later(PACES[self.settings.pace].card, self._play_by_itself)

    def _play_by_itself(self) -> None:
        if (card := self._automatic()) is None:
            return
        if self.picker.selected == card:
            self.picker.select(None)
        active_at = self._active_at
        self.send(Play(card))
        # The player has done nothing, so their wait goes on.
        self._active_at = active_at
        self.journal.news = f"The {card.words} was played for you."
