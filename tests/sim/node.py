"""One simulated computer: it carries out a peer's effects, and can crash between any two."""

from p2phearts import bots
from p2phearts.api.scene import Scene
from p2phearts.crypto.signing import Signer
from p2phearts.sitting.sittings import table_id
from p2phearts.table import effects, inputs
from p2phearts.table.follower import CheckOf
from p2phearts.table.peer import Peer
from p2phearts.table.setup import Setup
from p2phearts.wire.codec import encode
from p2phearts.wire.saved import Contact, Identity, Options, decode_saved
from tests.sim.player import Player


class Node:
    def __init__(self, world, name, terms, via, options):
        self.world, self.name, self.via = world, name, via
        seed = world.random.randbytes(32)
        self.signer = Signer(seed)
        self.key = self.signer.key
        self.identity = Identity(seed, via.identity.table if via else table_id(self.key), terms)
        self.knows_passphrase = options.pop("knows_passphrase", False)
        self.options = Options(**options)
        self.disk = []
        self.peer = self.connect = self.exit = self.record = None
        self.events = []
        self.heard = []
        self.scene = Scene()
        self.player = Player(self)
        self.honest = True
        self.crash_when = None
        """Given each effect before it happens. The node crashes when it returns true."""
        self.tamper = None
        """Given each job and its result. Returns the result that the peer gets."""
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

    def start(self):
        contact = Contact(self.via.key, ()) if self.via and not self.disk else None
        saved = tuple(map(decode_saved, self.disk))
        setup = Setup(self.identity, self.name, self.options, bots.choose, "game.hearts", 1, saved, contact)
        self.peer, self.scene, self.exit = Peer(setup, self.world.now), Scene(), None
        self.take(inputs.Tick())

    def crash(self):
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
        for effect in peer.handle(given, self.world.now):
            if self.crash_when and self.crash_when(effect):
                self.crash()
            if self.peer is not peer:
                return
            self.world.oracle.watch(self, effect)
            self._carry_out(effect)

    def report(self):
        if self.peer is None:
            return f"{self.name}: down, {self.exit}"
        parts, ledger = self.peer.parts, self.ledger
        where = "lobby"
        if ledger:
            people = [self.world.node_of(key) for key in ledger.sitting.people]
            heads = [progress.head.number for progress in ledger.progress.values()]
            where = f"round {ledger.sitting.rank[0]} {people} {heads}, hand {ledger.game.number} "
            where += f"{ledger.deal.stage.name} due {ledger.deal.due} go={ledger.go}"
            where += f" in round {parts.position.current.rank[0]}"
        return f"{self.name}: {where}, promised {parts.position.promised[0]}, asked {self.scene.asks}"

    def _carry_out(self, effect):
        world = self.world
        match effect:
            case effects.Save(records):
                self.disk += map(encode, records)
            case effects.Send(key, message):
                world.send(self, key, message)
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
            case effects.Exit():
                self.exit, self.peer, self.connect = effect, None, None
                world.unplug(self, world.delay + 0.001)

    def _soon(self, delay, make_input):
        peer = self.peer
        self.world.later(delay, lambda: self.peer is peer and self.take(make_input()))

    def _run(self, run):
        if isinstance(run.name, CheckOf):
            self.checks_run += 1
            if run.name not in self.world.checks:
                self.world.checks[run.name] = run.job()
            return self.world.checks[run.name]
        return self.tamper(run, run.job()) if self.tamper else run.job()
