"""`exec:` bots: another program that reads one seat's events and answers with commands."""

import asyncio
from typing import Self

from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask, Event
from p2phearts.api.lines import LONGEST_LINE, to_line
from p2phearts.api.listings import Failure
from p2phearts.engine import View
from p2phearts.system.children import Child, words

PREFIX = "exec:"
SILENCE_SECONDS = 30
_PARTING_SECONDS = 1


class ExecBot:
    _program: Child

    def __init__(self, name: str, *, own_group: bool = True) -> None:
        """In a process group of its own, whatever it starts is stopped with it."""
        self._name = name
        self._own_group = own_group

    async def __aenter__(self) -> Self:
        try:
            self._program = Child(words(self._name.removeprefix(PREFIX)), own_group=self._own_group)
        except (OSError, ValueError) as error:
            raise self._failure(f"cannot be started: {getattr(error, 'strerror', error)}.") from error
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._program.stop(_PARTING_SECONDS)

    def tell(self, event: Event) -> None:
        if line := to_line(event):
            self._program.send(line.encode())

    async def answer(self, ask: Ask, view: View) -> cmd.Command:
        self.tell(ask)
        try:
            raw = await asyncio.wait_for(self._program.line(LONGEST_LINE + 1), SILENCE_SECONDS)
        except TimeoutError:
            raise self._failure(f"gave no answer in {SILENCE_SECONDS} s.") from None
        if len(raw.removesuffix(b"\n")) > LONGEST_LINE:
            raise self._failure(f"wrote a line longer than {LONGEST_LINE // 1024} KiB.")
        if not raw:
            raise self._failure("exited while an answer was due.")
        line = raw.decode("utf-8-sig", "replace").strip()
        command = cmd.parse(line)
        if why := _refusal(command, ask, view):
            raise self._failure(f"answered {line[:40]!r}. {why}")
        return command

    def _failure(self, what: str) -> Failure:
        return Failure(f"The bot {self._name!r} {what}")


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
