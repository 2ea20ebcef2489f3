"""Drawing a seed's dishonest seat, its ally and its moves, and playing them out."""

from dataclasses import dataclass
from random import Random

from tests.sim.gang import Gang
from tests.sim.moves import MOVES, until

# Points of a game: a hand is 60 long, and its cards are played from 4 to 56.
EARLY, LATE, ANY = (0, 40), (64, 100), (0, 100)
# Casts: how many people sit down, and whether the dishonest one has an ally.
HALF, PAIR, ALONE = [(2, False), (3, True), (4, True)], [(2, True), (3, True)], [(3, False), (4, False)]
ALL = [(people, ally) for people in (2, 3, 4) for ally in (False, True)]
THEMES = [
    (HALF, [("siblings", LATE)]),
    (PAIR, [("give_up_the_seat", EARLY), ("rival_branch", LATE)]),
    (PAIR, [("forked_cut", LATE)]),
    (ALONE, [("entry_past_the_cut", ANY)]),
    (ALL, [("faulty_entry", EARLY), ("visitor", EARLY)]),
    (ALONE, [("junk_sittings", EARLY), ("visitor", EARLY)]),
    (ALL, [("false_name", ANY), ("replay_notes", ANY)]),
    (ALONE[:1], [("bad_escrow_part", (0, 0)), ("leave_with_some_keys", EARLY)]),
    (HALF[:2], [("false_votes", EARLY), ("false_haves", EARLY)]),
    (ALONE, [("stall", ANY)]),
    (ALONE, [("endless_proposals", ANY)]),
    (ALL, [("ask_for_a_seat_in_vain", EARLY)]),
    (ALL, [("false_status", ANY), ("false_bulletin", ANY), ("withhold", ANY)]),
]
"""Moves that do more harm together, with the casts that suit them. Other moves and casts are mixed in."""
_ENDLESS = {"endless_proposals", "ask_for_a_seat_in_vain"}
LULL = 17
"""Seconds for which the honest stop playing after the last move, so that a short game hides no discord."""


@dataclass(frozen=True)
class Scheme:
    seed: int
    moves: tuple[tuple[int, str], ...]
    """Each with the point of the game that it waits for."""
    people: int
    ally: bool
    stays: bool
    """Two can block any vote, so they always go in the end. One alone may have to be got rid of."""
    removal_after: float | None
    """Seconds without a card before the honest move to remove a seated pest. None leaves it to `replace`."""
    faults: int
    """How many ordinary faults befall the table besides."""
    in_order: bool
    """Whether each link keeps its messages in order, as TCP does. Some harm needs that, and some the lack."""

    @staticmethod
    def of(seed):
        """None for two seeds in three. It has its own randomness, so the seed alone says what is in it."""
        if seed // 3 % 3 != 2:
            return None
        random = Random(f"scheme {seed}")
        casts, theme = THEMES[(seed // 9 * 3 + seed % 3) % len(THEMES)]
        people, ally = random.choice(casts if random.random() < 0.7 else ALL)
        moves, point = [], 0
        for name, span in theme:
            point = max(point, random.randint(*span))
            moves.append((point, name))
        moves += [(random.randint(*ANY), name) for name in random.sample(sorted(MOVES), random.randint(0, 2))]
        moves.sort(key=lambda move: move[0])
        names = {name for _, name in moves}
        removes = bool(names & _ENDLESS) or random.random() < 0.4
        stays = not ally and random.random() < 0.8
        removal_after = random.uniform(15, 40) if removes else None
        return Scheme(
            seed,
            tuple(moves),
            people,
            ally,
            stays,
            removal_after,
            random.choice([0, 0, 1, 3]),
            random.random() < 0.5,
        )

    @property
    def names(self):
        return {name for _, name in self.moves}

    def begin(self, world):
        """Returns the gang. The world's `scheming` is true until its last move is made."""
        random = Random(f"gang {self.seed}")
        world.run(lambda: all(node.ledger for node in world.nodes))
        members = random.sample(world.nodes, self.people)
        if random.random() < 0.6:  # Whoever runs a bot has more to play with.
            members.sort(key=lambda node: -node.ledger.custody.runners.count(node.key))
        members = members[: min(1 + self.ally, self.people - 1)]
        if self.ally and len(members) == 1:
            members.append(world.join())
        gang = Gang(world, members, random)
        world.keeper = gang.honest[0]
        world.scheming, world.in_order = True, self.in_order
        _drive(world, self._script(gang))
        return gang

    def _script(self, gang):
        world = gang.world
        for node in world.nodes:
            node.player.attend()
            if node.honest:
                node.player.bear_with(gang.members, self.removal_after)
        for number, (point, name) in enumerate(self.moves):
            yield from until(lambda point=point: gang.boss.ledger and _point(gang) >= point, 40)
            gang.random = Random(f"move {self.seed} {number}")
            move = MOVES[name](gang)
            if _can_act(gang) and gang.honest:
                world.trace(f"{gang.members} begin {name}")
                world.tally[f"move: {name.replace('_', ' ')}"] += 1
                while _can_act(gang) and (pause := next(move, _DONE)) is not _DONE:
                    yield pause or 0
        resting = [node for node in gang.honest if not node.player.ignores]
        for node in resting:
            node.player.ignores = {"play"}
        yield LULL
        for node in resting:
            node.player.attend()
        if not self.stays:
            for node in gang.members:
                node.crash()
        world.scheming = False


_DONE = object()


def _can_act(gang):
    return gang.boss.ledger is not None


def _point(gang):
    scenes = [node.scene for node in gang.honest]
    return max((60 * len(scene.sheet) + _into_the_hand(scene) for scene in scenes), default=0)


def _into_the_hand(scene):
    if scene.game is None or scene.scored:
        return 0
    return 4 + (len(scene.hand.played) if scene.hand else 0)


def _drive(world, script):
    if (pause := next(script, _DONE)) is not _DONE:
        world.later(pause, lambda: _drive(world, script))
