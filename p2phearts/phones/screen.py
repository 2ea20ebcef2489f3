"""The shared screens: one window for them all, over a client that is told nothing private."""

import asyncio
from collections.abc import AsyncGenerator

from p2phearts.api import events as ev
from p2phearts.api.listings import AskPassphrase, SearchNews
from p2phearts.api.openings import Join, RealGame
from p2phearts.api.scene import Scene
from p2phearts.client.services import Services
from p2phearts.coach import Coach
from p2phearts.library import Library
from p2phearts.school import School
from p2phearts.storage.home import Home
from p2phearts.tasks import Tasks
from p2phearts.ui.page.visit import SHARED_SCREEN, visit
from p2phearts.ui.page.window import Window

from .guest import PagePreferences
from .onlooker import Onlooker


class SharedScreen:
    def __init__(self, home: Home, tasks: Tasks) -> None:
        self.window = Window("screen", asyncio.get_running_loop())
        self._services = Services(
            self, Library(home), PagePreferences("", {}, lambda: None), Coach(), School(None, str)
        )
        self._tasks = tasks
        self._onlooker = Onlooker(Scene())
        self._table: str | None = None
        self._showing: asyncio.Task[None] | None = None

    def show(self, scene: Scene) -> None:
        if self._showing:
            self._showing.cancel()
        self._table = scene.table.id if scene.table else None
        self._onlooker = Onlooker(scene)
        self._showing = self._tasks.start(self._visit())

    def hear(self, event: ev.Event, scene: Scene) -> None:
        """`scene` has the event in it."""
        if isinstance(event, ev.Table) and event.id != self._table:
            self.show(scene)
        elif scene.table:
            self._onlooker.hear(event)

    def session(self, way: RealGame, ask_passphrase: AskPassphrase) -> Onlooker:
        return self._onlooker

    async def nearby(self) -> AsyncGenerator[SearchNews, None]:
        yield ()

    async def _visit(self) -> None:
        await visit(self.window, self._services, Join(None), SHARED_SCREEN)
