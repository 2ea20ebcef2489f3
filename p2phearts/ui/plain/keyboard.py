"""Typed lines, from a terminal that edits them itself and that a shell may take back at any time."""

import asyncio
import errno
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from p2phearts.api.lines import every_line
from p2phearts.system import jobs, keyboard, streams
from p2phearts.ui.cells import boundary_before
from p2phearts.ui.sequences import Decoder, Paste

LONGEST_LINE = 4096
"""In bytes: the longest chat line fits, in any script."""
_NO_EDITING = (
    "Nothing was done: that line had an arrow or another key that does not work here. "
    "Type it again, and correct it with Backspace."
)


class Keyboard:
    def __init__(self, source: IO[bytes]) -> None:
        self.echoes = True
        self._source = source
        self._terminal = source.fileno() if streams.is_terminal(source) else None
        self._modes = ExitStack()
        self._waiting: asyncio.TimerHandle | None = None

    def lines(self) -> Iterator[str | ValueError]:
        """For a thread. One that cannot be used comes as the reason why."""
        if self._terminal is None:
            return every_line(self._source, LONGEST_LINE)
        return (
            line if isinstance(line, ValueError) else as_meant(line) for line in self._read(self._terminal)
        )

    @contextmanager
    def attached(self, on_pause: Callable[[], None]) -> Iterator[None]:
        def pause() -> None:
            self._let_go()
            on_pause()
            jobs.stop()
            self._take()

        with ExitStack() as stack:
            if self._terminal is not None:
                stack.enter_context(jobs.signalled(self._terminal, pause, self._take))
            stack.callback(self._let_go)
            self._take()
            yield

    def echo(self, *, on: bool) -> None:
        if on != self.echoes:
            self.echoes = on
            self._take()

    def _take(self) -> None:
        self._let_go()
        if self._terminal is None:
            return
        if jobs.in_background(self._terminal):
            self._waiting = asyncio.get_running_loop().call_later(jobs.POLL_SECONDS, self._take)
        else:
            self._modes.enter_context(keyboard.for_lines(self._terminal, echo=self.echoes))

    def _let_go(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        self._modes.close()

    def _read(self, terminal: int) -> Iterator[str | ValueError]:
        while True:
            try:
                if not jobs.in_background(terminal):
                    return (yield from every_line(self._source, LONGEST_LINE))
            except OSError as error:
                # That is how a read ends that was under way when the job went to the background.
                if error.errno != errno.EIO or not jobs.is_job(terminal):
                    raise
            time.sleep(jobs.POLL_SECONDS)


def as_meant(line: str) -> str | ValueError:
    """A terminal leaves in the line each key that it has no use for.

    An arrow cannot be followed afterwards, nor left out: what stands in the line is then not what was meant.
    """
    decoder, text = Decoder(), ""
    for stroke in decoder.feed(line, 0) + decoder.idle(0):
        match stroke:
            case Paste(pasted):
                text += pasted
            case "backspace":
                # The key sends one of two codes, and the terminal may be set up for the other.
                text = text[: boundary_before(text, len(text))]
            case "tab":
                text += " "
            case "ctrl-s" | "ctrl-q" | "ctrl-l":
                pass
            case str() if len(stroke) == 1:
                text += stroke
            case _:
                return ValueError(_NO_EDITING)
    # With nothing left it would pass for a bare Enter, which deals.
    return text.strip() if text.strip() or not line else ValueError(_NO_EDITING)
