"""Joining a table's events to the console, and each typed line to what it means."""

import asyncio
from contextlib import aclosing

from p2phearts.api import commands as cmd
from p2phearts.api.listings import Failure
from p2phearts.client import wording
from p2phearts.client.opening import Join, Opening, Rematch, open_session
from p2phearts.client.services import LONGEST_PASSPHRASE, Services
from p2phearts.tasks import beside
from p2phearts.text import clean

from .. import cards, review
from ..console import Console, EndOfInput, Stop
from ..settings import SettingsMenu
from . import answers, orders, prompts
from .help import commands
from .state import State


class Visit:
    def __init__(
        self,
        console: Console,
        services: Services,
        settings_menu: SettingsMenu,
        opening: Opening,
        has_menu: bool,
    ) -> None:
        self._console = console
        self._settings_menu = settings_menu
        self._coach = services.coach
        self._opening = opening
        self._has_menu = has_menu
        self._session = open_session(services.tables, opening, self._ask_passphrase)
        self._state = State(console, services.preferences, self._session.send)
        self._passphrase: asyncio.Future[str] | None = None
        self._stepper: review.Stepper | None = None
        self._confirming_leave = False
        self._leaving = False
        self._rematch = False
        self._arrived = asyncio.Event()
        self._begun = asyncio.Event()
        self._closed = asyncio.Event()
        self._done = asyncio.Event()

    async def run(self) -> bool:
        """Returns whether the player wants a rematch. Raises Failure, or Stop if they quit."""
        if isinstance(self._opening, Join):
            self._console.say("Joining.")
        try:
            await beside(self._done.wait(), self._follow(), self._tell(), self._listen())
        finally:
            self._state.stop_timer()
        return self._rematch

    async def _follow(self) -> None:
        try:
            async with aclosing(self._session.events()) as events:
                async for event in events:
                    self._state.receive(event)
                    self._arrived.set()
                    self._begun.set()
        finally:
            if self._arrived.is_set():
                self._arrived.clear()
                self._state.tell()
        self._begun.set()
        self._closed.set()
        if self._leaving:
            self._console.say("You have left the table.")
        if self._leaving or self._rematch or not self._state.ended:
            self._done.set()

    async def _tell(self) -> None:
        """Runs only once `_follow` has to wait, so events that come together are told together."""
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            self._state.tell()

    async def _listen(self) -> None:
        try:
            while not self._done.is_set():
                await self._hear(await self._console.line())
        except EndOfInput:
            if self._passphrase is None and not isinstance(self._opening, Rematch):
                await self._begun.wait()  # A closed input must not hide a failure to start.
            if self._leaving or self._session.bot:
                self._state.unattended = True
                self._state.go_on()
                await self._closed.wait()
            raise

    async def _ask_passphrase(self) -> str:
        if self._console.ended:
            raise Failure("The table needs a passphrase. Set P2PHEARTS_PASSPHRASE, or use a terminal.")
        self._passphrase = asyncio.get_running_loop().create_future()
        try:
            return await self._console.secret(
                self._passphrase, "Type the table's passphrase. It is not shown."
            )
        finally:
            self._passphrase = None

    async def _hear(self, typed: str) -> None:
        self._state.last_typed = self._console.clock.time()
        try:
            self._console.say(*await self._take(typed))
        except ValueError as error:
            self._console.say(str(error))

    async def _take(self, typed: str) -> list[str]:
        if self._passphrase and not self._passphrase.done():
            if not 1 <= len(clean(typed)) <= LONGEST_PASSPHRASE:
                raise ValueError(f"A passphrase has 1 to {LONGEST_PASSPHRASE} characters. Type it again.")
            self._passphrase.set_result(clean(typed))
            return []
        if self._confirming_leave:
            self._confirming_leave = False
            return self._leave() if typed.casefold() == "yes" else ["You stay."]
        word, rest, *_ = (*typed.split(maxsplit=1), "", "")
        word = word.casefold()
        if not rest and (told := await self._about_the_visit(word)) is not None:
            return told
        if word in ("set", "settings"):
            told = self._settings_menu.take(rest)
            self._arrived.set()  # An assist that was just turned on may have a card to play.
            return told
        if self._state.scene.seated is None:
            raise ValueError(f"You are not at the table yet. Type {self._way_out} to stop waiting.")
        if self._stepper and (told := await self._step(self._stepper, typed)) is not None:
            return told
        return self._at_the_table(typed, word, rest)

    @property
    def _way_out(self) -> str:
        return "menu" if self._has_menu else "quit"

    async def _about_the_visit(self, word: str) -> list[str] | None:
        scene = self._state.scene
        match word:
            case "repeat":
                self._console.repeat()
            case "quit" | "exit":
                if scene.you is not None and not scene.in_lobby and not self._state.ended:
                    self._console.say("Your game is saved. The command p2phearts resume takes it up.")
                raise Stop
            case "menu" if self._has_menu:
                self._done.set()
            case "leave" if scene.you is None or scene.in_lobby or self._state.ended:
                return self._leave()
            case "leave":
                self._confirming_leave = True
                what = "Give up this game" if wording.is_solo(scene) else "Leave your seat to a bot"
                return [f"{what}? Type yes, or Enter to stay."]
            case "rematch" if not wording.winners(scene):
                return ["A rematch comes after the game."]
            case "rematch":
                self._rematch = True
                if self._closed.is_set():
                    self._done.set()
            case "help" | "?" if scene.seated:
                return [*review.HELP] if self._stepper else commands(scene, has_menu=self._has_menu)
            case "hint" if scene.seated:
                return await self._hint()
            case "review":
                if not self._state.reviews:
                    return ["No hand has been finished yet."]
                self._stepper = review.Stepper(self._state.reviews, self._coach, "You")
                return [*await self._stepper.here(), "Enter steps through the tricks. Or type help, or done."]
            case _:
                return None
        return []

    async def _hint(self) -> list[str]:
        if why := self._state.scene.hint_refusal:
            return [why]
        view = self._state.scene.choosing
        assert view is not None
        advice = await asyncio.to_thread(self._coach.hint, view)
        return prompts.hint(advice) if self._state.scene.choosing == view else []

    def _leave(self) -> list[str]:
        if self._state.scene.seated is None or self._state.ended:
            self._done.set()
        else:
            self._leaving = True
            self._state.send(cmd.Leave())
        return []

    async def _step(self, stepper: review.Stepper, typed: str) -> list[str] | None:
        if typed.casefold() == "done" or (not typed and stepper.at_end):
            self._stepper = None
            return ["End of the review.", *self._state.due()]
        # The next hand may have begun, and `score` is always about the game as it stands.
        return None if typed.casefold() == "score" else await stepper.take(typed)

    def _at_the_table(self, typed: str, word: str, rest: str) -> list[str]:
        state = self._state
        if not typed:
            return self._enter()
        if word in answers.QUESTIONS:
            return answers.QUESTIONS[word](state.scene, rest)
        if state.ended and word in orders.ORDERS and (word, rest) != ("rules", ""):
            return ["The game is over.", *state.due()]
        if word in orders.ORDERS:
            told = orders.ORDERS[word](state, rest)
        elif cards.looks_like_cards(typed):
            told = orders.choose_cards(state, typed)
        else:
            chat = "" if wording.is_solo(state.scene) else " To chat, begin with say."
            raise ValueError(f"That is not a card or a command. Type help for the list.{chat}")
        if word in ("play", "pass", "deal") or word not in orders.ORDERS:
            self._stepper = None  # The player has gone back to the game.
        return told

    def _enter(self) -> list[str]:
        state, scene = self._state, self._state.scene
        if state.paused:
            state.go_on()
            return []
        if scene.asked("deal") and (wording.is_solo(scene) or not scene.in_lobby):
            return orders.deal(state)
        unready = scene.you is not None and scene.you not in scene.gathering.ready
        if scene.scored and unready and not wording.winners(scene) and not wording.is_solo(scene):
            return orders.ready(state)
        return state.due()
