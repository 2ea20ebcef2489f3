"""Saying what the client has to tell, and keeping what is half typed."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from p2phearts.api import events as ev
from p2phearts.api.scene import Scene
from p2phearts.client import outcome
from p2phearts.client.client import Client
from p2phearts.client.clock import Timer
from p2phearts.client.news import News, Sign
from p2phearts.client.services import Preferences
from p2phearts.engine import Card
from p2phearts.ui.sounds import Sounder

from .. import phrases
from ..console import Console
from . import answers, prompts, teaching
from .commentary import Commentary

PATIENCE = 3.0
"""Seconds of quiet after which the player hears who the table is waiting for."""
GO_ON = "Enter goes on."
_MOST_UNSAID = 30


class State:
    def __init__(self, console: Console, preferences: Preferences, client: Client) -> None:
        self._console = console
        self._preferences = preferences
        self._snapshot = client.snapshot
        self._timer: Timer | None = None
        self._waiting_told = ""
        self._unsaid: deque[str] | None = None
        self.commentary = Commentary(preferences)
        self.act = client.act
        self.now = client.snapshot()
        self.chosen: list[Card] = []
        """Towards the pass."""
        self._sounder = Sounder(console.clock, preferences, console.ring)
        client.subscribe(self._tell)
        client.listen(self._sounder.sound)

    @property
    def scene(self) -> Scene:
        return self.now.scene

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    @contextmanager
    def hushed(self) -> Iterator[None]:
        """While the player is at another table. The latest news from this one is said afterwards."""
        unsaid = self._unsaid = deque(maxlen=_MOST_UNSAID)
        try:
            yield
        finally:
            self._unsaid = None
            self._console.say(*["Meanwhile, at your table:"] * bool(unsaid), *unsaid)

    def due(self) -> list[str]:
        """All that the player could do now, or else what the table is waiting for."""
        if self.now.held:
            return [GO_ON]
        if going_on := teaching.going_on(self.now):
            return [going_on]
        if self.scene.winners:
            return [prompts.after_the_hand(self.now)]
        return self._prompts(self.scene.asks) or [
            answers.waiting(self.scene) or "Nothing is due from you now."
        ]

    def _tell(self, news: Sequence[News]) -> None:
        """The news, and then what is due from the player."""
        before, self.now = self.now, self._snapshot()
        happened, scene = [item.what for item in news], self.scene
        lines = self.commentary.on(news, before.scene)
        if any(isinstance(what, ev.Dealt) for what in happened):
            self.chosen = []
        if (scene.game, scene.hand) != (before.scene.game, before.scene.hand):
            self._waiting_told = ""
            if self.now.held and scene.hand and len(scene.hand.tricks) == 1:
                lines.append(GO_ON)
        if Sign.BELL in happened:
            self._sounder.bell()
        asked = [ask for ask in scene.asks if ask in happened]
        if any(ask.what == "play" for ask in asked):
            self.commentary.hear_all(scene)
        if scene.par is not None and before.scene.par is None:
            lines.append(outcome.against_par(scene, phrases.number, brief=len(self.now.pars) > 1))
        if (scene.shown is None) != (before.scene.shown is None) and scene.game == before.scene.game:
            lines += answers.open_hands(scene) if scene.shown else ["The others' cards are face down."]
        if self._unsaid is not None:
            self._unsaid.extend(filter(None, lines))
            return
        lines += self._prompts(asked)
        if self.now.offer("claim") and not before.offer("claim"):
            lines.append("The rest of the tricks are sure to be yours. Type claim to take them.")
        if any(isinstance(what, ev.Lesson) for what in happened):
            lines.append(teaching.going_on(self.now))
        if scene.scored not in (None, before.scene.scored) and not scene.asked("deal"):
            lines.append(prompts.after_the_hand(self.now))
        self._console.say(*lines)
        self.stop_timer()
        self._timer = self._console.clock.call_later(PATIENCE, self._tell_waiting)

    def _prompts(self, asks: Sequence[ev.Ask]) -> list[str]:
        return [line for ask in asks for line in prompts.prompt(self.now, ask, self._preferences.settings)]

    def _tell_waiting(self) -> None:
        if self._unsaid is not None or self.now.held or not all(ask.is_request for ask in self.scene.asks):
            return
        told, self._waiting_told = self._waiting_told, answers.waiting(self.scene)
        self._console.say(
            self.commentary.unheard(self.scene), self._waiting_told * (self._waiting_told != told)
        )
