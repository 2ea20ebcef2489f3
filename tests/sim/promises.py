"""What the table promises honest people whoever else sits at it.

It is judged from what they type and are told, what their peers sign and save, and how the network really is.
"""

from collections import defaultdict
from itertools import combinations, permutations

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.table import effects
from p2phearts.wire.entries import Entry, Leave, Release, decode_body
from p2phearts.wire.saved import Cheat

SETTLING = 8.0
"""Seconds on one link after which two peers have told each other all that they know."""
WALKED_OFF = 100.0
"""A person who has ignored the table for less could still play."""


class Promises:
    def __init__(self, world):
        self.world = world
        self._firm = defaultdict(tuple)
        """By node: the scores that it has seen followed by another deal."""
        self._cheats = defaultdict(set)
        self._shown = set()
        self._in_touch, self._discord, self._attentive, self._ignoring, self._unshown = {}, {}, {}, {}, {}
        """Each says since when."""
        self._giving_up = {}
        """By node: until when its person is taken to have given up their seat."""
        self._voted_on = set()
        self._left = set()
        self._patrol()

    def hear(self, node, command):
        now = self.world.now
        match command:
            case cmd.Rejoin():
                self._firm.pop(node, None)
            case cmd.Stand() | cmd.Leave():
                self._giving_up[node] = float("inf")
            case cmd.Sit() if node in self._giving_up:
                self._giving_up[node] = min(self._giving_up[node], now + SETTLING)
            case cmd.Replace(seat) if node.honest and (subject := self._sitter(node, seat)):
                self._voted_on.add(subject)
            case cmd.Remove(name) if node.honest:
                self._voted_on.update(other for other in self.world.nodes if other.name == name)

    def watch(self, node, effect):
        match effect:
            case effects.Save(records) if node.honest:
                self._cheats[node].update(record.key for record in records if isinstance(record, Cheat))
                for record in records:
                    if isinstance(record, Entry) and record.author == node.key:
                        self._signed(
                            node, self.world.oracle.sittings[record.sitting], decode_body(record.body)
                        )
            case effects.Emit(event) if node.honest:
                self._told(node, event)

    def _told(self, node, event):
        scene = node.scene
        match event:
            case ev.Dealt(number) if len(scene.sheet) == number - 1:
                self._firm[node] = max(self._firm[node], scene.sheet, key=len)
            case ev.Scored(number, points) if number <= len(self._firm[node]):
                assert points == self._firm[node][number - 1], (
                    f"scores rewound: {node} saw hand {number} twice"
                )
            case ev.CaughtUp(sheet):
                firm = self._firm[node]
                assert sheet[: len(firm)] == firm, f"scores rewound: {node} went from {firm} to {sheet}"
                self._firm[node] = max(firm, sheet[: scene.game.number - 1] if scene.game else (), key=len)
            case ev.Ask("replace", seat=seat) if event not in scene.asks:
                subject = self._sitter(node, seat)
                assert not self._answers(subject, node), f"wrongly asked: {node}, to replace {subject}"
            case ev.Said(name, text):
                author = self.world.said[text]
                others = {other.name.casefold() for other in self.world.nodes if other is not author}
                assert name.casefold() not in others, f"false name: {node} saw {author}'s line as {name}'s"
                assert (node, node.starts, text) not in self._shown, (
                    f"line repeated: {node} saw {text!r} twice"
                )
                self._shown.add((node, node.starts, text))

    def _signed(self, node, sitting, body):
        match body:
            case Leave():
                self._left.add(node)
                willing = self.world.now <= self._giving_up.get(node, -1)
                assert willing, f"key taken: {node}'s peer stood up for a person who could play"
            case Release(of=seat):
                people = (earlier.company[seat] for earlier in reversed(sitting.lineage))
                owner = next((self.world.node_of(person.key) for person in people if person), None)
                if owner and owner.honest and owner.key not in sitting.people:
                    gone = owner in self._left or owner in self._voted_on or not self._answers(owner, node)
                    assert gone, f"key taken: {node} released part of the key of {owner}, who could play"

    def _sitter(self, node, seat):
        person = node.ledger.sitting.company[seat] if node.ledger else None
        return person and self.world.node_of(person.key)

    def _answers(self, subject, witness):
        """Whether an honest person has been at the keyboard, in the witness's game and linked to it."""
        now, pair = self.world.now, frozenset((subject, witness))
        if not (
            pair in self._in_touch and self.world.link_between(subject, witness) == self._in_touch[pair][0]
        ):
            return False
        since = max(self._in_touch[pair][1], self._attentive.get(subject, now))
        return subject.honest and now - since >= SETTLING and _in_one_game(subject, witness)

    def _patrol(self):
        world, now = self.world, self.world.now
        world.later(0.5, self._patrol)
        honest = [node for node in world.nodes if node.honest and node.peer]
        before, self._in_touch = self._in_touch, {}
        for pair in map(frozenset, combinations(honest, 2)):
            if (link := world.link_between(*pair)) is not None:
                self._in_touch[pair] = before[pair] if before.get(pair, [None])[0] == link else (link, now)
        self._attentive = {node: self._attentive.get(node, now) for node in honest if not node.player.ignores}
        self._ignoring = {node: self._ignoring.get(node, now) for node in honest if node.player.ignores}
        for node, since in self._ignoring.items():
            if now - since >= WALKED_OFF:
                self._giving_up[node] = float("inf")
        self._compare_cheats(honest)
        self._look_for_the_shut_out(honest)

    def _look_for_the_shut_out(self, honest):
        """Someone who was let in, and has a link to an honest player, is told of the table."""
        now, players = self.world.now, [node for node in honest if node.scene.game and node.seated]
        waiting = (node for node in honest if node.peer.parts.admissions.own and not node.scene.table)
        linked = (
            node for node in waiting if any(frozenset((node, one)) in self._in_touch for one in players)
        )
        self._unshown = {node: self._unshown.get(node, now) for node in linked}
        for node, since in self._unshown.items():
            assert now - since < 2 * SETTLING, f"shut out: {node} was let in, and is shown nothing"

    def _compare_cheats(self, honest):
        now, before, self._discord = self.world.now, self._discord, {}
        for one, other in permutations(honest, 2):
            unknown = self._cheats[one] - self._cheats[other]
            if unknown and frozenset((one, other)) in self._in_touch and _in_one_game(one, other):
                sat = {key for sitting in other.ledger.sitting.lineage for key in sitting.people}
                for cheat in map(self.world.node_of, sorted(unknown & sat)):
                    since = self._discord[one, other, cheat] = before.get((one, other, cheat), now)
                    assert now - since < SETTLING, f"cheat unknown: {one} names {cheat}, and {other} does not"


def _in_one_game(one, other):
    return bool(one.ledger and other.ledger) and one.ledger.sitting.id == other.ledger.sitting.id
