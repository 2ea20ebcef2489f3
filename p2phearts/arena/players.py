"""A built-in bot and an `exec:` bot, made to look alike."""

from contextlib import AsyncExitStack
from typing import Protocol, cast

from p2phearts import bots
from p2phearts.api import commands as cmd
from p2phearts.api.events import Ask, Event, Seated, Table
from p2phearts.engine import DECK, PRESETS, BotLevel, Choice, Game, Rules, View
from p2phearts.exec_bot import PREFIX, ExecBot


class Player(Protocol):
    def tell(self, event: Event) -> None: ...
    async def choose(self, view: View, seed: bytes) -> Choice: ...


async def start(name: str, rules: Rules, stack: AsyncExitStack) -> Player:
    """A player for one seat at a time. Its program, if it has one, runs until the stack is closed."""
    if not name.startswith(PREFIX):
        return _BuiltIn(cast("BotLevel", name))
    # It stays in the worker's process group, all of which the arena stops.
    bot = await stack.enter_async_context(ExecBot(name, own_group=False))
    bot.tell(Table("0" * 32, "Arena", None, rules))
    return _Outside(bot)


class _BuiltIn:
    def __init__(self, level: BotLevel) -> None:
        self._level = level
        # A bot loads at its first question, and the time for that is not a move's.
        bots.choose(level, View(0, Game(PRESETS["standard"]), DECK[:13]), b"")

    def tell(self, event: Event) -> None:
        """Its view holds all that the events say."""

    async def choose(self, view: View, seed: bytes) -> Choice:
        return bots.choose(self._level, view, seed)


class _Outside:
    def __init__(self, bot: ExecBot) -> None:
        self._bot = bot
        self._seated: Seated | None = None

    def tell(self, event: Event) -> None:
        if event == self._seated:
            return
        if isinstance(event, Seated):
            self._seated = event
        self._bot.tell(event)

    async def choose(self, view: View, seed: bytes) -> Choice:
        if view.hand is None:
            ask = Ask("pass", cards=view.cards)
        else:
            ask = Ask("moon") if view.hand.done else Ask("play", legal=view.legal)
        command = await self._bot.answer(ask, view)
        if isinstance(command, cmd.Pass):
            return tuple(sorted(command.cards))
        if isinstance(command, cmd.Play):
            return command.card
        assert isinstance(command, cmd.Moon)
        return command.choice
