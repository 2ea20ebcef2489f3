"""The table as far as the player has heard it, and when to tell them more."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.review import Review
from p2phearts.api.scene import Scene
from p2phearts.client import wording
from p2phearts.client.assists import automatic
from p2phearts.client.clock import Timer
from p2phearts.client.services import Preferences
from p2phearts.engine import Card
from p2phearts.text import clean

from .. import phrases
from ..console import Console
from . import answers, prompts
from .news import News

PATIENCE = 3.0
"""Seconds of quiet after which the player hears who the table is waiting for."""
LONG_WAIT = 10.0
"""Seconds without typing after which a turn rings the bell."""
MOST_HELD_BACK = 2000
"""Events that may wait for Enter, which is many hands' worth."""


class State:
    def __init__(
        self, console: Console, preferences: Preferences, send: Callable[[cmd.Command], None]
    ) -> None:
        self._console = console
        self._preferences = preferences
        self._send = send
        self._news = News(preferences)
        self._untold: deque[ev.Event] = deque()
        self._prompted: set[ev.Ask] = set()
        self._timer: Timer | None = None
        self._waiting_told = ""
        self._score_told: ev.Scored | None = None
        self._own_chat: deque[str] = deque(maxlen=8)
        self.scene = Scene()
        self.reviews: list[Review] = []
        """The last finished hand, if any. It outlasts the next deal.

        An open review shares this list, so that passes that are opened late reach it.
        """
        self.chosen: list[Card] = []
        """Towards the pass."""
        self.paused = False
        self.unattended = False
        """The input has ended, so nothing may wait for Enter."""
        self.ended = False
        """The game is over, though the player may not have heard that yet."""
        self.last_typed = console.clock.time()

    def receive(self, event: ev.Event) -> None:
        self.ended = self.ended or isinstance(event, ev.Over)
        if isinstance(event, ev.Seated):
            seats = (sitter and replace(sitter, name=phrases.person(sitter.name)) for sitter in event.seats)
            event = replace(event, seats=tuple(seats))
        if self.paused and ev.is_about_company(event):
            self._console.say(*self._fold(event), *self._new_prompts())
        else:
            self._untold.append(event)
            self.paused = self.paused and len(self._untold) < MOST_HELD_BACK

    def tell(self) -> None:
        """Says all that has come, as far as the player's pace allows, and then what is due from them."""
        if self.paused:
            return
        lines = self._catch_up()
        while self._untold and not self.paused:
            event = self._untold.popleft()
            lines += self._fold(event)
            if (
                isinstance(event, ev.Trick)
                and self._preferences.settings.pace == "key"
                and not self.unattended
            ):
                self.paused = True
                if self.scene.hand and len(self.scene.hand.tricks) == 1:
                    lines.append("Enter goes on.")
        if not self.paused:
            self._assist()
            lines += self._new_prompts()
            if self.scene.scored not in (None, self._score_told) and not self.scene.asked("deal"):
                lines.append(self._after_the_hand())
            self._score_told = self.scene.scored
        self._console.say(*lines)
        self.stop_timer()
        self._timer = self._console.clock.call_later(PATIENCE, self._tell_waiting)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def go_on(self) -> None:
        self.paused = False
        self.tell()

    def send(self, command: cmd.Command) -> None:
        if isinstance(command, cmd.Say):
            self._own_chat.append(clean(command.text))
        self.scene = self.scene.answered(command)
        self._prompted.intersection_update(self.scene.asks)
        self._send(command)

    def play(self, card: Card) -> None:
        self._news.hear_all(self.scene, and_next=True)
        self.send(cmd.Play(card))

    def note_waiting(self) -> str:
        """Who the table is waiting for, unless that has been said."""
        told, self._waiting_told = self._waiting_told, answers.waiting(self.scene)
        return self._waiting_told if self._waiting_told != told else ""

    def due(self) -> list[str]:
        """All that the player could do now, or else what the table is waiting for."""
        if self.paused:
            return ["Enter goes on."]
        asked = [line for ask in self.scene.asks for line in self._prompt(ask)]
        if wording.winners(self.scene):
            return [self._after_the_hand()]
        return asked or [answers.waiting(self.scene) or "Nothing is due from you now."]

    def _catch_up(self) -> list[str]:
        """A hand that is told again comes all at once, and is summed up and not read out."""
        lines: list[str] = []
        while any(isinstance(event, ev.CaughtUp) for event in self._untold):
            arriving = self.scene.seated is None or self.scene.in_lobby
            while not isinstance(event := self._untold.popleft(), ev.CaughtUp):
                told = self._fold(event)
                lines += told if isinstance(event, ev.Said | ev.Notice | ev.Voided | ev.Cheated) else []
            self._fold(event)
            lines += self._news.caught_up(self.scene, arriving=arriving)
        return lines

    def _fold(self, event: ev.Event) -> list[str]:
        before = self.scene
        self.scene = before.after(event)
        if isinstance(event, ev.Played) and event.seat == before.you:
            # A refusal that crossed with the card may have asked for it again.
            self.scene = self.scene.answered(cmd.Play(event.card))
        self._prompted.intersection_update(self.scene.asks)
        if isinstance(event, ev.Dealt):
            self.chosen = []
        if isinstance(event, ev.Dealt | ev.Played):
            self._waiting_told = ""
        if isinstance(event, ev.Scored) and (review := self.scene.review):
            self.reviews = [replace(review, names=tuple(answers.names(self.scene)))]
        if isinstance(event, ev.Passes) and self.reviews and self.reviews[0].game.number == event.hand:
            self.reviews[0] = self.reviews[0].with_passes(event.gave)
        if isinstance(event, ev.Refused):
            self._own_chat.clear()
        if isinstance(event, ev.Said) and event.text in self._own_chat:
            self._own_chat.remove(event.text)
            return ["Sent."]
        return self._news.of(event, before, self.scene)

    def _assist(self) -> None:
        view = self.scene.view
        card = automatic(view, self._preferences.settings) if view and self.scene.asked("play") else None
        if card is not None:
            self.send(cmd.Play(card))

    def _new_prompts(self) -> list[str]:
        new = [ask for ask in self.scene.asks if ask not in self._prompted]
        self._prompted.update(new)
        waited = self._console.clock.time() - self.last_typed >= LONG_WAIT
        if waited and self._preferences.settings.bell and not all(ask.is_request for ask in new):
            self._console.ring()
        if any(ask.what == "play" for ask in new):
            self._news.hear_all(self.scene)
        return [line for ask in new for line in self._prompt(ask)]

    def _prompt(self, ask: ev.Ask) -> list[str]:
        return prompts.prompt(self.scene, ask, self._preferences.settings)

    def _after_the_hand(self) -> str:
        scene = self.scene
        if wording.winners(scene):
            return "Type rematch, review, sheet or quit."
        if scene.you is None or (scene.seated and scene.seated.dealer == scene.you):
            return ""
        return "Enter says that you are ready. Or type review."

    def _tell_waiting(self) -> None:
        if self.paused or not all(ask.is_request for ask in self.scene.asks):
            return
        self._console.say(self._news.unheard(self.scene), self.note_waiting())
