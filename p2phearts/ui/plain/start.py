"""The start menu."""

import asyncio
from dataclasses import dataclass, field

from p2phearts.api.listings import Failure, NearbyTable, SavedGame, StoppedPractice
from p2phearts.api.openings import Host, Join, Practice, Resume, ResumePractice, Solo, Start, Way
from p2phearts.api.owners import to_go_back_to
from p2phearts.client import study
from p2phearts.client.services import LONGEST_ADDRESS, Services
from p2phearts.tasks import beside, race
from p2phearts.ui.layouts import narrow, why_no_command

from . import learning, phrases, saved, terms
from .console import Console
from .nearby import Nearby
from .settings import SettingsMenu
from .stats import Scorekeeper
from .table import retry

_HELP = (
    "Bots starts a game against three bots. Host opens a table for friends on this network.",
    "Tables lists the tables nearby, and a table's number joins it. So does join and an address.",
    "Games lists your saved games. Stats says how you have done.",
    "Learn plays the next lesson, and lessons lists them.",
    "Practice is a game in which moves can be taken back. Add daily, resume, or code and any text.",
    "Rules, words and guide explain the game. Settings lists the settings.",
    "Repeat says the last thing again. Quit ends the program.",
)


@dataclass
class Menu:
    console: Console
    services: Services
    settings_menu: SettingsMenu
    offer: Start
    _nearby: Nearby = field(init=False)
    _scorekeeper: Scorekeeper = field(init=False)
    _unfinished: SavedGame | None = None
    _stopped: StoppedPractice | None = None
    _is_newcomer: bool = False

    def __post_init__(self) -> None:
        self._nearby = Nearby(self.console)
        self._scorekeeper = Scorekeeper(self.console, self.services.library)

    async def choose(self) -> Way:
        await self._find_unfinished()
        self.console.say(*self._choices())
        return await beside(
            self._choose(), self._nearby.search.run(self.services.tables), self._scorekeeper.run()
        )

    async def choose_a_table(self) -> Way:
        """Joins by itself if the search finds just one, unless the player has typed something by then."""
        self.console.say("Looking for tables nearby.")
        return await beside(
            self._only_table(), self._nearby.search.run(self.services.tables), self._scorekeeper.run()
        )

    async def _only_table(self) -> Way:
        first: str | NearbyTable = await race(self.console.answer(), self._nearby.search.only_table())
        return await self._choose(first or "tables") if isinstance(first, str) else Join(first.id)

    async def _choose(self, typed: str | None = None) -> Way:
        while True:
            typed = await self.console.answer() if typed is None else typed
            try:
                if opening := await self._take(typed):
                    return opening
            except (ValueError, Failure) as error:
                self.console.say(str(error))
            typed, self._nearby.announcing = None, True

    def _choices(self) -> list[str]:
        first, words = (
            "Enter plays the bots.",
            "host, join, learn, practice, games, stats, settings, help or quit",
        )
        if game := self._unfinished:
            first = f"Enter goes back to your game: {saved.describe(game)}, hand {game.hands + 1}."
            words = f"bots, {words}"
        stopped = self._stopped and phrases.label(study.where_it_stopped(self._stopped))
        return [
            first,
            f"Or type {words}.",
            f"{study.NEWCOMER} Type learn. It takes ten minutes." * self._is_newcomer,
            f"Practice resume goes on with {stopped}." if stopped else "",
        ]

    async def _find_unfinished(self) -> None:
        try:
            games = await asyncio.to_thread(self.services.library.games)
        except Failure as failure:
            self.console.say(str(failure))
            games = ()
        self._unfinished = to_go_back_to(self.services.preferences.player, games)
        self._stopped = await asyncio.to_thread(self.services.school.stopped)
        lessons = await asyncio.to_thread(self.services.school.lessons)
        self._is_newcomer = study.is_newcomer(games, self._stopped, lessons)

    async def _follow_the_name(self) -> None:
        """Another name is another player, so Enter may lead somewhere else."""
        offered = self._unfinished
        await self._find_unfinished()
        if self._unfinished != offered:
            self.console.say(*self._choices())

    async def _take(self, typed: str) -> Way | None:
        word, rest, *_ = (*typed.split(maxsplit=1), "", "")
        word, say = narrow(word).casefold(), self.console.say
        match word:
            case "" | "resume" if self._unfinished:
                return Resume(self._unfinished.file)
            case "resume":
                say("You have no unfinished game.")
            case "" | "bots" | "b" | "solo" | "play":
                return await self._new_game(Solo)
            case "host" | "h":
                return await self._new_game(Host)
            case "join" | "address" | "watch" if rest:
                return self._table(rest)
            case "join" | "address" | "tables":
                listing = self._nearby.listing()
                say(*([*listing, "Or type join and an address."] if listing else self._nearby.why_none()))
            case "learn" | "lesson":
                return learning.lesson_meant(await asyncio.to_thread(self.services.school.lessons), rest)
            case "lessons":
                say(*learning.course(await asyncio.to_thread(self.services.school.lessons)))
            case "practice" | "practise":
                return self._practice(rest)
            case "words":
                say(*learning.meanings(self.offer.rules, rest))
            case "games":
                return await self._saved_games()
            case "stats":
                await self._scorekeeper.tell()
            case "settings" | "set":
                say(*self.settings_menu.take(rest))
                await self._follow_the_name()
            case "rules":
                say(*learning.rules_in_words(terms.changed(self.offer.rules, rest)))
            case "guide":
                say(*learning.advice(self.offer.rules, rest))
            case "help" | "?":
                say(*_HELP)
            case "menu":
                say(*self._choices(), *self._nearby.listing())
            case _ if not rest and (word.isdecimal() or "." in word.strip(".") or ":" in word):
                return self._table(typed)
            case _:
                say(f"That is not on the menu.{why_no_command(word)} Type help for the list.")
        return None

    def _practice(self, typed: str) -> Way:
        """`code` is needed only before a code that is one of the other words."""
        word, _, code = typed.partition(" ")
        if typed.casefold() == "resume":
            return ResumePractice()
        if typed.casefold() in ("", "daily"):
            return Practice(self.offer.rules, self.offer.bots, daily=bool(typed))
        if typed.casefold() == "code":
            raise ValueError("Type practice code, and then the code.")
        return Practice(
            self.offer.rules, self.offer.bots, code.strip() if word.casefold() == "code" else typed
        )

    def _table(self, typed: str) -> Join:
        typed = narrow(typed)
        if len(typed) > LONGEST_ADDRESS:
            raise ValueError(f"An address has at most {LONGEST_ADDRESS} characters.")
        if not typed.isdecimal():
            return Join(typed)
        if (table := self._nearby.search.tables.get(int(typed))) is None:
            raise ValueError(f"There is no table {typed} now. Type tables for the list.")
        return Join(table.id)

    async def _new_game(self, kind: type[Solo | Host]) -> Way | None:
        self._nearby.announcing = False
        chosen = await terms.choose(self.console, self.offer.rules, self.offer.bots)
        if chosen is None:
            self.console.say(*self._choices(), *self._nearby.listing())
            return None
        rules, bots = chosen
        self.services.preferences.change(rules=rules, bots=bots)
        self.console.say(self.settings_menu.problem())
        return kind(rules, bots)

    async def _saved_games(self) -> Way | None:
        self._nearby.announcing = False
        again = retry(self.console, self.services, self.settings_menu)
        if resume := await saved.browse(self.console, self.services.library, self.services.coach, again):
            return resume
        await self._find_unfinished()
        self.console.say(*self._choices(), *self._nearby.listing())
        return None
