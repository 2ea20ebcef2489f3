"""`exec:` bots: another program that reads one seat's events and answers with commands."""

import asyncio
import os
import shlex
from contextlib import suppress
from typing import Self

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask, Event
from p2phearts.api.lines import LONGEST_LINE, to_line
from p2phearts.api.listings import Failure
from p2phearts.engine import View

PREFIX = "exec:"
SILENCE_SECONDS = 30


class ExecBot:
    _process: asyncio.subprocess.Process

    def __init__(self, name: str) -> None:
        self._name = name

    async def __aenter__(self) -> Self:
        pipe = asyncio.subprocess.PIPE
        try:
            program, *arguments = _words(self._name.removeprefix(PREFIX))
            self._process = await asyncio.create_subprocess_exec(
                program, *arguments, stdin=pipe, stdout=pipe, limit=LONGEST_LINE
            )
        except (OSError, ValueError) as error:
            raise self._failure(f"cannot be started: {getattr(error, 'strerror', error)}.") from error
        return self

    async def __aexit__(self, *_: object) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        try:
            await asyncio.wait_for(self._process.wait(), 1)
        except TimeoutError:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self._process.wait()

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
