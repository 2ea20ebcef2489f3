"""The critical path of a first deal, from the first commitment to the last peer's cards.

Four real peers run in one process. Each has a clock of its own, which stands for a core of its own: it moves
on by the measured time of whatever that peer does. Messages take no time, and nothing goes to a disk.
"""

import heapq
from collections import deque
from itertools import combinations, count
from random import Random
from statistics import fmean
from time import thread_time

from p2phearts.api.events import Dealt
from p2phearts.bots import choose
from p2phearts.crypto.signing import Signer
from p2phearts.engine import PRESETS
from p2phearts.sitting.sittings import table_id
from p2phearts.table import effects, inputs
from p2phearts.table.peer import Peer
from p2phearts.table.setup import Setup
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import Entry
from p2phearts.wire.messages import decode_message
from p2phearts.wire.saved import Contact, Identity, Options
from p2phearts.wire.sittings import Terms

from .units import report, unit

DEALS = 21


class Core:
    """One peer's core. It takes messages and results before jobs, and is never interrupted."""

    def __init__(self, table, setup):
        self.table, self.peer = table, Peer(setup, 0)
        self.inbox, self.jobs = deque(), deque()
        self.free_at = self.busy = 0.0
        self.dealt_at = None
        self.entries = set()

    def work(self, now):
        if now < self.free_at or not (self.inbox or self.jobs):
            return
        began, sends, told = thread_time(), [], []
        if is_input := bool(self.inbox):
            told = self.peer.handle(self._next_input(), now)
            sends = [(each, encode(each.message)) for each in told if isinstance(each, effects.Send)]
        else:
            self.table.began = self.table.began or now
            run = self.jobs.popleft()
            self.inbox.append(inputs.Finished(run.name, run.job()))
        took = thread_time() - began
        if not is_input:
            self.table.units.append((unit(calls=5), took))
        self.free_at = now + took
        if self.table.began and self.dealt_at is None:
            self.busy += took
        for send, raw in sends:
            self.table.at(self.free_at, self.table.cores[send.key], (self.peer.parts.me, raw))
            if isinstance(send.message, Entry) and send.message.author == self.peer.parts.me:
                self.entries.add(raw)
        for effect in told:
            match effect:
                case effects.Run():
                    self.jobs.append(effect)
                case effects.SetTimer(at):
                    self.table.at(at, self, inputs.Tick())
                case effects.Emit(Dealt()):
                    self.dealt_at = self.free_at
        self.table.at(self.free_at, self, None)

    def _next_input(self):
        given = self.inbox.popleft()
        return inputs.Received(given[0], decode_message(given[1])) if isinstance(given, tuple) else given


class Table:
    def __init__(self, random):
        seeds = [random.randbytes(32) for _ in range(4)]
        host = Signer(seeds[0]).key
        self.cores, self.began, self._queue, self._order = {}, None, [], count()
        self.units = []
        """The unit just after each job, to be weighted by its length. A shared machine's speed swings."""
        for number, seed in enumerate(seeds):
            terms = None if number else Terms.of("Kitchen", PRESETS["standard"], "easy", True, False)
            identity, contact = Identity(seed, table_id(host), terms), Contact(host, ()) if number else None
            setup = Setup(identity, f"P{number}", Options(players=4), choose, "", 1, (), contact)
            self.cores[Signer(seed).key] = core = Core(self, setup)
            self.at(0, core, inputs.Tick())
        for one, other in combinations(self.cores, 2):
            self.at(0, self.cores[one], inputs.LinkUp(other))
            self.at(0, self.cores[other], inputs.LinkUp(one))

    def at(self, time, core, given):
        heapq.heappush(self._queue, (time, next(self._order), core, given))

    def deal(self):
        """Returns the seconds that it took."""
        while not all(core.dealt_at for core in self.cores.values()):
            now, _, core, given = heapq.heappop(self._queue)
            if given is not None:
                core.inbox.append(given)
            core.work(now)
        return max(core.dealt_at for core in self.cores.values()) - self.began


def main():
    random, paths, busiest = Random(0), [], []
    for _ in range(DEALS):
        table = Table(random)
        seconds = table.deal()
        each = fmean(*zip(*table.units, strict=True))
        paths.append((seconds, each))
        busiest.append((max(core.busy for core in table.cores.values()), each))
    report("The critical path", paths)
    report("CPU of the busiest peer", busiest)
    sizes = [sum(map(len, core.entries)) for core in table.cores.values()]
    print(f"Signed entries: {sum(sizes):,} bytes in all, and {max(sizes):,} from one peer")
