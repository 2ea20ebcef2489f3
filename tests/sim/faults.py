"""What can befall a simulated table. A fault returns how long it lasts, or None if it cannot happen now."""

from p2phearts.api import commands as cmd
from p2phearts.table import effects
from tests.sim.cheating import WAYS

FAULTS = {}
PASSING_FAULTS = {}
"""Those that leave every honest person at the table. A pest who is left with too few can block any vote."""


def _fault(weight, *, lasting=False):
    def register(fault):
        FAULTS[fault] = weight
        if not lasting:
            PASSING_FAULTS[fault] = weight
        return fault

    return register


def _running(world):
    return [node for node in world.nodes if node.peer and node.disk and not node.spoken_for]


def _players(world):
    return [node for node in _running(world) if node.seated]


def _take(world, candidates, count=1):
    """Picks nodes that no other fault is using."""
    chosen = world.random.sample(candidates, count) if len(candidates) >= count else []
    for node in chosen:
        node.spoken_for = True
    return chosen


def _expendable(world, *, dealer=False):
    """Players who can go for good, because the table's keeper is seated beside them."""
    keeper = world.keeper
    if not keeper.seated or keeper.spoken_for:
        return []
    players = [node for node in _players(world) if node is not keeper]
    return [node for node in players if not dealer or node.key == node.ledger.sitting.dealer]


def _until(world, seconds, nodes, undo):
    def end():
        for node in nodes:
            node.spoken_for = False
            undo(node)

    world.later(seconds, end)
    return seconds if nodes else None


def _start_again(node):
    node.crash_when = None
    if node.peer is None and not node.exit:
        node.start()


def _crash_soon(world, node):
    """Between two effects: anywhere, or at one of the places where a mistake would show."""
    moments = [effects.Effect, effects.Save, effects.Send, effects.Emit, effects.Run]
    kind, countdown = world.random.choice(moments), iter(range(world.random.randrange(6), -1, -1))
    node.crash_when = lambda effect: isinstance(effect, kind) and not next(countdown)


def _crash(world, nodes, shortest, longest):
    for node in nodes:
        _crash_soon(world, node)
    lasts = [_until(world, world.random.uniform(shortest, longest), [node], _start_again) for node in nodes]
    return max(lasts, default=None)


@_fault(6)
def crash_and_restart(world):
    return _crash(world, _take(world, _running(world)), 0.5, 3)


@_fault(1)
def everyone_crashes(world):
    running = _running(world)
    return _crash(world, _take(world, running, len(running)), 0.5, 4)


@_fault(3)
def long_absence(world):
    return _crash(world, _take(world, _players(world)), 6, 14)


@_fault(1)
def two_vanish_together(world):
    players = _players(world)
    return _crash(world, _take(world, players, 2) if len(players) > 2 else [], 10, 16)


def _vanish(world, nodes):
    for node in nodes:
        _crash_soon(world, node)
    return 0 if nodes else None


@_fault(1, lasting=True)
def gone_for_good(world):
    return _vanish(world, _take(world, _expendable(world)))


@_fault(2, lasting=True)
def dealer_gone_for_good(world):
    return _vanish(world, _take(world, _expendable(world, dealer=True)))


@_fault(3)
def partition(world):
    nodes = world.random.sample(world.nodes, len(world.nodes))
    edge = world.random.randrange(1, len(nodes))
    world.sever(nodes[:edge], nodes[edge:])
    seconds = world.random.uniform(1, 14)
    world.later(seconds, world.heal)
    return seconds


@_fault(2)
def two_cannot_reach_each_other(world):
    if len(world.nodes) < 3:
        return None
    one, other = world.random.sample(world.nodes, 2)
    world.sever([one], [other])
    world.later(8, world.heal)
    return 8


@_fault(2)
def link_drops(world):
    world.unplug(world.random.choice(world.nodes))
    return 0


@_fault(2)
def link_is_replaced(world):
    world.redial(*world.random.sample(world.nodes, 2))
    return 0


@_fault(2, lasting=True)
def leaving(world):
    nodes = _take(world, _expendable(world))
    for node in nodes:
        node.command(cmd.Leave())
    if world.random.random() < 0.5:
        return 0 if nodes else None
    return _until(world, 8, nodes, lambda node: node.peer is None and not node.scene.over and node.start())


def _stand(world, nodes):
    for node in nodes:
        node.command(cmd.Stand())
    return _until(world, world.random.uniform(0.1, 4), nodes, lambda node: node.command(cmd.Sit()))


@_fault(3)
def standing_up(world):
    return _stand(world, _take(world, _players(world)))


@_fault(1)
def two_stand_at_once(world):
    return _stand(world, _take(world, _players(world), 2))


@_fault(1)
def walking_off(world):
    nodes = _take(world, _players(world))
    for node in nodes:
        node.player.ignores = {"pass", "play", "moon", "deal", "replace"}

    def come_back(node):
        node.player.attend()
        node.command(cmd.Sit())

    return _until(world, world.random.uniform(126, 134), nodes, come_back)


def _arrive(world, **options):
    players = _players(world)
    if not players or len(world.nodes) > 5:
        return None
    world.join(via=world.random.choice(players), **options).player.attend()
    return 1


@_fault(2)
def latecomer(world):
    return _arrive(world)


@_fault(1)
def spectator(world):
    return _arrive(world, watch=True)


@_fault(2)
def idle_commands(world):
    """Ready at any moment, and the lobby's commands when it is too late for them."""
    for node in _running(world):
        for command in (cmd.Ready(), cmd.Swap(0, 1), cmd.SetBots("medium", 2)):
            node.command(command)
    return 0


@_fault(3)
def rival_proposals(world):
    """Several peers propose at the same instant, as they may whenever they like."""
    able = [node for node in _players(world) if node.peer.parts.follower.current]
    for node in able:
        proposer = node.peer.parts.proposer
        proposer.propose(node.ledger.sitting.company, proposer.cut(node.ledger), world.now)
    return 0 if len(able) > 1 else None


@_fault(4, lasting=True)
def cheating(world):
    nodes = _take(world, _expendable(world))
    for node in nodes:
        WAYS[world.random.choice(sorted(WAYS))](node)
    return 0 if nodes else None


@_fault(2)
def chatter(world):
    """Everyone talks, and someone will not listen to one of them for a while."""
    running = _running(world)
    if len(running) > 1:
        listener, bore = world.random.sample(running, 2)
        listener.command(cmd.Mute(bore.name))
        world.later(world.random.uniform(0, 3), lambda: listener.command(cmd.Unmute(bore.name)))
    for node in running * 2:
        world.later(world.random.uniform(0, 3), node.player.chat)
    return 3


@_fault(1)
def hints_switched(world):
    """Whoever deals next does it first. The others try at once, and are refused."""
    for node in _running(world):
        switch = cmd.SetHints(world.random.random() < 0.5)
        node.player.choose = lambda _, ask, node=node, switch=switch: (
            ask.what == "deal" and node.command(switch)
        )
        node.command(switch)
    return 0


@_fault(1)
def queue_for_a_seat(world):
    """Two come and join the line. One may think better of it."""
    before = len(world.nodes)
    for _ in range(2):
        _arrive(world, watch=True)
    for node in world.nodes[before:]:
        world.later(world.random.uniform(1, 2), lambda node=node: node.command(cmd.Sit()))
        if world.random.random() < 0.3:
            world.later(world.random.uniform(2, 4), lambda node=node: node.command(cmd.Stand()))
    return 4 if world.nodes[before:] else None


@_fault(1, lasting=True)
def dealer_removes_a_watcher(world):
    dealers = [node for node in _players(world) if node.scene.is_dealer]
    watchers = [node for node in _running(world) if not node.seated and node is not world.keeper]
    for watcher in (chosen := _take(world, watchers if dealers else [])):
        dealers[0].command(cmd.Remove(watcher.name))
    return 0 if chosen else None


@_fault(2, lasting=True)
def vote_to_remove(world):
    """Now and then someone would keep them."""
    subjects = _take(world, _expendable(world))
    for subject in subjects:
        for node in world.nodes:
            if node is world.keeper or world.random.random() < 0.85:
                node.player.unwanted.add(subject)
        world.keeper.command(cmd.Remove(subject.name))
    return 0 if subjects else None


@_fault(2, lasting=True)
def adjournment(world):
    """If all agree, each starts again in their own time."""
    callers, nodes = _players(world), list(world.nodes)
    if not callers:
        return None
    for node in nodes:
        node.player.would_adjourn = world.random.random() < 0.9
    world.random.choice(callers).command(cmd.Adjourn())

    def resume(node):
        if node.peer is None and node.scene.adjourned:
            assert not (node.exit and node.exit.failure), f"{node} adjourned with a failure"
            world.tally["resumed after adjourning"] += 1
            node.player.would_adjourn = False
            node.start()
        if not node.scene.over:
            world.later(world.random.uniform(2, 10), lambda: resume(node))

    for node in nodes:
        resume(node)
    return 0
