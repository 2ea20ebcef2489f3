"""Keeping the roster on the disk, without making the table wait for the disk."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from p2phearts.storage import rosters
from p2phearts.storage.errors import StorageError
from p2phearts.storage.rosters import Roster


class Clerk:
    """One write at a time, in a thread. Changes that come meanwhile are written together."""

    def __init__(self, complain: Callable[[str], object]) -> None:
        self._complain = complain
        self._wanted: tuple[Path, Roster] | None = None
        self._written: tuple[Path, Roster] | None = None
        self._writing: asyncio.Task[None] | None = None
        self._failed = False

    def keep(self, path: Path, roster: Roster) -> None:
        """At a new path, it replaces the file at the old one."""
        self._wanted = path, roster
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._catch_up())

    async def finish(self, *, forget: bool) -> None:
        if self._writing:
            await asyncio.shield(self._writing)
        if forget and self._written:
            rosters.forget(self._written[0])
        elif self._failed and self._written:
            # What was in the way may have gone since.
            with suppress(StorageError):
                rosters.keep(*self._written)

    async def _catch_up(self) -> None:
        while self._wanted and self._wanted != self._written:
            before, self._written = self._written, self._wanted
            self._failed = False
            try:
                await asyncio.to_thread(rosters.keep, *self._written)
            except StorageError as error:
                self._failed = True
                self._complain(f"{error} Resuming this game may not bring its phones back.")
            if before and before[0] != self._written[0]:
                await asyncio.to_thread(rosters.forget, before[0])
