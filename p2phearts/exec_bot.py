"""`exec:` bots: another program that reads one seat's events and answers with commands."""

import asyncio
import os
import shlex
import signal
import sys
from asyncio.subprocess import PIPE, Process, SubprocessStreamProtocol
from contextlib import suppress
from typing import Self

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask, Event
from p2phearts.api.lines import LONGEST_LINE, to_line
from p2phearts.api.listings import Failure
from p2phearts.engine import View

PREFIX = "exec:"
SILENCE_SECONDS = 30
_PARTING_SECONDS = 1


class ExecBot:
    _process: Process
    _transport: asyncio.SubprocessTransport

    def __init__(self, name: str, *, own_group: bool = True) -> None:
        """In a process group of its own, whatever it starts is stopped with it."""
        self._name = name
        self._own_group = own_group

    async def __aenter__(self) -> Self:
        loop = asyncio.get_running_loop()
        try:
            program, *arguments = _words(self._name.removeprefix(PREFIX))
            # Only the transport can close pipes that the bot has filled, or has handed to a child.
            self._transport, streams = await loop.subprocess_exec(
                lambda: SubprocessStreamProtocol(LONGEST_LINE, loop),
                program,
                *arguments,
                stdin=PIPE,
                stdout=PIPE,
                stderr=None,
                start_new_session=self._own_group,
            )
        except (OSError, ValueError) as error:
            raise self._failure(f"cannot be started: {getattr(error, 'strerror', error)}.") from error
        self._process = Process(self._transport, streams, loop)
        return self

    async def __aexit__(self, *_: object) -> None:
        stdin = self._process.stdin
        assert stdin is not None
        stdin.close()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), _PARTING_SECONDS)
        finally:
            self._kill()
            if stdin.transport.get_write_buffer_size():
                stdin.transport.abort()
            if output := self._transport.get_pipe_transport(1):
                output.close()
            await self._process.wait()
            self._transport.close()

    def _kill(self) -> None:
        # macOS refuses to signal a group in which all have exited.
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform != "win32" and self._own_group:
                os.killpg(self._process.pid, signal.SIGKILL)
            else:
                self._process.kill()

    def tell(self, event: Event) -> None:
        stdin = self._process.stdin
        if stdin and not stdin.is_closing() and (line := to_line(event)):
            stdin.write(f"{line}\n".encode())

    async def answer(self, ask: Ask, view: View) -> cmd.Command:
        assert self._process.stdout is not None
        self.tell(ask)
        try:
            raw = await asyncio.wait_for(self._process.stdout.readline(), SILENCE_SECONDS)
        except TimeoutError:
            raise self._failure(f"gave no answer in {SILENCE_SECONDS} s.") from None
        except ValueError:
            raise self._failure(f"wrote a line longer than {LONGEST_LINE // 1024} KiB.") from None
        if not raw:
            raise self._failure("exited while an answer was due.")
        line = raw.decode(errors="replace").strip()
        command = cmd.parse(line)
        if why := _refusal(command, ask, view):
            raise self._failure(f"answered {line[:40]!r}. {why}")
        return command

    def _failure(self, what: str) -> Failure:
        return Failure(f"The bot {self._name!r} {what}")


def _words(command: str) -> list[str]:
    # On Windows a backslash separates folders, and escapes nothing.
    return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)


def _refusal(command: cmd.Command, ask: Ask, view: View) -> str | None:
    if isinstance(command, cmd.Unreadable):
        return command.why
    if not cmd.answers(command, ask):
        return f"It was asked for a {ask.what}."
    if isinstance(command, cmd.Pass):
        return view.pass_refusal(command.cards)
    if isinstance(command, cmd.Play) and view.hand:
        return view.hand.refusal(view.cards, command.card)
    return None
