"""A client in a window: its questions numbered, and each tap turned into an action."""

import secrets
from collections.abc import Sequence

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask
from p2phearts.api.openings import Rematch, Way
from p2phearts.client.actions import Action, Ending, Local, Passphrase, Refusal
from p2phearts.client.client import Client
from p2phearts.client.manner import Manner
from p2phearts.client.news import News
from p2phearts.client.services import Services
from p2phearts.client.snapshot import Snapshot
from p2phearts.engine import Card

from .views import company, table
from .views.buttons import name_of
from .window import STALE, Json, Tap, Window

_ANSWERS = (cmd.Pass, cmd.Play, cmd.Moon, cmd.Deal)


async def visit(window: Window, services: Services, way: Way, manner: Manner) -> tuple[Ending, Snapshot]:
    """Plays a game and its rematches, and returns how the last one ended. Raises Failure."""
    while True:
        client = Client(services, way, window.clock, manner)
        window.put(Visit(window, client, services, way, manner))
        if (ending := await client.run()) is not Local.REMATCH:
            return ending, client.snapshot()
        way = Rematch()


class Visit:
    def __init__(self, window: Window, client: Client, services: Services, way: Way, manner: Manner) -> None:
        self._window = window
        self._client = client
        self._preferences = services.preferences
        self._way = way
        self._manner = manner
        # A tap that was meant for the last table, or for this program's last run, must not fit by chance.
        self._question = secrets.randbelow(2**40)
        client.subscribe(self._follow)

    def view(self) -> Json:
        now = self._client.snapshot()
        return {
            "stage": now.stage,
            "question": self._question,
            "table": table.view(now, self._preferences.settings),
            **company.view(now, self._manner),
        }

    async def take(self, tap: Tap) -> Json | None:
        if self._window.kind == "screen":
            raise Refusal("A shared screen only watches.")
        action = self._action(tap)
        if isinstance(action, _ANSWERS) and tap.question != self._question:
            raise Refusal("That tap came too late, so it did nothing.")
        self._client.act(action)
        self._question += isinstance(action, _ANSWERS)
        return None

    def wake(self) -> None:
        if not self._client.snapshot().held:
            self._client.act(Local.SKIP)

    def _action(self, tap: Tap) -> Action:
        match tap.do:
            case "pass":
                return cmd.Pass(_cards(tap, 3))
            case "play":
                return cmd.Play(*_cards(tap, 1))
            case "say":
                return cmd.Say(tap.text)
            case "passphrase":
                return Passphrase(tap.text)
        for offer in self._client.snapshot().offers:
            if name_of(offer) == tap.do:
                return offer.action
        raise Refusal(STALE)

    def _follow(self, news: Sequence[News]) -> None:
        for item in news:
            if isinstance(item.what, Ask) and not item.what.is_request:
                self._question += 1
        self._window.redraw()


def _cards(tap: Tap, count: int) -> tuple[Card, ...]:
    if len(tap.cards) != count:
        raise Refusal("Choose one card." if count == 1 else "Choose three cards.")
    try:
        return tuple(map(Card.parse, tap.cards))
    except ValueError as error:
        raise Refusal(str(error)) from None
