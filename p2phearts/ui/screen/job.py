"""The full screen as a shell's job. Each spell in front is one run of the application.

So the terminal is given back exactly as on the way out, and taken afresh as on the way in. prompt_toolkit's
own `suspend_to_background` leaves flow control off, and after `bg` it would draw over the shell.
"""

from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING

from prompt_toolkit.application import Application

from p2phearts.system import jobs

if TYPE_CHECKING:
    from p2phearts.client.snapshot import Snapshot


class Job:
    def __init__(self, app: Application[None], terminal: int | None, say: Callable[[str], None]) -> None:
        self.table: Callable[[], Snapshot] | None = None
        """The one that the player sits at, whatever is on screen."""
        self._app = app
        self._terminal = terminal
        self._say = say
        self._stopping = False

    @property
    def can_pause(self) -> bool:
        return self._terminal is not None and jobs.is_job(self._terminal)

    async def run(self) -> None:
        """In the background the table goes on, and nothing is drawn."""
        terminal = self._terminal
        with nullcontext() if terminal is None else jobs.signalled(terminal, self.pause, self._end_the_spell):
            self._stopping = terminal is not None and jobs.in_background(terminal)
            while True:
                if self._stopping:
                    self._stop()
                if terminal is not None:
                    await jobs.foreground(terminal)
                await self._app.run_async(handle_sigint=False, set_exception_handler=False)

    def pause(self) -> None:
        if self._app.is_running:
            self._stopping = True
            self._end_the_spell()
        else:
            self._stop()

    def _end_the_spell(self) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit()

    def _stop(self) -> None:
        from p2phearts.client.farewell import paused

        self._stopping = False
        self._say(paused(self.table() if self.table else None))
        jobs.stop()
