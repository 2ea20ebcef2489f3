from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.deal.state import Stage
from p2phearts.records.verify import verify
from p2phearts.wire import steps
from p2phearts.wire.entries import Entry
from tests.sim.cheating import WAYS
from tests.sim.world import ONE_HAND, SHORT_GAME, World

pytestmark = pytest.mark.curve

LONG_GAME = replace(SHORT_GAME, to=200)

REASONS = {
    "another_key_than_committed": "revealed a key other than",
    "card_swapped_in_shuffle": "changed the cards in its shuffle",
    "card_doubled_in_shuffle": "changed the cards in its shuffle",
    "point_off_the_curve_in_shuffle": "changed the cards in its shuffle",
    "card_marked_in_shuffle": "changed the cards in its shuffle",
    "bad_escrow_part": "sent a bad escrow part",
    "false_share": "sent a false share",
    "false_complaint": "complained of an escrow part that was good",
    "passing_a_card_not_held": "passed a card that it does not hold",
    "playing_a_card_not_held": "played a card that it does not hold or may not play",
    "revoke": "played a card that it does not hold or may not play",
    "early_heart": "played a card that it does not hold or may not play",
    "shuffle_proof_from_another_hand": "changed the cards in its shuffle",
    "play_proof_from_another_hand": "played a card that it does not hold or may not play",
    "play_out_of_turn": "played out of turn",
    "move_for_another_seat": "played for a seat that is not its own",
    "dealing_out_of_turn": "dealt out of turn",
    "false_opening": "opened its hand with a false key",
    "unreadable_entry": "signed an entry that cannot be read",
    "two_entries_with_one_number": "signed two different entries with one number",
    "two_different_plays": "signed two different entries with one number",
    "two_different_decks": "signed two different entries with one number",
    "two_different_passes": "signed two different entries with one number",
}


def test_every_way_of_cheating_is_tried():
    assert REASONS.keys() == WAYS.keys()


@pytest.mark.parametrize("way", REASONS)
def test_a_cheat_is_named_by_all_and_replaced(way):
    world = World(1)
    nodes = world.table(4, LONG_GAME)
    cheat, honest = nodes[2], nodes[:2] + nodes[3:]
    WAYS[way](cheat)

    world.run(lambda: all(node.told(ev.Cheated) and node.scene.seated.seats[2].bot for node in honest))

    for node in honest:
        (named,) = node.told(ev.Cheated)
        assert named.seat == 2
        assert named.why.startswith(f"Cat {REASONS[way]}")
    plays = len(honest[0].told(ev.Played))
    world.run(lambda: all(len(node.told(ev.Played)) > plays + 4 for node in honest))


@pytest.mark.parametrize("way", ["revoke", "playing_a_card_not_held", "play_out_of_turn"])
def test_a_false_play_never_reaches_the_table_and_a_bot_finishes_the_hand(way):
    world = World(2)
    *honest, cheat = world.table(4, ONE_HAND)
    WAYS[way](cheat)

    totals = world.finish(honest)

    for node in honest:
        assert [named.seat for named in node.told(ev.Cheated)] == [3]
        assert not node.told(ev.Voided)
        assert len({played.card for played in node.told(ev.Played)}) == len(node.told(ev.Played)) == 52
    assert verify(honest[0].record).totals == totals


def test_nobody_escrows_or_shares_after_a_false_shuffle():
    world = World(3)
    *honest, cheat = world.table(4, ONE_HAND)
    WAYS["card_doubled_in_shuffle"](cheat)
    world.run(lambda: all(node.told(ev.Cheated) for node in honest))

    first = honest[0].peer.parts.position.lineage[0]
    written = {type(step) for node in honest for step in node.own_steps(first.id)}
    assert written == {steps.Commit, steps.Reveal, steps.Shuffle, steps.Prove}


def test_a_fork_that_was_answered_on_both_sides_voids_the_hand():
    world = World(4)
    *honest, cheat = world.table(4, ONE_HAND)
    world.run(lambda: cheat.ledger and cheat.ledger.deal.stage is Stage.SHARE)
    # With the cheat as their only way to each other, the honest peers cannot compare what they were sent.
    for node in honest:
        world.sever([node], [other for other in honest if other is not node])
    cheat.player.ignores = {"pass"}
    world.run(lambda: len(cheat.ledger.deal.made) == 3 and cheat.ledger.deal.stage is Stage.CHOOSE)
    world.pass_time(6)
    WAYS["two_different_passes"](cheat)
    two_faced, last = cheat.rewrite, cheat.ledger.progress[cheat.key].head.number + 1

    def and_then_silent(key, message):
        later = isinstance(message, Entry) and message.author == cheat.key and message.number > last
        return None if later else two_faced(key, message)

    cheat.rewrite = and_then_silent
    cheat.player.attend()
    world.run(lambda: all(node.ledger.deal.stage is Stage.PASS and node.ledger.deal.made for node in honest))
    assert len({node.ledger.deal.digest for node in honest}) == 2
    world.heal()

    totals = world.finish(honest)

    for node in honest:
        assert [voided.why for voided in node.told(ev.Voided)] == [
            "A cheat told the players different things."
        ]
    assert verify(honest[0].record).totals == totals


def test_a_cheat_cannot_sit_again():
    world = World(5)
    *honest, cheat = world.table(3)
    WAYS["unreadable_entry"](cheat)
    world.run(lambda: all(node.told(ev.Cheated) for node in honest))
    cheat.restart()

    world.finish(honest)

    assert honest[0].scene.seated.seats[2].bot
