"""Joining a client to the console, and each typed line to what it means."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

from p2phearts.api.commands import Leave
from p2phearts.api.listings import Failure
from p2phearts.api.openings import Join, PlayOn, Rematch, Way
from p2phearts.api.review import Review
from p2phearts.client import carrying, offers
from p2phearts.client.actions import Local, Offer, Passphrase
from p2phearts.client.client import Client
from p2phearts.client.manner import Manner
from p2phearts.client.news import News
from p2phearts.client.services import Services
from p2phearts.tasks import beside
from p2phearts.ui.layouts import narrow, why_no_command

from .. import cards, phrases, review
from ..console import Console, EndOfInput, Stop
from ..settings import SettingsMenu
from . import answers, orders
from .help import commands
from .state import State

_WAYS_OUT = ("quit", "menu", "leave")


def retry(console: Console, services: Services, settings_menu: SettingsMenu) -> review.Retry:
    async def take(way: PlayOn) -> None:
        await _step_aside(console, services, settings_menu, way, None)

    return review.Retry(take, (services.preferences.settings.bots,) * 4)


async def _step_aside(
    console: Console, services: Services, settings_menu: SettingsMenu, first: PlayOn, game: Client | None
) -> None:
    way: Way | None = first
    while way:
        visit = Visit(console, services, settings_menu, way, back_to="the game" if game else "the replay")
        if game:
            visit.mind(game)
        way = await visit.run()


class Visit:
    def __init__(
        self,
        console: Console,
        services: Services,
        settings_menu: SettingsMenu,
        way: Way,
        *,
        has_menu: bool = False,
        back_to: str = "",
    ) -> None:
        self._console = console
        self._services = services
        self._back_to = back_to
        self._instead: PlayOn | None = None
        self._settings_menu = settings_menu
        self._way = way
        # A review has its names as they are said already.
        called = str if back_to else phrases.person
        manner = Manner(has_menu=has_menu, spoken=True, called=called, back_to=back_to)
        self._client = Client(services, way, console.clock, manner)
        self._state = State(console, services.preferences, self._client)
        self._client.subscribe(self._follow)
        self.mind = self._client.mind
        self._changed = asyncio.Event()
        self._stepper: review.Stepper | None = None
        self._confirming: Offer | None = None

    async def run(self) -> Way | None:
        """Returns where the player goes on to, such as a rematch. Raises Failure, or Stop if they quit."""
        if self._back_to:
            self._console.say(f"Type back at any time to return to {self._back_to}.")
        if isinstance(self._way, Join):
            self._console.say("Joining.")
        try:
            with nullcontext() if self._back_to else self._console.at(self._client.snapshot):
                ending = await beside(self._client.run(), self._listen())
        finally:
            self._state.stop_timer()
        if self._state.now.parting == Leave() and self._state.now.closed:
            self._console.say("You have left the table.")
        if ending is Local.QUIT:
            raise Stop
        return self._client.sequel if ending is Local.REMATCH else self._instead

    def _follow(self, _: Sequence[News]) -> None:
        self._changed.set()
        if self._stepper:
            self._stepper.place.refresh(self._review)
        if not self._state.now.wants_passphrase:
            self._console.stop_hiding()
        elif self._console.hide():
            self._console.say("Type the table's passphrase. It is not shown.")

    @property
    def _review(self) -> Review | None:
        """With the player's own name as it is said."""
        latest, seat = self._state.now.review, self._state.now.reviewed_seat
        if latest is None or seat is None:
            return latest
        return replace(latest, names=(*latest.names[:seat], "You", *latest.names[seat + 1 :]))

    async def _listen(self) -> None:
        try:
            while not self._client.is_ending:
                await self._hear(await self._console.line())
        except EndOfInput:
            await self._outlast_the_input()
            raise

    async def _outlast_the_input(self) -> None:
        """A closed input must not hide a failure to start, nor cut short a bot's game or a leaving."""
        state = self._state
        self._client.act(Local.WALK_AWAY)
        while not state.now.closed:
            if state.now.wants_passphrase:
                raise Failure("The table needs a passphrase. Set P2PHEARTS_PASSPHRASE, or use a terminal.")
            begun = state.now.begun or isinstance(self._way, Rematch)
            if begun and state.now.parting != Leave() and not self._client.plays_by_itself:
                return
            self._changed.clear()
            await self._changed.wait()

    async def _hear(self, typed: str) -> None:
        self._client.act(Local.STIR)
        try:
            self._console.say(*await self._take(typed))
        except ValueError as error:
            self._console.say(str(error))
        await self._client.errands.settle()  # Answers keep the order of their questions.

    async def _take(self, typed: str) -> list[str]:
        state = self._state
        if state.now.wants_passphrase:
            state.act(Passphrase(typed))
            return []
        if offer := self._confirming:
            self._confirming = None
            return (
                self._accept(offer)
                if narrow(typed).casefold() == "yes"
                else ["You stay." if offer.word in _WAYS_OUT else "Nothing changed."]
            )
        word, rest, *_ = (*typed.split(maxsplit=1), "", "")
        word = narrow(word).casefold()
        word = {"exit": "quit", "?": "help"}.get(word, word)
        if self._back_to and not self._stepper and word in ("back", "done"):
            word = "menu"
        if (word, rest) == ("repeat", ""):
            self._console.repeat()
            return []
        if word in _WAYS_OUT:
            return self._offered(word, rest)
        if word in ("set", "settings"):
            self._console.say(*self._settings_menu.take(rest))
            state.act(Local.RESETTLE)
            return []
        if state.scene.seated is None:
            way_out = "menu" if state.now.offer("menu") else "quit"
            raise ValueError(f"You are not at the table yet. Type {way_out} to stop waiting.")
        if (word, rest) == ("help", ""):
            return [*review.HELP] if self._stepper else commands(state.now)
        if (word, rest) == ("review", ""):
            return await self._open_review()
        if self._stepper and (told := await self._step(self._stepper, narrow(typed))) is not None:
            return told
        return self._at_the_table(typed, word, rest)

    async def _open_review(self) -> list[str]:
        if (latest := self._review) is None:
            return ["No hand has been finished yet."]
        self._stepper = review.Stepper([latest], self._client.critic, "You")
        return [*await self._stepper.here(), "Enter steps through the tricks. Or type help, or done."]

    async def _step(self, stepper: review.Stepper, typed: str) -> list[str] | None:
        if typed.casefold() == "done" or (not typed and stepper.place.at_end):
            self._stepper = None
            return ["End of the review.", *self._state.due()]
        table = self._state.scene.table
        if table and (way := await stepper.way_meant(typed, table.levels)):
            return await self._play_on(way)
        # The next hand may have begun, and `score` is always about the game as it stands.
        return None if typed.casefold() == "score" else await stepper.take(typed)

    async def _play_on(self, way: PlayOn) -> list[str]:
        if self._back_to:
            # It takes this one's place, so the way back is always one step.
            self._instead = way
            self._state.act(Local.BACK)
            return []
        with self._state.hushed():
            await _step_aside(self._console, self._services, self._settings_menu, way, self._client)
        return ["Back in the review. Type done to end it.", *self._state.due()]

    def _at_the_table(self, typed: str, word: str, rest: str) -> list[str]:
        state = self._state
        if not typed or (state.scene.is_lesson and typed.casefold() == "next"):
            return self._enter()
        if word == "moon" and rest.casefold() in ("add", "deduct"):
            word, rest = rest.casefold(), ""
        if (both := f"{word} {rest.casefold()}") in offers.OTHERWISE:
            word, rest = both, ""
        if word == "phones" and rest:
            raise ValueError("Type phones, phones renew, or phones next.")
        if word in answers.QUESTIONS:
            return answers.QUESTIONS[word](state.scene, rest)
        is_order = word in orders.ORDERS
        if state.now.over and is_order and (word, rest) != ("rules", ""):
            return ["The game is over.", *state.due()]
        if is_order:
            told = orders.ORDERS[word](state, rest)
        elif word in offers.OTHERWISE:
            told = self._offered(word, rest)
        elif cards.looks_like_cards(typed):
            word, told = "play", orders.choose_cards(state, typed)
        else:
            chat = "" if state.scene.solo else " To chat, begin with say."
            why = why_no_command(word)
            raise ValueError(f"That is not a card or a command.{why} Type help for the list.{chat}")
        if word in ("play", "pass", "deal", "undo", "again", "claim"):
            self._stepper = None  # The player has gone back to the game.
        return told

    def _offered(self, word: str, rest: str) -> list[str]:
        offer = orders.offer_meant(self._state, word, rest)
        if offer.grave and not (offer.word == "remove" and rest):
            self._confirming = offer
            if offer.word == "leave" and not carrying.guests(self._state.scene, Manner()):
                return [f"{offer.label}? Type yes, or Enter to stay."]
            return [f"{offer.label}? {offer.cost}. Type yes, or Enter for no."]
        return self._accept(offer)

    def _accept(self, offer: Offer) -> list[str]:
        self._state.act(offer.action)
        return [offer.done]

    def _enter(self) -> list[str]:
        """A doubled Enter must not start a game before the friends have come."""
        now = self._state.now
        waits_for_friends = now.scene.in_lobby and not now.scene.solo
        words = ["next", *["deal"] * (not waits_for_friends), *["ready"] * (now.scene.you is not None)]
        words += ["continue"] * now.scene.is_lesson
        offer = next(filter(None, map(now.offer, words)), None)
        return self._accept(offer) if offer else self._state.due()
