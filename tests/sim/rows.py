"""Counting the changes of company in a finished simulation, by the rows of docs/recovery.md."""

from collections import Counter

from p2phearts.api import events as ev
from p2phearts.table.player.splits import SPLIT


def rows_seen(world):
    rows = Counter()
    for sitting in world.oracle.sittings.values():
        rows.update(_rows_of(world.oracle, sitting))
    honest = [node for node in world.nodes if node.honest]
    rows["someone is away and comes back to the same sitting"] = max(
        len(node.told(ev.Back)) for node in honest
    )
    for _, why in {(voided.hand, voided.why) for node in honest for voided in node.told(ev.Voided)}:
        rows[f"a hand is voided: {why}"] += 1
    rows["the table splits into two games"] = any(
        notice.text.startswith(SPLIT) for node in honest for notice in node.told(ev.Notice)
    )
    rows["a player drops their game for the other"] = world.oracle.adoptions
    rows["a spectator is told a hand"] = sum(
        node.options.watch and bool(node.told(ev.Dealt)) for node in honest
    )
    return Counter({f"row: {name}": int(count) for name, count in rows.items()})


def _rows_of(oracle, sitting):
    parent = sitting.parent
    if parent is None:
        yield "the first sitting"
        return
    if sitting.people == parent.people:
        yield "the same company sits again"
    if sitting.dealer != parent.dealer:
        yield "the dealer's role moves"
    for key in parent.people.keys() - sitting.people:
        node = oracle.world.node_of(key)
        if (parent.id, node) in oracle.stood_for:
            yield "a silent person's peer stands for them"
        elif (parent.id, node) in oracle.left:
            yield "a person leaves or stands"
        elif not node.honest:
            yield "a cheat is replaced"
        elif sitting.id in oracle.released:
            yield "a bot takes over an absent person's hand through escrow"
        else:
            yield "an absent person is replaced with no hand to finish"
    for key in sitting.people.keys() - parent.people:
        sat_before = any(key in earlier.people for earlier in parent.lineage)
        yield "a player takes a seat back" if sat_before else "a latecomer takes a bot's seat"
