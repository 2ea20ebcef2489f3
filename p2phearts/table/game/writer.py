"""Writing this peer's chain: the moves of the seats that it runs, and the keys that it owes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from p2phearts.crypto.group import ZERO
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer
from p2phearts.deal import checking, escrow, making
from p2phearts.deal.making import CHOSEN_STAGES, Choice
from p2phearts.deal.reading import Reader
from p2phearts.deal.state import Deal, Pile, Stage
from p2phearts.engine import BotLevel, Seat, View
from p2phearts.log.chains import Log
from p2phearts.log.entries import sign_entry
from p2phearts.sitting.position import Position
from p2phearts.table.effects import Outbox, Run
from p2phearts.table.findings import Findings
from p2phearts.table.setup import Bot
from p2phearts.wire import steps
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Body, Entry, Go, Handover, Leave, Lost, Move, Open, Release
from p2phearts.wire.steps import Step

from .cheats import Cheats
from .keyring import Keyring
from .ledger import Ledger


@dataclass(frozen=True, slots=True)
class MoveOf:
    """The name of the job that makes one seat's move after one digest."""

    after: bytes
    seat: Seat


@dataclass(frozen=True, slots=True)
class PadsOf:
    """The name of the job that prepares one seat's shuffle, after the digest that fixed the joint key."""

    after: bytes
    seat: Seat


@dataclass
class Writer:
    seed: bytes = field(repr=False)
    signer: Signer
    outbox: Outbox
    log: Log
    position: Position
    keyring: Keyring
    cheats: Cheats
    bot: Bot
    findings: Findings
    _dealt_for: int = 0
    """The hand for which this peer's person has pressed Deal."""
    _moves: dict[MoveOf, Step | None] = field(default_factory=dict)
    """Moves for the current digest. None is one that is still being made."""
    _pads: dict[PadsOf, Pile | None] = field(default_factory=dict, repr=False)

    def awaits_deal(self, ledger: Ledger) -> bool:
        """Whether the person is the dealer, and has yet to press Deal for this hand."""
        dealing = ledger.sitting.dealer == self.signer.key
        return dealing and not ledger.go and self._dealt_for != ledger.game.number

    def deal(self, ledger: Ledger) -> None:
        self._dealt_for = ledger.game.number

    def view_to_answer(self, ledger: Ledger) -> View | None:
        """The person's view, if a choice is due from them."""
        deal, seat = ledger.deal, ledger.sitting.people.get(self.signer.key)
        if seat not in deal.due or seat is None or deal.stage not in CHOSEN_STAGES:
            return None
        if MoveOf(deal.digest, seat) in self._moves or self.signer.key in ledger.left:
            return None
        reader = self._reader(ledger, seat)
        return reader.view(deal) if reader else None

    def choose(self, ledger: Ledger, choice: Choice) -> None:
        reader = self._reader(ledger, ledger.sitting.people[self.signer.key])
        assert reader is not None
        job = partial(making.chosen_move, ledger.deal, reader, self.seed, choice)
        self._start(MoveOf(ledger.deal.digest, reader.seat), job)

    def on_made(self, name: MoveOf, step: Step) -> None:
        if name in self._moves:
            self._moves[name] = step

    def on_padded(self, name: PadsOf, pads: Pile) -> None:
        if name in self._pads:
            self._pads[name] = pads

    def may_write(self, ledger: Ledger) -> bool:
        me = self.signer.key
        return me in ledger.sitting.people and me not in ledger.left and not self.position.frozen

    def next_entry(self, ledger: Ledger, *, standing: bool, holds_deal: Callable[[], bool]) -> Entry | None:
        """Starts any work that is due, and signs one entry if one is ready. Only when it `may_write`.

        A person who is `standing` gives up their seat. `holds_deal` says whether someone is about to sit.
        """
        me, sitting = self.signer.key, ledger.sitting
        head = self.log.chain(sitting.id, me).head()
        # With a cheat still seated, an answer could land on a branch that the next cut drops.
        if ledger.progress[me].head != head or any(key in self.cheats for key in sitting.people):
            return None
        body = next(self._bodies(ledger, standing, holds_deal), None)
        if isinstance(body, Move):
            # It was made here from this very state, so the program's other peers need not check it either.
            self.findings.keep(checking.subject_of_move(ledger.deal, body.seat, body.step), None)
        return None if body is None else sign_entry(self.signer, sitting.id, head, encode(body))

    def forget_stale(self, deal: Deal) -> None:
        # Pads and proofs of shuffle are begun some digests before they are due.
        live = deal.digests if deal.stage <= Stage.PROVE else (deal.digest,)
        self._moves = {name: step for name, step in self._moves.items() if name.after in live}
        self._pads = {name: pads for name, pads in self._pads.items() if name.after in live}

    def _bodies(self, ledger: Ledger, standing: bool, holds_deal: Callable[[], bool]) -> Iterator[Body]:
        yield from self._openings(ledger)
        if ledger.game.over:
            return
        yield from self._key_entries(ledger)
        yield from self._made_moves(ledger)
        if standing:
            yield self._leave(ledger)
        pressed = self._dealt_for == ledger.game.number and ledger.sitting.dealer == self.signer.key
        if pressed and not ledger.go and not holds_deal():
            yield Go(ledger.game.number)

    def _openings(self, ledger: Ledger) -> Iterator[Open]:
        if ledger.previous is None:
            return
        deal, custody = ledger.previous
        for seat in custody.seats_run_by(self.signer.key):
            new = (deal.game.number, seat) > ledger.progress[self.signer.key].last_opened
            if new and seat not in ledger.opened and (reader := self.keyring.reader(deal, custody, seat)):
                yield Open(deal.game.number, seat, reader.x.raw)

    def _key_entries(self, ledger: Ledger) -> Iterator[Release | Lost]:
        """Escrow parts go to a seat's new runner even after a hand-over, in case that was damaged."""
        deal, custody, me = ledger.deal, ledger.custody, self.signer.key
        for of in custody.owed:
            heir = custody.runners[of]
            parcels = custody.parcels_for(heir, of)
            for holder in custody.seats_run_by(me):
                reader = self._reader(ledger, holder) if holder != of and holder not in parcels else None
                if reader:
                    # A cheat need not complain of a bad part for a seat that it runs. Whoever inherits that
                    # seat releases zero, so that the key is found to be lost and is not waited for.
                    part = escrow.open_part(deal, of, holder, reader.x) or ZERO
                    yield Release(holder, of, self.keyring.seal(deal, of, part, heir))
            no_more_coming = len(parcels.keys() - {None}) == 3 or (None in parcels and len(custody.owed) > 1)
            if heir == me and no_more_coming and custody.lost is None and self._reader(ledger, of) is None:
                yield Lost(of)

    def _made_moves(self, ledger: Ledger) -> Iterator[Move]:
        deal = ledger.deal
        own = ledger.custody.seats_run_by(self.signer.key)
        seats = [seat for seat in own if seat in deal.due]
        if deal.stage in (Stage.SHUFFLE, Stage.PROVE):
            self._prepare_shuffles(deal, own)
        else:
            for seat in seats:
                self._prepare(ledger, seat)
        for seat in seats:
            after = deal.digest_after_shuffles(seat + 1) if deal.stage is Stage.PROVE else None
            step = self._moves.get(MoveOf(after or deal.digest, seat))
            # A Share is made while people read the score sheet, and held until the dealer's Deal.
            if step and (not isinstance(step, steps.Share) or (ledger.go and not ledger.broken)):
                yield Move(deal.game.number, seat, deal.digest, step)

    def _prepare_shuffles(self, deal: Deal, seats: list[Seat]) -> None:
        """Each piece starts as soon as it can, so that the seats wait for each other only to add up."""
        for seat in seats:
            keyed, turn, shuffled = map(deal.digest_after_shuffles, (0, seat, seat + 1))
            assert keyed is not None
            name = PadsOf(keyed, seat)
            if shuffled:
                if seat in deal.due or deal.stage is Stage.SHUFFLE:  # Otherwise its proof is out already.
                    self._start(MoveOf(shuffled, seat), partial(making.proven, deal, seat, self.seed))
            elif name not in self._pads:
                self._pads[name] = None
                self.outbox.add(Run(name, partial(making.pads, deal, seat, self.seed)))
            elif turn and (pads := self._pads[name]):
                self._start(MoveOf(turn, seat), partial(making.shuffled, deal, seat, self.seed, pads))

    def _prepare(self, ledger: Ledger, seat: Seat) -> None:
        deal = ledger.deal
        name = MoveOf(deal.digest, seat)
        if name in self._moves or (reader := self._reader(ledger, seat)) is None:
            return
        if deal.stage not in CHOSEN_STAGES:
            self._start(name, partial(making.forced_move, deal, reader, self.seed))
        elif ledger.sitting.company[seat] is None:
            level = ledger.sitting.terms.levels[seat]
            self._start(name, partial(_bot_move, self.bot, level, deal, reader, self.seed))

    def _leave(self, ledger: Ledger) -> Leave:
        # Before the shuffles have passed their audit, a key could let its heir read or stack the deck.
        heirs = (
            ledger.custody.heirs(ledger.sitting, self.signer.key) if ledger.deal.stage >= Stage.ESCROW else {}
        )
        keys = tuple(
            Handover(seat, heir, self.keyring.seal(ledger.deal, seat, reader.x, heir))
            for seat, heir in heirs.items()
            if (reader := self._reader(ledger, seat))
        )
        return Leave(ledger.deal.id, keys)

    def _start(self, name: MoveOf, job: Callable[[], Step]) -> None:
        if name not in self._moves:
            self._moves[name] = None
            self.outbox.add(Run(name, job))

    def _reader(self, ledger: Ledger, seat: Seat) -> Reader | None:
        return self.keyring.reader(ledger.deal, ledger.custody, seat)


def _bot_move(bot: Bot, level: BotLevel, deal: Deal, reader: Reader, seed: bytes) -> Step:
    """The bot gets its own seat's view and nothing else, however many seats this peer runs."""
    choice = bot(level, reader.view(deal), digest("bot", seed, deal.digest, reader.seat))
    return making.chosen_move(deal, reader, seed, choice)
