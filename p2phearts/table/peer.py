"""`Peer`: takes one input, lets every part act on it, and returns the effects."""

from collections.abc import Hashable
from typing import Any, assert_never

from p2phearts.api.events import Ask, Waiting
from p2phearts.crypto.group import Invalid
from p2phearts.wire import messages as msg
from p2phearts.wire.entries import Entry, Fork
from p2phearts.wire.sittings import Propose

from . import inputs
from .company.lineup import standing
from .effects import Effect, SetTimer
from .game.follower import AuditOf, CheckOf
from .game.ledger import Ledger
from .game.waiting import waiting
from .game.writer import MoveOf, PadsOf
from .links.direct import Link
from .links.gossip import CLAIM_SECONDS
from .parts import Parts
from .player.attendance import gathering
from .player.notices import Prompts
from .rematch import Rematch
from .reports.network import Outlook
from .setup import Setup

TICK = 0.5
"""Seconds between heartbeats. Every other wait is checked on this beat."""


class Peer:
    def __init__(self, setup: Setup, now: float) -> None:
        self.parts = Parts(setup, now)
        self._outlook = Outlook(self.parts)
        self._prompts = Prompts(self.parts)
        self._last_progress = now

    @property
    def asks(self) -> list[Ask]:
        """The answers that are due from the player now."""
        return self.parts.narrator.asks

    @property
    def rematch(self) -> Rematch | None:
        """This peer's way into a rematch, once it has told of the game's end."""
        return self.parts.ending.rematch

    def handle(self, given: inputs.Input, now: float) -> list[Effect]:
        news = not self._is_mere_heartbeat(given)
        self._take(given, now)
        if news:
            self._act(now)
            self._tell(now)
        return self.parts.outbox.drain()

    def _is_mere_heartbeat(self, given: inputs.Input) -> bool:
        """It is answered, in case something was lost, but changes nothing. An idle table gets little else."""
        if not isinstance(given, inputs.Received):
            return False
        link = self.parts.links.all.get(given.key)
        return link is not None and link.have == given.message

    def _take(self, given: inputs.Input, now: float) -> None:
        parts = self.parts
        match given:
            case inputs.Tick():
                parts.outbox.add(SetTimer(now + TICK))
                parts.links.forget_sends(now)
                parts.door.tick(now)
                parts.gossip.announce()
                if parts.position.current is None:
                    parts.draft.show()
            case inputs.LinkUp(key, vouched):
                before = parts.links.all.get(key)
                link = parts.links.all[key] = Link(
                    key, now, vouched, admitted=bool(before and before.admitted)
                )
                parts.door.introduce(link)
                if link.admitted:
                    parts.links.send(link, parts.gossip.have())
            case inputs.LinkDown(key):
                parts.links.all.pop(key, None)
            case inputs.Received(key, message):
                if source := parts.links.all.get(key):
                    try:
                        self._receive(source, message, now)
                    except Invalid:
                        parts.links.drop(source)  # What bears no good signature blames nobody.
            case inputs.Commanded(command):
                parts.desk.take(command, now)
            case inputs.Finished(name, result):
                self._on_finished(name, result)
            case inputs.Moved(addresses):
                parts.addresses[parts.me] = addresses
            case _:
                assert_never(given)

    def _on_finished(self, name: Hashable, result: Any) -> None:
        """The kind of name says what kind of result it is."""
        parts = self.parts
        match name:
            case CheckOf():
                parts.follower.on_checked(name, result)
            case AuditOf():
                parts.follower.on_audited(name, result)
            case PadsOf():
                parts.runner.on_padded(name, result)
            case MoveOf():
                parts.runner.on_made(name, result)

    def _receive(self, link: Link, message: msg.Message, now: float) -> None:
        parts = self.parts
        match message:
            case msg.Knock():
                parts.door.on_knock(link, message)
            case msg.Welcome():
                parts.door.on_welcome(link, message)
            case msg.Redirect():
                parts.door.on_redirect(link, message)
            case msg.Refuse():
                parts.door.on_refuse(link, message)
            case msg.Greet():
                parts.door.on_greet(link, message, now)
            case msg.Have():
                link.have = message
                if link.admitted:
                    parts.gossip.answer(link, now)
            case Propose():
                # Taken even from a stranger: the sittings may show that a later dealer admitted them.
                if parts.admissions.own:
                    parts.gossip.on_proposal(link, message, now)
            case _ if not link.admitted:
                pass
            case msg.Lobby():
                parts.draft.on_lobby(link, message)
            case msg.Note(remark):
                if isinstance(remark.content, msg.Status):
                    parts.presence.on_status(link, message, remark.content, now)
                else:
                    parts.talk.on_chat(link, message, remark.content, now)
            case Entry():
                parts.gossip.on_entry(link, message, now)
            case Fork():
                parts.gossip.on_fork(link, message, now)
            case _:
                assert_never(message)

    def _act(self, now: float) -> None:
        """Does all that can be done, until nothing changes."""
        parts = self.parts
        parts.presence.refresh(now)
        before = parts.follower.ledger.sitting if parts.follower.ledger else None
        while True:
            self._follow(now)
            ledger, promised = parts.follower.current, parts.position.promised
            out = parts.seating.out(ledger) if ledger else ()
            parts.votes.update(ledger, out, parts.council.unsigned(), now)
            if ledger:
                parts.seating.update(ledger, now)
            parts.ending.update(now)
            self._outlook.publish_status(now)
            if parts.position.current is None:
                parts.draft.reseat()
                # Told before the council acts, since that may end the lobby at once.
                if lobby := standing(parts.position, parts.draft):
                    parts.narrator.tell_lobby(lobby)
            parts.council.settle(now)
            if parts.position.promised == promised and not (ledger and parts.runner.write(ledger, now)):
                break
        if parts.follower.ledger and parts.follower.ledger.sitting is not before:
            parts.gossip.announce()
        parts.door.settle()

    def _follow(self, now: float) -> None:
        """Applies the log, and moves to later sittings, as far as they go."""
        parts = self.parts
        while True:
            parts.gossip.drop_lost_branches()
            if parts.follower.step():
                self._last_progress = now
                assert parts.follower.ledger is not None
                parts.narrator.follow(parts.follower.ledger)
                continue
            gone, before = parts.follower.gone(), parts.position.current
            entered = parts.position.follow(gone, parts.follower.fit_unsigned)
            if entered is None:
                return
            parts.outbox.save(entered)
            was_playing = (
                before and parts.me in before.people and parts.me not in gone and parts.seating.wants
            )
            if was_playing and parts.position.current and parts.me not in parts.position.current.people:
                parts.narrator.silent = True

    def _tell(self, now: float) -> None:
        """Tells the player, the network and the disk how things now stand."""
        parts = self.parts
        narrator, table = parts.narrator, standing(parts.position, parts.draft)
        if ledger := parts.follower.current:
            self._tell_game(ledger, now)
        if table and not narrator.silent and parts.ending.announced is None:
            narrator.tell_gathering(gathering(table, parts.presence, parts.position, parts.follower.ledger))
        for notice in self._prompts.of_split(now):
            parts.outbox.emit(notice)
        while parts.talk.untold and not narrator.silent:
            parts.outbox.emit(parts.talk.untold.popleft())
        narrator.tell_asks(parts.desk.asks())
        self._outlook.connect(table)
        if parts.seating.leaving:
            parts.ending.leave(now)
        elif not narrator.silent:
            parts.ending.finish(now)
        parts.ending.notice_desertion(now)
        if table:
            self._outlook.summarize(table)

    def _tell_game(self, ledger: Ledger, now: float) -> None:
        parts, people = self.parts, ledger.sitting.people
        narrator = parts.narrator
        narrator.follow(ledger)
        if narrator.silent:
            more_coming = now - self._last_progress < CLAIM_SECONDS and parts.gossip.behind()
            if more_coming or not parts.follower.idle:
                return
            narrator.catch_up(ledger)
        if ledger.game.over:
            return
        narrator.tell_absences(ledger, parts.votes.away)
        if parts.position.frozen and parts.me in people:
            unsigned = tuple(people[key] for key in parts.council.unsigned() if key in people)
            narrator.tell_waiting(Waiting("seating", unsigned))
        else:
            narrator.tell_waiting(waiting(ledger))
        parts.seating.forget_wish_if_full(ledger)
        for notice in self._prompts.of_place(ledger):
            parts.outbox.emit(notice)
