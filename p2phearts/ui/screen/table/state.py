"""What is the screen's own at a table: what is chosen, half typed, scrolled and open."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import inf

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.advice import Advice
from p2phearts.api.openings import PlayOn, Way
from p2phearts.api.scene import Scene
from p2phearts.api.settings import Settings
from p2phearts.client import carrying
from p2phearts.client.actions import Action, Local, Offer, Refusal
from p2phearts.client.caution import Doubt
from p2phearts.client.client import Client
from p2phearts.client.manner import Manner
from p2phearts.client.news import Happening, News, PlayedForYou, Sign, TakenBack
from p2phearts.client.services import LONGEST_PASSPHRASE, Preferences
from p2phearts.engine import Card, Seat
from p2phearts.text import LONGEST_CHAT

from ..menu import Menu, Option
from ..panels import Panel
from ..panels.confirm import ConfirmPanel
from ..terminal import Terminal
from ..text_box import TextBox
from .journal import Journal
from .moonrise import Moonrise
from .picker import Picker

REACTION = 0.4
"""A key that comes sooner than this after a question was on its way before the question appeared."""


class State:
    def __init__(
        self,
        terminal: Terminal,
        client: Client,
        preferences: Preferences,
        way: Way,
        manner: Manner,
        play_on: Callable[[PlayOn], None],
    ) -> None:
        self.terminal = terminal
        self.client = client
        self.preferences = preferences
        self.way = way
        self.manner = manner
        self.play_on = play_on
        self.explains_network = False
        self.now = client.snapshot()
        self.journal = Journal()

        self.picker = Picker()
        self.clicked_at = -inf
        self.moon = Menu()
        self.moonrise = Moonrise(terminal)
        self.focus: str | None = None
        """The id of the button or lobby line that the arrows have gone to. None is the main button."""
        self.lifted: Seat | None = None
        """The seat that the dealer has picked up in the lobby, to swap it with another."""
        self.sheet_scrolled = 0
        """How many hands back the sheet is being read."""
        self.charted = True
        """Whether the end of the game shows the chart or the sheet."""
        self.dialog: Panel | None = None
        self.inviting = False
        """The player has asked for the way in for phones, and it has yet to come."""
        self.draft = TextBox(LONGEST_CHAT)
        self.chatting = False
        self.passphrase = TextBox(LONGEST_PASSPHRASE, masked=True)

        self._asked_at = -inf
        self._deal: ev.Dealt | None = None
        self._chosen_before_hint: tuple[Picker, str | None] | None = None
        client.subscribe(self._follow)
        client.listen(terminal.sounder.sound)

    @property
    def scene(self) -> Scene:
        return self.now.scene

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def pointed_at(self) -> tuple[Card, ...]:
        return self.scene.lesson.cards if self.scene.lesson else ()

    @property
    def too_soon(self) -> bool:
        return self.terminal.time() - self._asked_at < REACTION

    def reacted(self) -> None:
        """The player has made a choice since the question came, so their next Enter is meant for it."""
        self._asked_at = -inf

    def typing(self) -> TextBox | None:
        if self.now.wants_passphrase:
            return self.passphrase
        return self.dialog.typing() if self.dialog else self.draft if self.chatting else None

    def is_forgiving(self) -> bool:
        """At the table itself a letter may choose a card, claim the rest or move a seat."""
        return self.dialog is not None

    def option(self, offer: Offer) -> Option:
        name = offer.word if offer.about is None else f"{offer.word} {offer.about}"
        return Option(name, offer.key, offer.label, partial(self.take, offer), offer.cost)

    def take(self, offer: Offer) -> None:
        """A way out has been asked about already, unless it throws a whole game away or stops others too."""
        costs_more = self.scene.solo or carrying.guests(self.scene, self.manner)
        if not offer.grave or ("exit" in offer.places and not costs_more):
            self.act(offer.action)
        elif not isinstance(self.dialog, ConfirmPanel):
            back = partial(setattr, self, "dialog", self.dialog)
            self.dialog = ConfirmPanel(offer, lambda meant: self.act(meant.action), back)

    def act(self, action: Action) -> None:
        self.journal.refusal = ""
        if isinstance(action, cmd.Hint):
            self._chosen_before_hint = replace(self.picker), self.moon.selected
        try:
            self.client.act(action)
        except Refusal as refusal:
            self.journal.refusal = str(refusal)
            return
        if action == cmd.Invite():
            self.inviting = True
        goes_on = action == cmd.Continue() and self.scene.is_lesson
        if goes_on or isinstance(action, cmd.Deal | cmd.Pass | cmd.Play | cmd.Moon | cmd.Claim | cmd.Sit):
            self.journal.moved_on()
        if isinstance(action, cmd.Deal) or action is Local.READ:
            self.focus = self.lifted = None

    def close_dialog(self) -> None:
        self.dialog = None
        self.act(Local.RESETTLE)

    def _follow(self, news: Sequence[News]) -> None:
        before, self.now = self.now, self.client.snapshot()
        for item in news:
            self.journal.note(item)
            self._respond_to(item.what)
        self.journal.forget_what_is_over(before, self.now)
        if isinstance(self.dialog, ConfirmPanel) and self.dialog.offer not in self.now.offers:
            self.dialog.close()
        if self.now.unread and self.now.unread is not before.unread:
            self._asked_at = self.terminal.time()
            if before.unread is None or self.scene.winners:
                self.focus, self.sheet_scrolled = None, 0
        game, scored = self.scene.game, self.scene.scored
        if game and (self.now.stage == "moon" or (scored and scored.moon)):
            self.moonrise.begin(game.number)
        self.terminal.redraw()

    def _respond_to(self, what: Happening) -> None:
        match what:
            case ev.Dealt() if what != self._deal:
                # A catching up tells of the same deal again, and that must not undo the player's choices.
                self._deal = what
                self.picker = Picker(typed=self.picker.typed if self.picker.selected is None else "")
                self.moon = Menu()
            case TakenBack():
                self.picker, self.moon, self.focus = Picker(), Menu(), None
            case ev.Lesson():
                self.picker, self._asked_at = Picker(), self.terminal.time()
            case ev.Refused() if self.scene.is_lesson:
                # Choosing afresh is what the lesson has taught, and putting a card back is not.
                self.picker = Picker()
            case ev.Ask("pass" | "play" | "moon"):
                self._asked_at = self.terminal.time()
            case Doubt(cmd.Play(card)):
                self.picker.select(card)
                self.clicked_at = self.terminal.time()
            case Sign.BELL:
                self.terminal.sounder.bell()
            case PlayedForYou(card) if self.picker.selected == card:
                self.picker.select(None)
            # What the player has chosen since they asked for the hint stands.
            case Advice() if self._chosen_before_hint == (self.picker, self.moon.selected):
                self._choose(what)
            case _:
                pass

    def _choose(self, advice: Advice) -> None:
        if advice.cards is None:
            self.moon.selected = advice.choice
        elif self.scene.asked("pass"):
            self.picker = Picker(marked=advice.cards)
        else:
            self.picker.select(advice.cards[0])
            # A click on the card plays it, but not one that was on its way before the hint came.
            self.clicked_at = self.terminal.time()
        self.reacted()
