"""A shell's job control: Ctrl-Z, `bg` and `fg`. Windows has none, so there a program is always in front."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

POLL_SECONDS = 0.1
"""bash sends no signal when it brings a running job to the front."""


async def foreground(terminal: int) -> None:
    while in_background(terminal):  # noqa: ASYNC110 (there is no event to wait for)
        await asyncio.sleep(POLL_SECONDS)


if sys.platform == "win32":

    def in_background(terminal: int) -> bool:
        return False

    def is_job(terminal: int) -> bool:
        return False

    def stop() -> None:
        pass

    @contextmanager
    def signalled(
        terminal: int, stopping: Callable[[], None], continued: Callable[[], None]
    ) -> Iterator[None]:
        yield

else:

    def in_background(terminal: int) -> bool:
        """If so the terminal is the shell's, to read and to set the modes of."""
        return _in_front(terminal) not in (None, os.getpgrp())

    def is_job(terminal: int) -> bool:
        """Whether there is a shell to go back to. There is none in a window that was opened for the game."""
        heeded = signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN
        return heeded and _in_front(terminal) is not None and os.getsid(0) != os.getpgrp()

    def stop() -> None:
        """Stops the whole job, since the shell may be waiting on a launcher such as `uv run`.

        It returns when the job is continued, and that is not `signalled`.
        """
        stopping = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        continued = signal.signal(signal.SIGCONT, signal.SIG_DFL)
        try:
            os.killpg(os.getpgrp(), signal.SIGTSTP)
        finally:
            signal.signal(signal.SIGTSTP, stopping)
            signal.signal(signal.SIGCONT, continued)

    @contextmanager
    def signalled(
        terminal: int, stopping: Callable[[], None], continued: Callable[[], None]
    ) -> Iterator[None]:
        """`stopping` is to tidy up and then `stop`. `continued` follows a stop that came with no warning.

        Meanwhile using the terminal from the background does not stop the table. A read fails.
        """
        loop = asyncio.get_running_loop()
        handlers = {signal.SIGCONT: continued, **({signal.SIGTSTP: stopping} if is_job(terminal) else {})}
        for number, handler in handlers.items():
            loop.add_signal_handler(number, handler)
        before = {each: signal.signal(each, signal.SIG_IGN) for each in (signal.SIGTTIN, signal.SIGTTOU)}
        try:
            yield
        finally:
            for number, earlier in before.items():
                signal.signal(number, earlier)
            for number in handlers:
                loop.remove_signal_handler(number)

    def _in_front(terminal: int) -> int | None:
        try:
            return os.tcgetpgrp(terminal)
        except OSError:  # It is not this program's own terminal, or it has hung up.
            return None
