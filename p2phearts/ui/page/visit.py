"""A client in a window: its questions numbered, and each tap turned into an action."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask
from p2phearts.api.openings import Host, Join, Rematch, Resume, Way
from p2phearts.client.actions import Action, Ending, Local, Refusal
from p2phearts.client.client import Client
from p2phearts.client.manner import Manner
from p2phearts.client.nearby import NETWORK_ACCESS
from p2phearts.client.news import News
from p2phearts.client.review import Bookmark
from p2phearts.client.services import Services
from p2phearts.client.snapshot import Snapshot
from p2phearts.tasks import beside

from . import taps
from .desk import Desk
from .detours import Detours
from .journal import Journal
from .views import company, invitation, lobby, reference, shared_screen, sheet, table
from .window import Json, Tap, Window

SHARED_SCREEN = Manner(hands_off=True)
_ANSWERS = (cmd.Pass, cmd.Play, cmd.Moon, cmd.Deal)
_NUMBERED = (*_ANSWERS, cmd.Swap)
"""A second swap would undo the first, so it names the question too."""


async def visit(
    window: Window,
    services: Services,
    way: Way,
    manner: Manner,
    within: Detours | None = None,
    *,
    invites: bool = False,
) -> tuple[Ending, Snapshot]:
    """Plays a game and its rematches, and returns how the last one ended. Raises Failure.

    `within` is given if this is a step aside. With `invites`, phones are served as soon as the table is open.
    """
    manner, journal = replace(manner, carried=window.kind == "phone"), Journal()
    while True:
        client = Client(services, way, window.clock, manner)
        window.put(show := Visit(window, client, services, way, manner, journal, within))
        if invites and not isinstance(way, Rematch):
            _invite_once_open(client)
        if within and within.behind:
            client.mind(within.behind)
        ending = await (client.run() if within else beside(client.run(), show.detours.run()))
        if ending is not Local.REMATCH:
            return ending, client.snapshot()
        way = client.sequel
        journal.moved_on()


def detours(window: Window, services: Services, back_to: str, behind: Client | None = None) -> Detours:
    return Detours(window, partial(visit, window, services), back_to, behind)


def _invite_once_open(client: Client) -> None:
    asked = False

    def follow(_: Sequence[News]) -> None:
        nonlocal asked
        if not asked and (offer := client.snapshot().offer("phones")):
            asked = True
            client.act(offer.action)

    client.subscribe(follow)


class Visit:
    def __init__(
        self,
        window: Window,
        client: Client,
        services: Services,
        way: Way,
        manner: Manner,
        journal: Journal | None = None,
        within: Detours | None = None,
    ) -> None:
        self.detours = within or detours(window, services, "the game", client)
        self._behind = within.behind if within else None
        self._window = window
        self._client = client
        self._preferences = services.preferences
        self._way = way
        self._manner = manner
        self._journal = journal or Journal()
        self._desk = Desk(
            window, services, client.critic, lambda: client.act(Local.RESETTLE), self.detours.take
        )
        self._is_own = window.kind == "own"
        opens_sockets = self._is_own and isinstance(way, Host | Join | Resume)
        self._network = NETWORK_ACCESS * (opens_sockets and not self._preferences.settings.network_explained)
        if self._network:
            self._preferences.change(network_explained=True)
        # A tap that was meant for the last table, or for this program's last run, must not fit by chance.
        self._question = secrets.randbelow(2**40)
        self._asides = table.Asides(manner)
        client.subscribe(self._follow)
        client.listen(self._asides.sound)

    def view(self) -> Json:
        now = self._client.snapshot()
        return {
            "stage": now.stage,
            "question": self._question,
            **({"offers": []} if self._window.kind == "screen" else self._panels(now)),
            "table": table.view(now, self._preferences.settings, self._asides),
            "screen": shared_screen.view(now, self._asides) if self._window.kind == "screen" else None,
        }

    async def take(self, tap: Tap) -> Json | None:
        if self._window.kind == "screen":
            raise Refusal("A shared screen only watches.")
        now = self._client.snapshot()
        rules = (now.scene.table or self._preferences.settings).rules
        match tap.do:
            case _ if tap.do in Desk.TAPS:
                return await self._desk.take(tap, rules, _bookmark(now), now.scene.table)
            case "house":
                return reference.house_rules(taps.rules(tap, rules))
            case "scores":
                return sheet.view(now, is_own=self._is_own)
            case "invitation" if self._is_own:
                return invitation.view(now, self._manner, in_full=True)
            case "log":
                self._window.redraw()
                return {"log": self._journal.read()}
            case "dismiss":
                self._journal.moved_on()
                self._window.redraw()
            case _:
                self._act(taps.action(tap, now), tap.question)
        return None

    def wake(self) -> None:
        if not self._client.snapshot().held:
            self._client.act(Local.SKIP)

    def _panels(self, now: Snapshot) -> Json:
        behind = self._behind.snapshot() if self._behind else None
        view = company.view(now, self._manner, self._journal, behind)
        if now.stage == "door":
            view |= {"door": lobby.door(now, self._way, self._manner), "network": self._network}
        elif now.stage == "lobby" and now.scene.table:
            view |= {"lobby": lobby.view(now, now.scene.table, self._manner), "network": self._network}
        elif now.stage == "sheet":
            view["sheet"] = sheet.view(now, is_own=self._is_own)
        if self._is_own:
            view["invitation"] = invitation.view(now, self._manner, in_full=now.stage == "lobby")
        return view

    def _act(self, action: Action, question: int | None) -> None:
        if isinstance(action, _NUMBERED) and question != self._question:
            raise Refusal("That tap came too late, so it did nothing.")
        scene = self._client.snapshot().scene
        self._client.act(action)
        self._asides.answered(scene, action)
        self._question += isinstance(action, _NUMBERED)
        if isinstance(action, _ANSWERS):
            self._journal.moved_on()

    def _follow(self, news: Sequence[News]) -> None:
        for item in news:
            self._journal.note(item)
            self._asides.note(item)
            if isinstance(item.what, Ask) and not item.what.is_request:
                self._question += 1
        self._window.redraw()


def _bookmark(now: Snapshot) -> Bookmark | None:
    if now.review is None:
        return None
    return Bookmark([now.review], None if now.reviewed_seat is None else now.review.names[now.reviewed_seat])
