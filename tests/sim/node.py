"""One simulated computer: it carries out a peer's effects, and can crash between any two."""

from dataclasses import replace

from p2phearts import bots
from p2phearts.api.commands import Play
from p2phearts.api.scene import Scene
from p2phearts.crypto.hashing import digest
from p2phearts.crypto.signing import Signer
from p2phearts.deal import making
from p2phearts.sitting.sittings import table_id
from p2phearts.table import effects, inputs
from p2phearts.table.game.follower import AuditOf, CheckOf
from p2phearts.table.game.writer import MoveOf
from p2phearts.table.peer import Peer
from p2phearts.table.phase import Trigger
from p2phearts.table.setup import Setup
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Entry, Move, decode_body
from p2phearts.wire.saved import Contact, Identity, Options, decode_saved
from p2phearts.wire.sittings import Person
from tests.sim.player import Player
from tests.sim.stacking import stacked_order, stacking

_FORCED = (making.forced_move, making.pads, making.shuffled, making.proven)
_RESULTS = {}
"""Jobs are pure, so none is run twice: every peer would find the same in one entry, and one peer would
make the same forced move after one digest."""


class Node:
    def __init__(self, world, name, terms, via, options):
        self.world, self.name, self.via = world, name, via
        seed = world.random.randbytes(32)
        self.signer = Signer(seed)
        self.key = self.signer.key
        self.identity = Identity(seed, via.identity.table if via else table_id(self.key), terms)
        self.rematch = self.sequel = None
        """The plan that its table came from, and the one that it left with."""
        self.starts = 0
        self.knows_passphrase = options.pop("knows_passphrase", False)
        self.carrier = options.pop("carrier", None)
        """The node whose computer it runs on, if it plays for a phone."""
        self.vacant, self.invited = options.pop("vacant", False), options.pop("invited", frozenset())
        self.inherited = []
        self.options = Options(**options)
        self.disk = []
        self.peer = self.connect = self.exit = self.record = None
        self.events = []
        self.heard = []
        self.scene = Scene()
        self.player = Player(self)
        self.honest = True
        self.spoken_for = False
        """Whether a fault is using it."""
        self.crash_when = None
        """Given each effect before it happens. The node crashes when it returns true."""
        self.tamper = None
        """Given each job and its result. Returns the result that the peer gets."""
        self.rewrite = None
        """Given the key and the message of each Send. Returns the message that goes out, if any."""
        self.before = None
        """The deal as it stood before the input that is being handled."""
        self.checks_run = 0

    def __repr__(self):
        return self.name

    @property
    def ledger(self):
        return self.peer.parts.follower.ledger if self.peer else None

    @property
    def seated(self):
        sitting = self.peer.parts.position.current if self.peer else None
        return sitting is not None and self.key in sitting.people

    def saved(self):
        return tuple(map(decode_saved, self.disk))

    def own_steps(self, sitting):
        entries = (record for record in self.saved() if isinstance(record, Entry))
        bodies = (
            decode_body(one.body) for one in entries if (one.author, one.sitting) == (self.key, sitting)
        )
        return [body.step for body in bodies if isinstance(body, Move)]

    def start(self):
        self.world.trace(f"{self} starts")
        contact = Contact(self.via.key, ()) if self.via and not self.disk else None
        saved = self.saved()
        self.starts += 1
        next_seed = digest("next seed", self.identity.seed, self.starts)
        setup = Setup(self.identity, self.name, self.options, bots.choose, "game.hearts", 1, saved, contact)
        setup = replace(setup, next_seed=next_seed, vacant=self.vacant, invited=self.invited)
        if self.rematch:
            false_starts = 0 if saved else self.starts - 1
            setup = replace(setup, contact=self.rematch.host, rematch=self.rematch, false_starts=false_starts)
        self.peer, self.scene, self.exit = Peer(setup, self.world.now), Scene(), None
        if self.carrier:
            self.sleep(asleep=False)
        self.take(inputs.Tick())

    def sleep(self, *, asleep=True):
        self.take(inputs.Carried(Person(self.carrier.key, self.carrier.name), asleep))

    def take_up(self, rematch):
        self.rematch, self.identity, self.options = rematch, rematch.identity, rematch.options
        self.signer = Signer(rematch.identity.seed)
        self.key = self.signer.key

    def show_admission(self, admission):
        """Goes on as if a dealer had sent it that one."""
        self.peer.parts.admissions.hold(admission)
        self.peer.parts.lifecycle.on(Trigger.ADMITTED)

    def crash(self):
        self.world.trace(f"{self} crashes")
        self.peer = self.connect = self.crash_when = None
        self.world.unplug(self)

    def restart(self):
        self.crash()
        self.world.pass_time(0.1)
        self.start()

    def seeks(self, other):
        """Whether it would dial the other: as a contact, or on seeing its advert."""
        if self.connect is None or other.connect is None:
            return False
        return other.key in self.connect.contacts or (
            self.connect.admitted and other.connect.advert is not None
        )

    def command(self, command):
        if not isinstance(command, Play):
            self.world.trace(f"{self} says {command}")
        if self.world.promises and self.peer:
            self.world.promises.hear(self, command)
        self.scene = self.scene.answered(command)
        self.take(inputs.Commanded(command))

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def take(self, given):
        peer = self.peer
        if peer is None:
            return
        if isinstance(given, inputs.Received):
            self.heard.append(given.message)
        self.before = self.ledger.deal if self.ledger else None
        for effect in peer.handle(given, self.world.now):
            if self.crash_when and self.crash_when(effect):
                self.crash()
            if self.peer is not peer:
                return
            self.world.oracle.watch(self, effect)
            if self.world.promises:
                self.world.promises.watch(self, effect)
            self._carry_out(effect)

    def report(self):
        if self.peer is None:
            return f"{self.name}: down, {self.exit}"
        parts, ledger = self.peer.parts, self.ledger
        where = "no ledger"
        if ledger:
            people = [self.world.node_of(key) for key in ledger.sitting.people]
            heads = [progress.head.number for progress in ledger.progress.values()]
            where = f"round {ledger.sitting.rank[0]} {people} {heads}, hand {ledger.game.number} "
            where += f"{ledger.deal.stage.name} due {ledger.deal.due} go={ledger.go}"
            where += f" in round {parts.position.current.rank[0]}"
        where += f", promised {parts.position.promised[0]}"
        return f"{self.name}: {self.peer.phase.name}, {where}, asked {self.scene.asks}"

    def _carry_out(self, effect):
        world = self.world
        match effect:
            case effects.Save(records):
                self.disk += map(encode, records)
            case effects.Send(key, message):
                if sent := self.rewrite(key, message) if self.rewrite else message:
                    world.send(self, key, sent)
            case effects.Drop(key):
                world.drop(self, key)
            case effects.Connect():
                self.connect = effect
            case effects.Run():
                self._soon(
                    world.random.uniform(0, 0.02), lambda: inputs.Finished(effect.name, self._run(effect))
                )
            case effects.SetTimer(at):
                self._soon(at - world.now, inputs.Tick)
            case effects.Emit(event):
                self.events.append(event)
                self.scene = self.scene.after(event)
                self.player.notice(event)
            case effects.Export(record):
                self.record = record
            case effects.Inherited(key):
                self.inherited.append(key)
            case effects.Exit():
                self.sequel = self.peer.rematch
                self.exit, self.peer, self.connect = effect, None, None
                world.unplug(self, world.delay + 0.001)

    def _soon(self, delay, make_input):
        peer = self.peer

        def give():
            try:
                if self.peer is peer:
                    self.take(make_input())
            except Exception:
                # A cheat's own program has applied its lie, and may trip over it.
                if self.honest:
                    raise
                self.crash()

        self.world.later(delay, give)

    def _run(self, run):
        order = stacked_order(self.world.deals, run.job)
        with stacking(order, run.job):
            return self._result(run, order)

    def _result(self, run, order):
        if isinstance(run.name, CheckOf | AuditOf):
            self.checks_run += 1
            # A cheat's audit overlooks its own lie.
            shared = self.honest or isinstance(run.name, CheckOf)
            return _remembered(run.name, run.job) if shared else run.job()
        made = _remembered((self.key, run.name, order), run.job) if run.job.func in _FORCED else run.job()
        return self.tamper(run, made) if self.tamper and isinstance(run.name, MoveOf) else made


def _remembered(name, job):
    if name not in _RESULTS:
        if len(_RESULTS) > 20_000:
            _RESULTS.clear()
        _RESULTS[name] = job()
    return _RESULTS[name]
