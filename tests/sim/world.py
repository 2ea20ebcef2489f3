"""Whole tables with no sockets and no clock. One seed decides everything that happens."""

import heapq
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, count
from random import Random

from p2phearts.engine import PRESETS
from p2phearts.table import inputs
from p2phearts.wire.codec import encode
from p2phearts.wire.messages import decode_message
from p2phearts.wire.sittings import Terms
from tests.sim.node import Node
from tests.sim.oracle import Oracle

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]
ONE_HAND = replace(PRESETS["standard"], to=1, tie="share")
# No hand costs more than 26, so this takes two hands at least.
SHORT_GAME = replace(PRESETS["standard"], to=27, tie="share")

# Every peer would read the same from the same bytes, and an idle table repeats its heartbeats.
_decoded = lru_cache(maxsize=1024)(decode_message)


class Stalled(AssertionError):
    pass


class World:
    tracing = False

    def __init__(self, seed, *, delay=0.02, loss=0.0, deals=None):
        self.seed = seed
        self.random = Random(seed)
        self.now = 0.0
        self.delay = delay
        """Each message takes its own time, up to this, so messages overtake each other."""
        self.loss = loss
        self.in_order = False
        self.deals = deals or {}
        """By the number of a hand, the thirteen cards that each seat is to be dealt in it."""
        self.nodes = []
        self.severed = set()
        self.tally = Counter()
        self.oracle = Oracle(self)
        self.promises = None
        """The further oracle of a table whose people all behave as `Player` has them."""
        self.said = {}
        """Who said each line that `Player.chat` made up."""
        self.scheming = False
        self._links = {}
        self._last_arrival = {}
        self._queue = []
        self._order = count()
        self.later(0.1, self._dial)

    def host(self, rules=SHORT_GAME, *, is_open=True, **options):
        return self._add(Terms.of("Kitchen", rules, "easy", is_open, False), None, options)

    def join(self, via=None, name=None, **options):
        return self._add(None, via or self.nodes[0], options, name)

    def rematch(self, finished):
        """Starts the rematch of a node that has finished its game in another world."""
        node = Node(self, finished.sequel.name, None, None, {})
        node.take_up(finished.sequel)
        self.nodes.append(node)
        node.start()
        return node

    def table(self, people, rules=SHORT_GAME, *, is_open=True, **options):
        """Seats that many people, in the order of NAMES, and has the first hand deal itself."""
        nodes = [self.host(rules, is_open=is_open, players=people, **options)]
        for _ in range(people - 1):
            nodes.append(self.join(**options))
            self.run(lambda: nodes[-1].scene.you is not None)
        return nodes

    def trace(self, text):
        if self.tracing:
            print(f"{self.now:8.2f}  {text}")

    def later(self, delay, action):
        heapq.heappush(self._queue, (self.now + delay, next(self._order), action))

    def run(self, until, within=300):
        deadline = self.now + within
        while not until():
            if self._queue[0][0] > deadline:
                raise Stalled(f"seed {self.seed} stalled:\n" + "\n".join(map(Node.report, self.nodes)))
            self.now, _, action = heapq.heappop(self._queue)
            action()

    def pass_time(self, seconds):
        end = self.now + seconds
        self.run(lambda: self.now >= end, seconds + 1)

    def finish(self, nodes=None, within=300):
        """Runs until these peers have exited at the end of one game. Returns its totals."""
        nodes = nodes or self.nodes
        self.run(lambda: all(node.exit for node in nodes), within)
        assert [node.exit.failure for node in nodes] == [None] * len(nodes)
        (result,) = {(node.scene.over.totals, node.scene.sheet) for node in nodes}
        return result[0]

    def sever(self, side, other_side):
        """Nothing passes between the two groups. Their links take a while to notice."""
        for pair in [frozenset((one, other)) for one in side for other in other_side]:
            self.severed.add(pair)
            self._close(pair, self.random.uniform(1, 5))

    def heal(self):
        self.severed.clear()

    def unplug(self, node, delay=0.05):
        for other in self.nodes:
            self._close(frozenset((node, other)), delay)

    def redial(self, one, other):
        """A new link takes the place of an old one. Only one side has seen the old one go."""
        pair = frozenset((one, other))
        if pair in self._links and one.peer and other.peer:
            self._links[pair] = next(self._order)
            one.take(inputs.LinkDown(other.key))
            one.take(inputs.LinkUp(other.key))
            other.take(inputs.LinkUp(one.key))

    def drop(self, node, key):
        self._close(frozenset((node, self.node_of(key))), self.delay + 0.001)

    def node_of(self, key):
        return next(node for node in self.nodes if node.key == key)

    def link_between(self, one, other):
        """The number of the link on which they hear each other, or None."""
        pair = frozenset((one, other))
        return None if pair in self.severed else self._links.get(pair)

    def send(self, sender, key, message):
        self.send_in_order(sender, key, [message])

    def send_in_order(self, sender, key, messages):
        receiver = self.node_of(key)
        link, frames = self.link_between(sender, receiver), list(map(encode, messages))
        if link is None:
            return
        if self.random.random() < self.loss:
            self.tally["fault: message lost"] += 1
            return

        def deliver():
            for raw in frames:
                if self.link_between(sender, receiver) == link:
                    receiver.take(inputs.Received(sender.key, _decoded(raw)))

        arrival = self.now + self.random.uniform(0, self.delay)
        if self.in_order:
            arrival = self._last_arrival[link, sender] = max(
                arrival, self._last_arrival.get((link, sender), 0)
            )
        heapq.heappush(self._queue, (arrival, next(self._order), deliver))

    def _add(self, terms, via, options, name=None):
        node = Node(self, name or NAMES[len(self.nodes) % len(NAMES)], terms, via, options)
        self.nodes.append(node)
        node.start()
        return node

    def _close(self, pair, delay):
        link, silent = self._links.get(pair), pair in self.severed

        def close():
            if link is not None and self._links.get(pair) == link:
                del self._links[pair]
                one, other = sorted(pair, key=self.nodes.index)
                one.take(inputs.LinkDown(other.key, silent))
                other.take(inputs.LinkDown(one.key, silent))

        self.later(delay, close)

    def _dial(self):
        self.later(0.25, self._dial)
        for one, other in combinations([node for node in self.nodes if node.peer], 2):
            pair = frozenset((one, other))
            if (
                pair not in self._links
                and pair not in self.severed
                and (one.seeks(other) or other.seeks(one))
            ):
                self._links[pair] = next(self._order)
                one.take(inputs.LinkUp(other.key, other.knows_passphrase))
                other.take(inputs.LinkUp(one.key, one.knows_passphrase))
