"""One player's visit to one table, from the knock to the way out, for any interface to draw."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack, aclosing, suppress
from dataclasses import replace
from typing import TypeAlias, assert_never

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.advice import Advice
from p2phearts.api.listings import Failure, Hindrance
from p2phearts.api.openings import Practice, Rematch, Study, Way
from p2phearts.api.scene import Scene
from p2phearts.engine import Card
from p2phearts.tasks import Think, beside
from p2phearts.text import clean

from . import learning, offers, requests, wording
from .actions import Action, Ending, Local, Passphrase, Refusal
from .caution import Caution, Doubt, is_coached
from .clock import Clock, Timer
from .coaching import Critic, Hints, automatic
from .cues import Cue, Cues
from .errands import Errands
from .manner import Manner
from .news import Happening, News, PlayedForYou, Remark, Sign, happenings, outlasts_a_retelling, taken_back
from .pacer import PACES, SHORT_BACKLOG, Beat, Pace, Pacer, Sweep, pace_of
from .services import LONGEST_PASSPHRASE, Services
from .snapshot import Snapshot

LONG_WAIT = 10.0
"""After so many seconds without a key, a player may be looking elsewhere."""

Listener: TypeAlias = Callable[[Sequence[News]], object]


class Client:
    """It is made and used on an event loop. Clients share nothing, so a process can run many."""

    def __init__(self, services: Services, way: Way, clock: Clock, manner: Manner) -> None:
        self.errands = Errands(clock, self._publish)
        think: Think = services.school.think if isinstance(way, Study) else asyncio.to_thread
        self.critic = Critic(services.coach, think)
        self._preferences = services.preferences
        self._manner = manner
        self._tables = services.tables
        self._phones_move_on = services.phones_move_on
        self._session = (
            services.school.session(way)
            if isinstance(way, Study)
            else services.tables.session(way, self._ask_passphrase)
        )
        self._pacer = Pacer(self.errands, self._pace, self._show)
        self._hints = Hints(services.coach, lambda: self._now.scene, self._session.send, think)
        self._caution = Caution(
            services.coach, self.errands, lambda: self._now.scene, self._send, self._ask_if_sure, think
        )
        self._now = Snapshot()
        self._listeners: list[Listener] = []
        self._cues = Cues()
        self._at_the_end = ExitStack()
        self._news: list[News] = []
        self._inbox: list[ev.Event] = []
        self._arrived = asyncio.Event()
        self._passphrases: asyncio.Queue[str] = asyncio.Queue()
        self._ending: asyncio.Future[Ending] = asyncio.Future()
        self._assist: Timer | None = None
        self._rewound_from: Scene | None = None
        """While a practice hand is being told again."""
        self._retrying = False
        """A move has been taken back, so the next is the player's own even if it is forced."""
        self._stirred_at = clock.time()
        self._attended = True
        self._publish()

    @property
    def plays_by_itself(self) -> bool:
        """A bot answers for the player. Known by the first event."""
        return self._session.bot is not None

    @property
    def is_ending(self) -> bool:
        """`run` is about to return, so whatever the player does next is meant for what follows."""
        return self._ending.done()

    @property
    def sequel(self) -> Way:
        """Where to go once `run` has returned REMATCH."""
        table = self._now.scene.table
        if table and table.study:
            return Practice(table.rules, table.bots, at_once=table.study == "lesson")
        return Rematch()

    @property
    def _hands_off(self) -> bool:
        return self._manner.hands_off or wording.is_the_table(self._now.scene)

    @property
    def _is_coached(self) -> bool:
        return is_coached(self._now.scene, self._preferences.settings)

    def snapshot(self) -> Snapshot:
        return self._now

    def subscribe(self, listener: Listener) -> None:
        """It is called after each change, with what happened. Events that came together are one change."""
        self._listeners.append(listener)

    def listen(self, listener: Callable[[Cue], object]) -> None:
        """It is called with each cue, just before the change that brings it."""
        self._cues.listeners.append(listener)

    def mind(self, other: "Client") -> None:
        """While this table is a step aside from `other`, tells the player when people there need them."""

        def heed(news: Sequence[News]) -> None:
            asked = any(isinstance(item.what, ev.Ask) for item in news)
            if asked and not (self.is_ending or other.snapshot().scene.solo):
                self._tell(Remark(wording.WAITED_FOR, alarming=True))
                self._cues.add(Cue.TURN)
                self._publish()

        other.subscribe(heed)
        self._at_the_end.callback(other._listeners.remove, heed)

    def act(self, action: Action) -> None:
        """Raises Refusal. One from the table comes later, as news."""
        self._stirred_at = self.errands.time()
        match action:
            case Local():
                self._carry_out(action)
            case Passphrase(text):
                self._give_passphrase(clean(text))
            case cmd.Hint():
                self.errands.follow(self._hints.ask(), self._advise)
            case _:
                self._command(action)
        self._publish()

    async def run(self) -> Ending:
        """Opens the table, and closes it again however it ends. Raises Failure."""
        try:
            ending = await beside(self._ending, self._follow(), self._take_in(), self.errands.watch())
            if ending is not Local.REMATCH and self._now.scene.carrying:
                self._session.stop()  # Its phones would wait for a rematch.
            return ending
        finally:
            self._at_the_end.close()
            self._pacer.stop()
            self._caution.forget()
            self._cancel_assist()

    async def _follow(self) -> None:
        try:
            async with aclosing(self._session.events()) as events:
                async for event in events:
                    self._inbox.append(event)
                    self._arrived.set()
        finally:
            self._empty_inbox()
        self._now = replace(self._now, closed=True)
        self._publish()
        # After a whole game, the result stays up until the player has read it.
        if self._now.scene.adjourned:
            self._end(Local.QUIT)
        elif self._now.parting or not self._now.over:
            self._end(Local.REMATCH if self._now.parting is Local.REMATCH else Local.BACK)
        elif self._now.over.rematch and not self._now.scene.is_dealer:
            await beside(self._phones_move_on(), self._look_out_for(self._now.over.rematch))
            self._end(Local.REMATCH)

    async def _look_out_for(self, rematch: str) -> None:
        with suppress(Failure):  # With no network there is only nothing to tell.
            async with aclosing(self._tables.nearby()) as changes:
                async for news in changes:
                    tables = () if isinstance(news, Hindrance) else news
                    if host := next((table.dealer for table in tables if table.id == rematch), None):
                        self._now = replace(self._now, rematch_open=True)
                        self._tell(
                            Remark(f"{self._manner.called(host)} has opened the rematch.", alarming=True)
                        )
                        self._publish()
                        return

    async def _take_in(self) -> None:
        """It runs only once `_follow` has to wait, so what comes together is shown together."""
        while await self._arrived.wait():
            self._arrived.clear()
            self._empty_inbox()

    def _empty_inbox(self) -> None:
        events, self._inbox = self._inbox, []
        for event in map(learning.for_the_ear, events) if self._manner.spoken else events:
            self._pacer.push(self._renamed(event) if isinstance(event, ev.Seated) else event)
        if events:
            over = next((event for event in events if isinstance(event, ev.Over)), self._now.over)
            self._now = replace(self._now, begun=True, over=over)
            self._publish()

    def _renamed(self, seated: ev.Seated) -> ev.Seated:
        def renamed(sitter: ev.Occupant) -> ev.Occupant:
            called, carrier = self._manner.called, sitter.carried_by
            return replace(sitter, name=called(sitter.name), carried_by=carrier and called(carrier))

        return replace(seated, seats=tuple(sitter and renamed(sitter) for sitter in seated.seats))

    def _pace(self) -> Pace:
        settings = self._preferences.settings
        if self._hands_off and not self._manner.spoken:
            return replace(
                PACES["normal" if settings.pace == "key" else settings.pace], backlog=SHORT_BACKLOG
            )
        # A lesson has its own places to wait.
        if self._now.scene.is_lesson and settings.pace == "key":
            settings = replace(settings, pace="normal")
        attended = self._attended and not self._hands_off
        return pace_of(settings, spoken=self._manner.spoken, attended=attended)

    def _show(self, beat: Beat) -> None:
        was, self._now = self._now, self._now.after(beat)
        before = was.scene
        self._cues.note(beat, was, self._now)
        if isinstance(beat, Sweep):
            return
        if self._caution.held and beat == ev.Unask(self._caution.held.ask):
            self._caution.forget()
        if isinstance(beat, ev.Dealt) and (self._manner.spoken or self._hands_off):
            self._now = self._now.with_sheet_read()
        if isinstance(beat, ev.Table) and before.is_practice and not (before.in_lobby or beat.amended):
            self._rewound_from, self._retrying = before, True
            self._hints.put_away()
            self._news = [item for item in self._news if outlasts_a_retelling(item.what)]
        for what in happenings(beat, before, self._now.scene, self._manner):
            if self._rewound_from is None or isinstance(what, ev.Ask) or outlasts_a_retelling(what):
                self._tell(what)
        if isinstance(beat, ev.CaughtUp) and self._rewound_from:
            self._tell(taken_back(self._rewound_from, self._now.scene))
            self._rewound_from = None
        if isinstance(beat, ev.Ask) and not beat.is_request and beat not in before.asks:
            self._turn_has_come()

    def _tell(self, what: Happening) -> None:
        self._news.append(News(what, self._now.scene))

    def _advise(self, advice: Advice | None) -> None:
        if advice:
            self._tell(advice)

    def _ask_if_sure(self, doubt: Doubt, ask: ev.Ask) -> None:
        """The question comes again, as it does when the table refuses a move."""
        self._hints.put_away()
        self._now = self._now.after(ask)
        self._tell(ask)
        self._tell(doubt)

    def _publish(self) -> None:
        now = replace(self._now, behind=self._pacer.behind, held=self._pacer.held, hint=self._hints.standing)
        now = replace(now, doubt="thinking" if self._caution.held else self._caution.doubt)
        self._now = replace(
            now, offers=offers.on_offer(now, self._manner), requests=requests.put(now.scene, self._manner)
        )
        news, self._news = self._news, []
        self._cues.hand_out()
        for listener in self._listeners:
            listener(news)

    def _command(self, command: cmd.Command) -> None:
        scene = self._now.scene
        if self._now.closed:
            raise Refusal("The table has closed.")
        if why := scene.refusal(command):
            raise Refusal(why)
        self._caution.release()
        if isinstance(command, cmd.Pass | cmd.Play) and self._is_coached and scene.game:
            # To rate only the hands in which the coach was silent would be to rate only the good ones.
            self._session.send(cmd.Helped(scene.game.number))
            if self._caution.holds(command):
                self._now = self._now.answered(command)
                return
        if isinstance(command, cmd.Leave):
            self._now = replace(self._now, parting=command)
        elif isinstance(command, cmd.Deal) and scene.asked("deal"):
            self._now = self._now.with_sheet_read()
            if scene.in_lobby and scene.table:
                self._preferences.change(rules=scene.table.rules, bots=scene.table.bots)
        self._retrying &= not isinstance(command, cmd.Pass | cmd.Play | cmd.Moon)
        self._send(command)

    def _send(self, command: cmd.Command) -> None:
        if isinstance(command, cmd.Pass | cmd.Play):
            self._caution.forget()
        self._now = self._now.answered(command)
        self._session.send(command)

    def _carry_out(self, action: Local) -> None:
        now = self._now
        match action:
            case Local.SKIP:
                self._pacer.skip()
            case Local.READ:
                self._now = now.with_sheet_read()
                if now.unread and now.scene.scored and now.scene.you is not None and not now.over:
                    self._send(cmd.Ready())
            case Local.STIR:
                pass
            case Local.RESETTLE | Local.WALK_AWAY:
                self._attended = self._attended and action is not Local.WALK_AWAY
                self._pacer.advance()
                self._plan_assist()
            case Local.BACK | Local.REMATCH if now.scene.winners and not now.closed:
                # The table closes by itself, once the record is written.
                self._now = replace(now, parting=action)
            case Local.BACK | Local.REMATCH | Local.QUIT:
                self._end(action)
            case _:
                assert_never(action)

    def _end(self, ending: Ending) -> None:
        if not self._ending.done():
            self._ending.set_result(ending)

    async def _ask_passphrase(self) -> str:
        self._now = replace(self._now, wants_passphrase=True)
        self._publish()
        try:
            return await self._passphrases.get()
        finally:
            self._now = replace(self._now, wants_passphrase=False)
            self._publish()

    def _give_passphrase(self, text: str) -> None:
        if not self._now.wants_passphrase:
            raise Refusal("No passphrase is wanted.")
        if not 1 <= len(text) <= LONGEST_PASSPHRASE:
            raise Refusal(f"A passphrase has 1 to {LONGEST_PASSPHRASE} characters. Type it again.")
        self._now = replace(self._now, wants_passphrase=False)
        self._passphrases.put_nowait(text)

    def _turn_has_come(self) -> None:
        waited = self.errands.time() - self._stirred_at
        if self._preferences.settings.bell and waited >= LONG_WAIT and self._automatic() is None:
            self._tell(Sign.BELL)
        # Whoever has just taken a card back knows whose turn it is.
        if self._now.scene.choosing and not self._retrying and self._automatic() is None:
            self._cues.add(Cue.TURN)
        if self._is_coached and self._automatic() is None:
            self._caution.think_ahead()
        self._plan_assist()

    def _automatic(self) -> Card | None:
        view = None if self._retrying or self._now.scene.is_lesson else self._now.scene.view
        return automatic(view, self._preferences.settings) if view and self._now.scene.asked("play") else None

    def _plan_assist(self) -> None:
        self._cancel_assist()
        if self._automatic() is None:
            return
        if pause := self._pace().card:
            self._assist = self.errands.call_later(pause, self._play_by_itself)
        else:
            self._play_by_itself()

    def _cancel_assist(self) -> None:
        if self._assist:
            self._assist.cancel()

    def _play_by_itself(self) -> None:
        if (card := self._automatic()) is not None:
            self._send(cmd.Play(card))
            self._tell(PlayedForYou(card))
