"""`Peer`: takes one input, lets every part act on it, and returns the effects."""

from collections.abc import Collection, Hashable
from functools import partial
from typing import Any, assert_never

from p2phearts.api.events import Ask, Waiting
from p2phearts.crypto.group import Invalid
from p2phearts.wire import messages as msg
from p2phearts.wire.additions import Bulletin, Evidence, Glimpse, Peek
from p2phearts.wire.entries import Entry, Fork
from p2phearts.wire.sittings import Propose

from . import inputs
from .company.lineup import Lineup, lineup
from .company.remover import REMOVED
from .effects import Effect, Exit, LookForCopy, SetTimer
from .findings import Findings
from .game.follower import AuditOf, CheckOf
from .game.ledger import Ledger
from .game.waiting import waiting
from .game.writer import MoveOf, PadsOf
from .links.accusations import TrialOf
from .links.direct import BEFORE_KNOCKING, Link
from .links.gossip import CLAIM_SECONDS
from .parts import Parts
from .phase import Phase, Trigger
from .rematch import Rematch
from .setup import Setup
from .starting import start

TICK = 0.5
"""Seconds between heartbeats. Every other wait is checked on this beat."""


class Peer:
    def __init__(self, setup: Setup, now: float, findings: Findings | None = None) -> None:
        """`findings` are shared with the other peers of this program."""
        self.parts = Parts(setup, now, findings)
        self._last_progress = now
        self._has_acted = False
        start(self.parts, setup)

    @property
    def phase(self) -> Phase:
        return self.parts.lifecycle.phase

    @property
    def asks(self) -> list[Ask]:
        """The answers that are due from the player now."""
        return list(self.parts.questions.open)

    @property
    def rematch(self) -> Rematch | None:
        """This peer's way into a rematch, once it has told of the game's end."""
        return self.parts.announcer.rematch

    def handle(self, given: inputs.Input, now: float) -> list[Effect]:
        if self._is_closed():
            return []
        self.parts.notes.keep_time(now)
        news = not (self._is_mere_heartbeat(given) or self._is_preamble(given))
        self._take(given, now)
        if news and not self._is_closed():
            self._has_acted = True
            self._act(now)
            self._tell(now)
            self._close_if_due(now)
        if self._is_closed():
            abandoned = self.parts.desertion.for_good
            if (abandoned or self.parts.expulsion.happened) and (table := self._lineup()):
                self.parts.summary_report.update(table, self.parts.follower.ledger, abandoned=abandoned)
            self.parts.outbox.add(Exit(self.parts.lifecycle.failure))
        return self.parts.outbox.drain()

    def _is_closed(self) -> bool:
        return self.phase is Phase.CLOSED

    def _is_mere_heartbeat(self, given: inputs.Input) -> bool:
        """It is answered, in case something was lost, but changes nothing. An idle table gets little else."""
        if not isinstance(given, inputs.Received):
            return False
        link = self.parts.links.all.get(given.key)
        return link is not None and link.have == given.message

    def _is_preamble(self, given: inputs.Input) -> bool:
        """What the driver says of phones before anything has happened does not set the peer going."""
        return not self._has_acted and isinstance(given, inputs.Carried | inputs.Heir)

    def _lineup(self) -> Lineup | None:
        return lineup(self.parts.position, self.parts.draft)

    # Taking: each input goes to the part that it is for.

    def _take(self, given: inputs.Input, now: float) -> None:
        parts = self.parts
        door = parts.knocker if self.phase is Phase.KNOCKING else parts.doorkeeper
        match given:
            case inputs.Tick():
                parts.outbox.add(SetTimer(now + TICK))
                parts.links.forget_sends(now)
                parts.links.give_up_on_silent(now)
                door.tick(now)
                parts.renewal.offer(self._lineup())
                parts.gossip.announce()
                if self.phase is Phase.LOBBY:
                    parts.draft.show()
                parts.outdated.show_signboard()
            case inputs.LinkUp(key) if parts.removals.bars(key):
                parts.remover.turn_away(parts.links.on_up(key, now, vouched=False))
            case inputs.LinkUp(key) if parts.outdated.bars(key):
                parts.links.drop(parts.links.on_up(key, now, vouched=False))
            case inputs.LinkUp(key, vouched, host):
                link = parts.links.on_up(key, now, vouched=vouched, host=host)
                door.introduce(link)
                if link.admitted:
                    parts.links.send(link, parts.gossip.have())
            case inputs.LinkDown(key, silent=True):
                parts.links.on_silent(key, now, knocking=self.phase is Phase.KNOCKING)
            case inputs.LinkDown(key):
                parts.links.on_down(key)
            case inputs.Received(key, message):
                if source := parts.links.all.get(key):
                    try:
                        self._receive(source, message, now)
                    except Invalid:
                        parts.links.drop(source)  # What bears no good signature blames nobody.
            case inputs.Commanded(command):
                told = parts.narrator.has_begun or parts.preview.is_shown
                parts.commands.take(command, self._lineup() if told else None, now)
            case inputs.Finished(name, result):
                self._on_finished(name, result, now)
            case inputs.Moved(addresses, labels):
                parts.addresses.note_own(parts.me, addresses, labels)
            case inputs.Carried(carrier, asleep):
                parts.carriers.carry(carrier, asleep=asleep)
            case inputs.Heir(key):
                parts.vacancy.name_heir(key)
            case _:
                assert_never(given)

    def _on_finished(self, name: Hashable, result: Any, now: float) -> None:
        """The kind of name says what kind of result it is."""
        parts = self.parts
        match name:
            case CheckOf():
                parts.follower.on_checked(name, result)
            case AuditOf():
                parts.follower.on_audited(name, result)
            case TrialOf():
                parts.accusations.on_tried(name, result, now)
            case PadsOf():
                parts.writer.on_padded(name, result)
            case MoveOf():
                parts.writer.on_made(name, result)

    def _receive(self, link: Link, message: msg.Message, now: float) -> None:
        parts = self.parts
        match message:
            case msg.Knock():
                parts.doorkeeper.on_knock(link, message, self._lineup(), now)
            case msg.Greet():
                parts.doorkeeper.on_greet(link, message, self._lineup(), now)
            case msg.Welcome():
                if parts.knocker.on_welcome(link, message):
                    parts.doorkeeper.on_let_in(link)
                else:
                    parts.renewal.on_welcome(link, message, self._lineup())
            case msg.Redirect() if message == BEFORE_KNOCKING:
                link.hear_of_later_rules()
            case msg.Redirect():
                parts.knocker.on_redirect(link, message)
            case msg.Refuse() if self.phase is Phase.KNOCKING:
                parts.knocker.on_refuse(link, message)
            case msg.Refuse(why):
                if why == REMOVED:
                    parts.expulsion.on_refuse(link, self._lineup())
            case msg.Have():
                link.hear(message)
                if link.admitted:
                    parts.gossip.answer(link, now)
            case Propose():
                # Taken even from a stranger: the sittings may show that a later dealer admitted them.
                if self.phase is not Phase.KNOCKING:
                    parts.gossip.on_proposal(link, message, now)
            case _ if not link.admitted:
                pass
            case msg.Lobby():
                parts.draft.on_lobby(link, message)
            case msg.Note():
                self._on_note(link, message, now)
            case Entry():
                parts.gossip.on_entry(link, message, now)
            case Peek():
                parts.glimpses.on_peek(link, now)
            case Glimpse():
                parts.preview.on_glimpse(link, message)
            case Fork():
                parts.gossip.on_fork(link, message, now)
            case Evidence():
                parts.accusations.on_evidence(link, message)
            case _:
                assert_never(message)

    def _on_note(self, link: Link, note: msg.Note, now: float) -> None:
        is_own = note.remark.author.person.key == self.parts.me
        from_another_run = is_own and self.parts.notes.on_own(note)
        match content := note.remark.content:
            case msg.Status(addresses) if from_another_run:
                for address in addresses:
                    self.parts.outbox.add(LookForCopy(address))
            case msg.Status():
                self.parts.presence.on_status(link, note, content, now)
            case msg.Chat():
                self.parts.chat.on_chat(link, note, content, now)
            case Bulletin():
                self.parts.bulletins.on_bulletin(link, note, content, now)
            case _:
                assert_never(content)

    # Acting: follow the log, settle the company, write a move, and again until nothing changes.

    def _act(self, now: float) -> None:
        parts = self.parts
        if table := self._lineup():
            parts.presence.go_by(table.terms)
        parts.presence.refresh(now)
        before = parts.follower.ledger.sitting if parts.follower.ledger else None
        while True:
            self._follow(now)
            ledger, promised = parts.follower.current, parts.position.promised
            self._settle_company(ledger, now)
            if parts.position.promised == promised and not (ledger and self._write(ledger, now)):
                break
        parts.accusations.update(now)
        if parts.follower.ledger and parts.follower.ledger.sitting is not before:
            parts.gossip.announce()
        self._note_freeze()

    def _follow(self, now: float) -> None:
        """Applies the log, and moves to later sittings, as far as they go."""
        parts = self.parts
        while True:
            parts.gossip.drop_lost_branches()
            if parts.follower.step():
                self._last_progress = now
                assert parts.follower.ledger is not None
                self._narrate(parts.follower.ledger)
                continue
            gone, before = parts.follower.gone(), parts.position.current
            entered = parts.position.follow(gone, parts.follower.fit_unsigned, parts.follower.keeps_score)
            if entered is None:
                return
            parts.gossip.save_move(entered)
            parts.lifecycle.on(Trigger.ENTERED_SITTING)
            was_playing = before and parts.me in before.people and parts.me not in gone and parts.wish.wants
            if was_playing and parts.position.current and parts.me not in parts.position.current.people:
                parts.lifecycle.on(Trigger.LOST_TRACK)

    def _settle_company(self, ledger: Ledger | None, now: float) -> None:
        parts = self.parts
        out = parts.seating.out(ledger) if ledger else ()
        if table := self._lineup():
            self._settle_motions(table, ledger, out, now)
        parts.votes.update(ledger, out, parts.proposer.unsigned(), parts.questions.open, now)
        if ledger:
            parts.seating.update(ledger, now)
        parts.announcer.update(now)
        if parts.admissions.own:
            parts.bulletins.publish(parts.bulletin_report.bulletin(), now)
            if not self._would_outrun_carrier():
                parts.presence.publish(parts.status_report.status(), now)
        if self.phase in (Phase.ARRIVING, Phase.LOBBY):
            parts.draft.reseat()
            # Told before anything is proposed, since that may end the lobby at once.
            if lobby := self._lineup():
                parts.narrator.tell_lobby(lobby)
                parts.lifecycle.on(Trigger.SHOWN_LOBBY)
        parts.proposer.settle(now)

    def _would_outrun_carrier(self) -> bool:
        """A status gets a newcomer seated, but a bulletin cannot be sent until the dealer's first Have."""
        parts = self.parts
        arriving = self.phase is Phase.ARRIVING and parts.carriers.own is not None and not parts.draft.hosting
        return arriving and not any(link.have for link in parts.links.admitted)

    def _settle_motions(
        self, table: Lineup, ledger: Ledger | None, out: Collection[bytes], now: float
    ) -> None:
        parts = self.parts
        if self.phase is Phase.ADJOURNING:
            return  # Its answers stand until it has gone, for those who have yet to count them.
        parts.names.seat(table.company)
        # Between two sittings the ledger lags for a moment, and the motions must not lapse for that.
        if ledger:
            voters = [] if ledger.game.over else [key for key in table.people if key not in out]
            parts.motions.update(voters, partial(parts.remover.is_settled, table), now)
            parts.polls.tell_defeats()
        parts.remover.update(table, now)
        parts.outdated.update(table, now)
        if any(map(parts.removals.bars, parts.presence.present & parts.removals.listed.keys())):
            parts.presence.refresh(now)
        parts.hints.update(table)
        if self.phase.tells:
            parts.queueing.update(table)
            parts.rotation.update(table)

    def _write(self, ledger: Ledger, now: float) -> bool:
        """Starts any work that is due, and publishes one entry if one is ready. Returns whether it did."""
        parts = self.parts
        parts.writer.forget_stale(ledger.deal)
        if not (parts.writer.may_write(ledger) and parts.gossip.is_in_touch(ledger.sitting, now)):
            return False
        if self.phase.asks and parts.wish.wants:
            parts.claim.play_on(ledger)
        holds_deal = partial(parts.seating.has_askers, ledger, now)
        entry = parts.writer.next_entry(ledger, standing=not parts.wish.wants, holds_deal=holds_deal)
        if entry:
            parts.gossip.on_entry(None, entry, now)
        return entry is not None

    def _note_freeze(self) -> None:
        self.parts.lifecycle.on(Trigger.FROZEN if self.parts.position.frozen else Trigger.THAWED)

    # Telling: the player, the network and the disk learn how things now stand.

    def _tell(self, now: float) -> None:
        parts, table, ledger = self.parts, self._lineup(), self.parts.follower.ledger
        if self.phase is Phase.ADJOURNING:
            return
        parts.isolation.tell(table)
        parts.lobby_absences.tell(table, now)
        if current := parts.follower.current:
            self._tell_game(current, now)
        if self.phase is Phase.CATCHING_UP:
            parts.preview.update(now)
        elif current and self.phase.tells:
            parts.glimpses.send(current, now)
        if table and self.phase.tells and self.phase is not Phase.OVER:
            parts.narrator.tell_gathering(parts.attendance.gathering(table, ledger))
            parts.narrator.tell_asleep(table)
            parts.queueing.tell(table)
            if current and not current.game.over:
                parts.notices.tell(current)
                parts.exposure.tell(table, current.custody.runners)
            elif not table.playing:
                parts.exposure.tell(table, None)
        parts.splits.tell(now)
        if self.phase.tells or parts.preview.is_shown:
            parts.chat.tell_lines()
        parts.doorkeeper.forget_gone(table)
        parts.questions.update(ledger)
        parts.adjournment.begin_if_agreed(now)
        if self.phase.asks:
            parts.polls.tell(current)
        parts.network_report.update(table)
        if self.phase in (Phase.PLAYING, Phase.RESEATING):
            parts.announcer.tell_if_agreed(now)
        if table:
            parts.summary_report.update(table, ledger)

    def _tell_game(self, ledger: Ledger, now: float) -> None:
        parts, people = self.parts, ledger.sitting.people
        self._narrate(ledger)
        if not self.phase.tells:
            self._catch_up_if_able(ledger, now)
        if not self.phase.tells or self.phase is Phase.OVER or ledger.game.over:
            return
        parts.narrator.tell_amendments(ledger.sitting.terms)
        parts.narrator.tell_absences(ledger, parts.absences.away)
        if self.phase is Phase.RESEATING and parts.me in people:
            unsigned = tuple(people[key] for key in parts.proposer.unsigned() if key in people)
            parts.narrator.tell_waiting(Waiting("seating", unsigned))
        else:
            parts.narrator.tell_waiting(waiting(ledger))
        parts.seating.forget_wish_if_full(ledger)

    def _narrate(self, ledger: Ledger) -> None:
        if self.phase.tells and self.phase is not Phase.ADJOURNING and not self.parts.narrator.follow(ledger):
            self.parts.lifecycle.on(Trigger.LOST_TRACK)

    def _catch_up_if_able(self, ledger: Ledger, now: float) -> None:
        parts = self.parts
        behind = parts.gossip.behind() or parts.preview.awaits_more
        more_coming = now - self._last_progress < CLAIM_SECONDS and behind
        if parts.follower.idle and not more_coming:
            parts.questions.withdraw()
            parts.claim.lapse()
            parts.narrator.catch_up(ledger)
            parts.preview.end(ledger)
            parts.lifecycle.on(Trigger.CAUGHT_UP)
            self._note_freeze()

    def _close_if_due(self, now: float) -> None:
        parts = self.parts
        if self.phase.leaving:
            parts.departure.close_if_heard(now)
        elif self.phase is Phase.OVER:
            parts.announcer.close_if_heard(now)
        elif self.phase is Phase.ADJOURNING:
            parts.adjournment.close_if_heard(now)
        parts.desertion.close_if_deserted(now)
