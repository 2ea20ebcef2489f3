"""The Session of a practice game: it gives the table commands and the bots' choices, and saves."""

import asyncio
import threading
from collections import deque
from collections.abc import AsyncGenerator, Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.listings import Failure
from p2phearts.api.openings import PlayOn, Practice, ResumePractice
from p2phearts.storage import practice as files
from p2phearts.storage.errors import StorageError
from p2phearts.tasks import Think, race, stop
from p2phearts.text import BOT_NAMES, LONGEST_CODE
from p2phearts.threads import switch_threads_often

from . import codes, keeping
from .game import PracticeGame, new_game, played_on
from .table import PracticeTable
from .thinking import Thinker

PracticeWay: TypeAlias = Practice | PlayOn | ResumePractice
_URGENT = cmd.Undo | cmd.Again | cmd.Leave
"""These wait for neither the bots nor the disk. Any other command is taken when the player is next asked."""


class PracticeSession:
    bot = None

    def __init__(
        self, way: PracticeWay, name: str, folder: Path | None, think: Think = asyncio.to_thread
    ) -> None:
        """Without a folder, nothing is saved."""
        self._way, self._name, self._folder = way, name, folder
        self._think = think
        self._table: PracticeTable | None = None
        self._inbox: deque[cmd.Command | None] = deque()
        self._arrived = asyncio.Event()
        self._file: Path | None = None
        self._saved: PracticeGame | None = None
        self._unsaved = False
        self._saving = threading.Lock()
        self._hand: tuple[int, Thinker, asyncio.Task[int]] | None = None

    def send(self, command: cmd.Command) -> None:
        self._inbox.append(command)
        self._arrived.set()

    def stop(self) -> None:
        self._inbox.append(None)
        self._arrived.set()

    def is_open(self, ask: ev.Ask) -> bool:
        answered = any(command and cmd.answers(command, ask) for command in self._inbox)
        return self._table is not None and self._table.ask == ask and not answered

    async def events(self) -> AsyncGenerator[ev.Event, None]:
        table = self._table = await asyncio.to_thread(self._set_table)
        table.open(at_once=isinstance(self._way, Practice) and self._way.at_once)
        switch_threads_often()
        try:
            going_on = True
            while going_on or table.told:
                told, table.told = table.told, []
                for event in told:
                    yield event
                going_on = going_on and not table.closed and await self._step(table)
        finally:
            self._save(table)
            if self._hand:
                await stop(self._hand[2])

    def _set_table(self) -> PracticeTable:
        way, folder = self._way, self._folder
        if isinstance(way, ResumePractice):
            if folder is None:
                raise Failure("No practice games are kept here.")
            found = keeping.find(folder, self._name, way.code)
            self._file, self._saved = found.path, found.game
            return PracticeTable(found.game, in_lobby=False, told=[*map(ev.Notice, found.faults)])
        if folder and (isinstance(way, Practice) or way.kept):
            self._file = keeping.new_file(folder)
        if isinstance(way, PlayOn):
            game = played_on(way, codes.new_code())
            names = tuple(self._name if seat == way.seat else name for seat, name in enumerate(game.names))
            return PracticeTable(replace(game, names=names), in_lobby=False)
        code = codes.daily_code() if way.daily else codes.new_code() if way.code is None else way.code
        if len(code) > LONGEST_CODE or len(code := codes.tidied(code)) > LONGEST_CODE:
            raise Failure(f"A deal's code can have {LONGEST_CODE:,} characters.")
        return PracticeTable(new_game(code, way.rules, (way.bots,) * 4, (self._name, *BOT_NAMES[1:])), True)

    async def _step(self, table: PracticeTable) -> bool:
        """Waits for one thing, and gives it to the table. False once the player has stopped."""
        if not table.in_lobby:
            await self._think_ahead(table.game)
        if table.ask is None or (table.game is not self._saved and self._file and not table.in_lobby):
            work = self._play_on(table) if table.ask is None else asyncio.to_thread(self._save, table)
            await race(self._await_command(lambda first: isinstance(first, _URGENT)), work)
            if table.told:
                return True
        await self._await_command(lambda _: True)
        if command := self._inbox.popleft():
            table.take(command)
        return command is not None

    async def _await_command(self, is_wanted: Callable[[cmd.Command | None], bool]) -> None:
        while not (self._inbox and is_wanted(self._inbox[0])):
            self._arrived.clear()
            await self._arrived.wait()

    async def _think_ahead(self, game: PracticeGame) -> None:
        """Par is worked out while the player thinks."""
        if self._hand and self._hand[0] == game.game.number:
            return
        if self._hand:
            await stop(self._hand[2])
        thinker = Thinker(game.levels, self._think)
        self._hand = game.game.number, thinker, asyncio.create_task(thinker.par(game.attempt))

    async def _play_on(self, table: PracticeTable) -> None:
        assert self._hand is not None
        _, thinker, par = self._hand
        if table.game.attempt.now.due:
            table.move(await thinker.choice(table.game.attempt))
        else:
            table.finish_hand(await asyncio.shield(par))

    def _save(self, table: PracticeTable) -> None:
        """One that an undo did not wait for may still be under way. Each writes the game as it is by then."""
        with self._saving:
            self._write(table)

    def _write(self, table: PracticeTable) -> None:
        if self._file is None or table.in_lobby:
            return
        if table.closed:
            files.forget(self._file)
        elif table.game is not self._saved or self._unsaved:
            self._saved = table.game
            try:
                keeping.keep(self._file, self._saved)
                self._unsaved = False
            except StorageError as error:
                if not self._unsaved:
                    table.told.append(
                        ev.Notice(f"{error} You can play on, but this game is not being saved.")
                    )
                self._unsaved = True
