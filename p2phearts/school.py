"""The ways into practice and the lessons. Each loads only when it is taken."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from p2phearts.api.listings import Failure, ListedLesson, StoppedPractice
from p2phearts.api.openings import Learn, Study
from p2phearts.client.services import Session
from p2phearts.storage.home import Home
from p2phearts.system.files import is_missing
from p2phearts.tasks import Think

if TYPE_CHECKING:
    from p2phearts.lessons.progress import Progress


@dataclass(frozen=True)
class School:
    home: Home | None
    """None where nothing is kept, as for a phone."""
    name: Callable[[], str]
    autoplay: str | None = None
    think: Think = asyncio.to_thread

    def session(self, way: Study) -> Session:
        if isinstance(way, Learn):
            from p2phearts.lessons.session import Lessons

            return Lessons(way.lesson, self.name(), self._progress())
        from p2phearts.autoplay import Autoplay
        from p2phearts.bots import STEADY
        from p2phearts.practice.session import PracticeSession

        return Autoplay(
            PracticeSession(way, self.name(), self.home.practice if self.home else None, self.think),
            self.autoplay,
            STEADY,
        )

    def stopped(self, code: str | None = None) -> StoppedPractice | None:
        if self.home is None or is_missing(self.home.practice):
            return None
        from p2phearts.practice import keeping

        try:
            game = keeping.find(self.home.practice, self.name(), code).game
        except Failure:
            return None
        return StoppedPractice(game.code, game.game.number)

    def lessons(self) -> Sequence[ListedLesson]:
        from p2phearts.lessons.course import listing

        progress = self._progress()
        progress.read()  # Any trouble with it is told in the lesson.
        return listing(progress.done)

    def _progress(self) -> Progress:
        from p2phearts.lessons.progress import Progress

        return Progress(self.home.lessons_file) if self.home else self._unkept

    @cached_property
    def _unkept(self) -> Progress:
        from p2phearts.lessons.progress import Progress

        return Progress(None)
