"""Saying lines and waiting for typed ones. Everything that plain mode writes goes through here."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO

from p2phearts.client.clock import Clock
from p2phearts.client.farewell import paused
from p2phearts.client.snapshot import Snapshot
from p2phearts.system.display import encoding_of
from p2phearts.ui.cells import visible
from p2phearts.ui.layouts import narrow
from p2phearts.ui.reading import reading
from p2phearts.ui.stand_ins import STAND_INS

from .keyboard import Keyboard


class Stop(Exception):
    """The player wants the program to end. Any seat is kept."""


class EndOfInput(Stop):
    pass


class Console:
    def __init__(self, source: IO[bytes], sink: IO[str], clock: Clock) -> None:
        self.clock = clock
        self._keyboard = Keyboard(source)
        self._sink = sink
        self._last: tuple[str, ...] = ()
        self._table: Callable[[], Snapshot] | None = None
        self.ended = False
        self._typed: asyncio.Queue[str | ValueError | None] = asyncio.Queue(1)
        reading(self._keyboard.lines(), self._typed.put, lambda: self._typed.put(None)).start()

    def say(self, *lines: str) -> None:
        """Lines that belong together, as `repeat` will say them again. Empty ones are left out."""
        if said := tuple(filter(None, (" ".join(visible(line).split()) for line in lines))):
            self._last = said
            self._write("".join(f"{line}\n" for line in said))

    def repeat(self) -> None:
        self.say(*self._last)

    def ring(self) -> None:
        self._write("\a")

    async def line(self) -> str:
        """The next typed line, which may be empty. Raises EndOfInput."""
        while not self.ended:
            typed = await self._typed.get()
            if isinstance(typed, str):
                return typed
            if typed is None:
                self.ended = True
            else:
                self.say(str(typed))
        raise EndOfInput

    async def answer(self) -> str:
        """The next line that is neither `repeat` nor `quit`, which work at every question."""
        while narrow(typed := await self.line()).casefold() == "repeat":
            self.repeat()
        if narrow(typed).casefold() in ("quit", "exit"):
            raise Stop
        return typed

    async def command(self) -> str:
        """An answer that holds no name or other text of the player's own, in lower case."""
        return narrow(await self.answer()).casefold()

    async def ask(self, *question: str) -> str:
        """The answer in lower case. `help` gets the question again."""
        while True:
            self.say(*question)
            if (answer := " ".join((await self.command()).split())) not in ("help", "?"):
                return answer

    def hide(self) -> bool:
        """Turns the terminal's echo off. False if it was off already."""
        was_on = self._keyboard.echoes
        self._keyboard.echo(on=False)
        return was_on

    def stop_hiding(self) -> None:
        self._keyboard.echo(on=True)

    def attached(self) -> AbstractContextManager[None]:
        """However it ends or is paused, the terminal is left as it was found."""
        return self._keyboard.attached(self._tell_of_pause)

    @contextmanager
    def at(self, table: Callable[[], Snapshot]) -> Iterator[None]:
        """While the player sits at a table, which may be kept waiting."""
        self._table = table
        try:
            yield
        finally:
            self._table = None

    def _tell_of_pause(self) -> None:
        self._write(f"\n{paused(self._table() if self._table else None)}\n")

    def _write(self, text: str) -> None:
        # Only the encoding counts: a screen reader has no use for the font, nor for widths.
        self._sink.write(text.encode(encoding := encoding_of(self._sink), STAND_INS).decode(encoding))
        self._sink.flush()
