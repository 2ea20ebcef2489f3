"""Saying lines and waiting for typed ones. Everything that plain mode writes goes through here."""

import asyncio
from contextlib import ExitStack
from typing import IO

from p2phearts.api.lines import every_line
from p2phearts.client.clock import Clock
from p2phearts.system.display import encoding_of
from p2phearts.ui.cells import visible
from p2phearts.ui.reading import reading
from p2phearts.ui.stand_ins import STAND_INS

from .echo import hidden

LONGEST_LINE = 4096
"""In bytes: the longest chat line fits, in any script."""


class Stop(Exception):
    """The player wants the program to end. Any seat is kept."""


class EndOfInput(Stop):
    pass


class Console:
    def __init__(self, source: IO[bytes], sink: IO[str], clock: Clock) -> None:
        self.clock = clock
        self._source = source
        self._sink = sink
        self._last: tuple[str, ...] = ()
        self._hidden: ExitStack | None = None
        self.ended = False
        self._typed: asyncio.Queue[str | ValueError | None] = asyncio.Queue(1)
        reading(every_line(source, LONGEST_LINE), self._typed.put, lambda: self._typed.put(None)).start()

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
        while (typed := await self.line()).casefold() == "repeat":
            self.repeat()
        if typed.casefold() in ("quit", "exit"):
            raise Stop
        return typed

    async def ask(self, *question: str) -> str:
        """The answer in lower case. `help` gets the question again."""
        while True:
            self.say(*question)
            if (answer := " ".join((await self.answer()).casefold().split())) not in ("help", "?"):
                return answer

    def hide(self) -> bool:
        """Turns the terminal's echo off. False if it was off already."""
        if self._hidden:
            return False
        self._hidden = ExitStack()
        self._hidden.enter_context(hidden(self._source))
        return True

    def stop_hiding(self) -> None:
        if self._hidden:
            self._hidden.close()
            self._hidden = None

    def _write(self, text: str) -> None:
        # Only the encoding counts: a screen reader has no use for the font, nor for widths.
        self._sink.write(text.encode(encoding := encoding_of(self._sink), STAND_INS).decode(encoding))
        self._sink.flush()
