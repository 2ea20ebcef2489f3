"""One seed's game under faults. For a long batch, or to replay a seed: python -m tests.sim.chaos --help"""

import argparse
import sys
import time
import traceback
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from multiprocessing import Pool

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.engine import PRESETS, SEATS
from p2phearts.records.verify import verify
from p2phearts.table.player.splits import SPLIT
from tests.sim.faults import FAULTS, PASSING_FAULTS
from tests.sim.promises import Promises
from tests.sim.rows import rows_seen
from tests.sim.schemes import Scheme
from tests.sim.shortcuts import known_logarithms
from tests.sim.world import World

ENTRIES_IN_TWO_HANDS = 170


def play(seed):
    """Plays the seed to its end and counts what happened. Raises AssertionError if anything is wrong."""
    with nullcontext() if _is_thorough(seed) else known_logarithms():
        return _play(seed)


def _is_thorough(seed):
    """One seed in ten takes no short cut, and has its record verified."""
    return seed % 10 == 0


def _play(seed):
    world, scheme = World(seed), Scheme.of(seed)
    world.promises = Promises(world)
    random = world.random
    people = scheme.people if scheme else 2 + seed % 3
    # No hand adds more than 26, so a game takes two hands at least.
    rules = replace(random.choice(list(PRESETS.values())), to=27, ends="reach", jack=0, tie="share")
    rules = replace(rules, shooter_leads=random.random() < 0.3)
    _gather(world, people, rules, is_open=random.random() < 0.7)
    world.tally[f"table: {people} people"] += 1
    world.keeper = random.choice(world.nodes)
    world.delay = random.choice([0.005, 0.02, 0.1, 0.3])
    world.loss = random.choice([0, 0, 0.03, 0.1])
    for node in world.nodes:
        node.player.patience = random.uniform(1, 6)
        node.player.attend()

    if scheme:
        world.trace(scheme)
        scheme.begin(world)
        world.tally["table: a dishonest seat" + " and its ally" * scheme.ally] += 1
        calm_at = _inflict_faults(world, PASSING_FAULTS, scheme.faults)
    else:
        calm_at = _inflict_faults(world, FAULTS, random.randint(3, 7))
    world.run(lambda: world.now >= calm_at or _is_finished(world), 200)
    world.loss = 0
    world.pass_time(max(0, calm_at - world.now))
    world.run(lambda: _is_finished(world), 900)
    _check_the_end(world)
    return world.tally + rows_seen(world)


def _gather(world, people, rules, *, is_open):
    """Seats are swapped and asked for while people arrive, and up to the moment of the deal."""
    random = world.random
    host = world.host(rules, is_open=is_open, players=people)
    for _ in range(people - 1):
        host.command(cmd.Swap(*random.sample(SEATS, 2)))
        host.command(cmd.SetBots(random.choice(["easy", "medium"]), random.choice(SEATS)))
        random.choice(world.nodes).command(cmd.Sit(random.choice(SEATS)))
        guest = world.join()
        world.run(lambda guest=guest: guest.scene.you is not None)


def _inflict_faults(world, faults, count):
    """Each comes at a point of the game, or after a wait if play is held up. Returns when the last ends."""
    random, calm_at = world.random, 0
    for point in sorted(random.sample(range(ENTRIES_IN_TWO_HANDS), count)):
        limit = world.now + random.choice([0.2, 3, 20, 20])
        world.run(lambda point=point, limit=limit: world.oracle.entries >= point or world.now >= limit)
        (fault,) = random.choices(list(faults), faults.values())
        lasts = fault(world)
        if lasts is not None:
            world.tally[f"fault: {fault.__name__.replace('_', ' ')}"] += 1
            world.trace(fault.__name__)
            calm_at = max(calm_at, world.now + lasts + 0.1)
    for node in world.nodes:
        if random.random() < 0.5:
            node.player.on_notice = partial(_join_the_larger_game, node)
    return calm_at


def _join_the_larger_game(node, notice):
    if notice.startswith(SPLIT) and node.peer:
        node.command(cmd.Rejoin())


def _is_finished(world):
    playing = [node for node in world.nodes if node.peer and node.honest]
    if any(node.seated or (node.disk and not node.ledger) for node in playing):
        return False
    if any(node.scene.over for node in world.nodes if node.honest):
        return True
    if all(_is_shut_out(node) for node in world.nodes if node.honest):
        return not world.scheming
    # Those who are left all watch, so the game can go on only if someone who went for good comes back.
    seated = {key for node in playing if node.ledger for key in node.ledger.sitting.people}
    if not any(world.node_of(key).peer for key in seated):
        for node in world.nodes:
            if node.peer is None and node.spoken_for and node.disk and (node.key in seated or not playing):
                node.spoken_for = False
                node.start()
    return False


def _is_shut_out(node):
    """Half of a table can go on without the rest, and can then stop playing or turn them away.

    They can also keep back the entries of their cut, so the peer's ledger may never reach its sitting.
    """
    if node.peer is None:
        return bool(node.exit and node.exit.failure)
    sitting = node.peer.parts.position.current
    return sitting is not None and not any(node.world.node_of(key).honest for key in sitting.people)


def _check_the_end(world):
    finishers = [node for node in world.nodes if node.honest and node.scene.over]
    if not finishers:
        _check_the_takeover(world)
        return
    games = {node.scene.sheet for node in finishers}
    divided = world.tally["vote"] or Scheme.of(world.seed)
    assert len(games) == 1 or divided, "the table split although nobody voted to go on"
    assert all(len(sheet) >= 2 for sheet in games)
    for node in finishers:
        assert tuple(map(sum, zip(*node.scene.sheet, strict=True))) == node.scene.over.totals
    world.tally["hands played"] += len(finishers[0].scene.sheet)
    for way in {event.why.split(" ", 1)[1] for node in finishers for event in node.told(ev.Cheated)}:
        world.tally[f"cheat named: {way.rstrip('.')}"] += 1
    if _is_thorough(world.seed):
        assert verify(finishers[0].record).totals == finishers[0].scene.over.totals


def _check_the_takeover(world):
    """No honest person finished. Only dishonest people who were once half of those playing can cause that."""
    oracle, honest = world.oracle, {node.key for node in world.nodes if node.honest}
    went = oracle.left | oracle.stood_for
    halves = (
        2 * len(playing - honest) >= len(playing) > 0
        for sitting in oracle.sittings.values()
        if sitting.people.keys() & honest
        for playing in [{key for key in sitting.people if (sitting.id, world.node_of(key)) not in went}]
    )
    assert Scheme.of(world.seed), "nobody finished"
    assert any(halves), "fewer than half took the table from the rest"
    world.tally["the dishonest half takes the table"] += 1


def _attempt(seed):
    try:
        return seed, play(seed), None
    except Exception:
        return seed, Counter(), traceback.format_exc(limit=-3)


def main():
    parser = argparse.ArgumentParser(description="Plays seeded games under faults, on every core.")
    parser.add_argument("--seeds", type=int, default=1000, help="how many")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--workers", type=int, help="how many processes")
    parser.add_argument("--replay", type=int, metavar="SEED", help="play one seed, and say what happens")
    args = parser.parse_args()
    if args.replay is not None:
        World.tracing = True
        play(args.replay)
        return 0
    started, tally, failed = time.monotonic(), Counter(), []
    with Pool(args.workers) as pool:
        seeds = range(args.first, args.first + args.seeds)
        for done, (seed, counts, error) in enumerate(pool.imap_unordered(_attempt, seeds), start=1):
            tally += counts
            if error:
                failed.append(seed)
                print(f"Seed {seed} failed. Replay it with --replay {seed}.\n{error}", flush=True)
            if done % 50 == 0:
                print(f"{done} seeds, {len(failed)} failed, {time.monotonic() - started:.0f} s", flush=True)
    for name, count in sorted(tally.items()):
        print(f"{count:8}  {name}")
    print(f"{args.seeds - len(failed)} passed, {len(failed)} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
