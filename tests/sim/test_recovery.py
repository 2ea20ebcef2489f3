"""Each way in which the company can change, one at a time. docs/recovery.md has the same list."""

from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.deal.state import Stage
from p2phearts.records.verify import verify
from p2phearts.table import effects
from p2phearts.table.player import notices, splits
from p2phearts.wire.entries import Entry, Move, decode_body
from p2phearts.wire.sittings import Propose
from tests.sim.world import ONE_HAND, SHORT_GAME, World


def mid_hand(people, rules=ONE_HAND, seed=0, **world_options):
    world = World(seed, **world_options)
    nodes = world.table(people, rules)
    world.run(lambda: all(len(node.told(ev.Played)) >= 10 for node in nodes))
    return world, nodes


def agree_to_replace(*nodes):
    for node in nodes:
        node.player.attend()


def assert_finished_the_same_hand(world, nodes):
    totals = world.finish(nodes)
    for node in nodes:
        assert not node.told(ev.Voided)
        assert len(node.told(ev.Dealt)) == 1
        assert len(node.told(ev.Played)) == 52
    return totals


def test_a_peer_rebuilt_in_mid_hand_is_told_the_hand_again_and_repeats_no_check():
    world, nodes = mid_hand(4, SHORT_GAME, delay=0.2)
    node = nodes[1]
    node.player.ignores = {"play"}
    world.run(lambda: node.scene.asked("play"))
    world.pass_time(1)
    before, checks = node.scene, node.checks_run
    del node.events[:]

    node.restart()

    kinds = [type(event) for event in node.events if not isinstance(event, ev.Waiting | ev.Gathering)]
    assert kinds[:4] == [ev.Table, ev.Seated, ev.Dealt, ev.Received]
    assert kinds[-2:] == [ev.CaughtUp, ev.Ask]
    assert node.scene == before
    assert node.checks_run == checks
    node.player.attend(ignores={"replace"})
    world.finish()
    assert len(node.record.sittings) == 1
    assert [*nodes[0].told(ev.Away), *nodes[0].told(ev.Back)] == [ev.Away(1), ev.Back(1)]


def test_resuming_late_in_a_game_starts_from_a_checkpoint():
    world = World(0)
    (node,) = world.table(1, replace(SHORT_GAME, to=1000))
    world.run(lambda: len(node.scene.sheet) == 3 and node.scene.asked("play"))
    node.player.ignores = {"play"}
    before = node.scene
    node.restart()
    applied = []
    follower = node.peer.parts.follower
    follower.ledger = None
    while follower.step():
        applied.append(follower.ledger.game.number)

    assert node.scene == before
    assert set(applied) == {3, 4}


@pytest.mark.parametrize(
    "stage", [stage for stage in Stage if stage <= Stage.PLAY], ids=lambda stage: stage.name
)
def test_a_crash_between_saving_a_move_and_sending_it_loses_nothing(stage):
    world = World(0)
    nodes = world.table(2, ONE_HAND)
    node = nodes[0]

    def sending_that_move(effect):
        own = isinstance(effect, effects.Send) and isinstance(effect.message, Entry)
        body = decode_body(effect.message.body) if own else None
        return isinstance(body, Move) and type(body.step).__name__.upper() == stage.name

    node.crash_when = sending_that_move
    world.run(lambda: node.peer is None)
    node.restart()

    assert world.finish()
    assert len(node.record.sittings) == 1
    assert len({dealt.cards for dealt in node.told(ev.Dealt)}) == 1


def test_a_disk_that_lost_its_last_entries_gets_them_back_instead_of_forking():
    world, nodes = mid_hand(2)
    backup = list(nodes[1].disk)
    world.run(lambda: len(nodes[0].told(ev.Played)) >= 30)
    nodes[1].crash()
    nodes[1].disk = backup
    nodes[1].restart()

    world.finish()

    assert not nodes[0].told(ev.Cheated)


def test_everyone_can_quit_and_come_back_in_any_order():
    world, nodes = mid_hand(4)
    for node in nodes:
        node.crash()
    for node in reversed(nodes):
        world.pass_time(5)
        node.start()

    world.finish()

    assert all(len({dealt.cards for dealt in node.told(ev.Dealt)}) == 1 for node in nodes)


def test_two_peers_that_cannot_reach_each_other_play_through_a_third():
    world, nodes = mid_hand(3)
    world.sever(nodes[:1], nodes[1:2])

    assert_finished_the_same_hand(world, nodes)

    assert not any(node.told(ev.Away) for node in nodes)


@pytest.mark.parametrize("people", [2, 3, 4])
def test_a_leaver_hands_over_and_bots_finish_the_hand(people):
    world, (*staying, leaver) = mid_hand(people)
    leaver.command(cmd.Leave())

    totals = assert_finished_the_same_hand(world, staying)

    assert leaver.exit.failure is None
    assert staying[0].scene.seated.seats[people - 1].bot
    assert verify(staying[0].record).totals == totals


@pytest.mark.parametrize("people", [3, 4])
def test_with_the_dealer_gone_escrow_finishes_the_hand_and_the_next_person_deals(people):
    world, (dealer, *staying) = mid_hand(people, SHORT_GAME)
    dealer.crash()
    agree_to_replace(*staying)

    totals = world.finish(staying)

    assert not any(node.told(ev.Voided) for node in staying)
    assert [dealt.hand for dealt in staying[0].told(ev.Dealt)][:2] == [1, 2]
    assert staying[-1].scene.seated.dealer == 1
    assert verify(staying[0].record).totals == totals


def test_nobody_is_replaced_until_all_agree_and_a_return_ends_the_vote():
    world, (first, second, third, absent) = mid_hand(4)
    absent.crash()
    agree_to_replace(first, second)
    world.pass_time(30)
    assert len(first.peer.parts.position.lineage) == 1

    absent.start()
    world.run(lambda: third.told(ev.Back))

    assert ev.Unask(ev.Ask("replace", seat=3)) in third.events
    world.finish()
    assert len(first.record.sittings) == 1


def test_one_peers_return_does_not_make_another_seem_back():
    world, (stayer, first, second) = mid_hand(3)
    first.crash()
    second.crash()
    world.run(lambda: stayer.scene.away == {1, 2})

    first.start()
    world.pass_time(5)

    assert stayer.told(ev.Back) == [ev.Back(1)]


def test_replace_after_votes_without_asking():
    world = World(0)
    *staying, absent = world.table(4, ONE_HAND, replace_after=5)
    world.run(lambda: len(absent.told(ev.Played)) > 5)
    absent.crash()

    assert_finished_the_same_hand(world, staying)

    assert not any(ask.what == "replace" for node in staying for ask in node.told(ev.Ask))


@pytest.mark.slow
def test_two_seats_going_at_once_void_the_hand_and_the_totals_stay():
    world, nodes = mid_hand(4, SHORT_GAME)
    world.run(lambda: all(node.scene.game.number == 2 and node.scene.hand for node in nodes))
    first = nodes[0].told(ev.Dealt)[-1]
    nodes[0].crash()
    nodes[2].crash()
    agree_to_replace(nodes[1], nodes[3])

    world.finish(nodes[1::2])

    (voided,) = nodes[1].told(ev.Voided)
    again = nodes[1].told(ev.Dealt)[2]
    assert (voided.hand, again.hand, again.pass_, again.totals) == (2, 2, first.pass_, first.totals)
    assert again.cards != nodes[1].told(ev.Dealt)[1].cards


def test_the_hand_is_voided_rather_than_give_one_player_three_keys():
    world, nodes = mid_hand(4)
    for node in nodes:
        node.player.ignores = {"play"}
    nodes[3].command(cmd.Stand())
    world.run(lambda: all(node.scene.seated.seats[3].bot for node in nodes))
    nodes[2].command(cmd.Stand())
    world.run(lambda: all(node.scene.seated.seats[2].bot for node in nodes))
    nodes[3].command(cmd.Sit())
    world.run(lambda: all(not node.scene.seated.seats[3].bot for node in nodes))
    assert not nodes[1].told(ev.Voided)

    nodes[0].command(cmd.Leave())
    world.run(lambda: nodes[1].told(ev.Voided))

    assert "three of the four hands" in nodes[1].told(ev.Voided)[0].why


@pytest.mark.curve
@pytest.mark.parametrize(("people", "voided"), [(4, False), (2, True)])
def test_a_damaged_handover_falls_back_on_escrow_where_there_are_three_parts(people, voided):
    world, (*staying, leaver) = mid_hand(people)
    leaver.honest = False
    leaver.peer.parts.keyring.seal = lambda *_: bytes(80)
    leaver.command(cmd.Leave())

    world.finish(staying)

    assert bool(staying[0].told(ev.Voided)) == voided


def test_someone_who_walks_off_is_stood_up_after_two_minutes_and_can_sit_again():
    world, (first, second, walker) = mid_hand(3, SHORT_GAME)
    walker.player.ignores = {"play"}
    agree_to_replace(first, second)
    world.run(lambda: walker.scene.asked("play"))
    asked_at = world.now

    world.run(lambda: walker.scene.you is None)

    assert 120 <= world.now - asked_at <= 130
    assert ev.Notice(notices.STOOD) in walker.events
    assert not walker.scene.asks
    walker.player.attend()
    walker.command(cmd.Sit())
    world.finish()
    assert walker.scene.you == 2
    assert not first.told(ev.Voided)


def test_someone_who_walks_off_during_a_vote_does_not_freeze_it():
    world, (first, second, walker, absent) = mid_hand(4)
    absent.crash()
    walker.player.ignores = {"replace"}
    agree_to_replace(first, second)

    assert_finished_the_same_hand(world, [first, second])

    assert [seat.bot for seat in first.scene.seated.seats] == [False, False, True, True]


def test_a_player_who_was_replaced_takes_the_seat_back_in_the_same_deal():
    world, (*staying, absent) = mid_hand(4)
    held = absent.told(ev.Dealt)[0].cards
    absent.crash()
    agree_to_replace(*staying)
    world.run(lambda: staying[0].scene.seated.seats[3].bot)
    staying[0].player.ignores = {"play"}

    absent.start()
    world.run(lambda: not staying[0].scene.seated.seats[3].bot and len(absent.told(ev.CaughtUp)) > 1)
    world.run(lambda: absent.scene.you == 3 and absent.scene.hand == staying[0].scene.hand)

    assert absent.told(ev.Dealt)[-1].cards == held
    staying[0].player.attend()
    world.finish()
    assert len(absent.scene.sheet) == 1


def test_a_latecomer_watches_and_then_takes_a_bots_seat_and_total_in_a_second_sitting():
    world, nodes = mid_hand(2, SHORT_GAME, delay=0.2)
    late = world.join(via=nodes[1])

    world.finish()

    first, second, *_ = late.told(ev.Dealt)
    assert (first.hand, first.cards) == (1, None)
    assert (second.hand, len(second.cards), second.totals) == (2, 13, nodes[0].told(ev.Scored)[0].totals)
    assert late.scene.you == 2
    assert len(late.record.sittings) == 2
    assert ev.Notice(notices.NEXT_HAND) in late.events


def test_the_next_dealer_admits_and_a_player_who_missed_that_honours_it():
    world, (host, dealer, third, absent) = mid_hand(4, SHORT_GAME)
    host.command(cmd.Leave())
    world.run(lambda: dealer.scene.seated.dealer == 1)
    absent.crash()
    late = world.join(via=third)
    world.run(lambda: late.told(ev.CaughtUp))
    world.sever([absent], [dealer, third])
    absent.start()

    world.finish([dealer, third, absent, late])

    assert late.scene.you == 0


def test_a_spectator_who_took_a_seat_keeps_it_through_a_restart():
    world, (host,) = mid_hand(1, SHORT_GAME)
    host.player.ignores = {"deal"}
    watcher = world.join(watch=True)
    world.run(lambda: watcher.told(ev.CaughtUp))
    watcher.command(cmd.Sit())
    world.run(lambda: watcher.seated)
    host.player.attend()
    world.run(lambda: watcher.scene.asked("pass"))

    watcher.restart()
    world.finish()

    assert watcher.scene.you == 1
    assert len(host.record.sittings) == 2


def test_a_player_who_changed_seat_is_not_retold_the_last_hand_with_the_old_seats_cards():
    world, (host, mover) = mid_hand(2, SHORT_GAME)
    host.player.ignores = {"deal"}
    world.run(lambda: mover.scene.scored)
    mover.command(cmd.Stand())
    world.run(lambda: mover.scene.you is None)
    mover.command(cmd.Sit(3))
    world.run(lambda: mover.scene.you == 3)

    mover.restart()

    assert (mover.scene.you, mover.told(ev.Dealt)[-1].cards) == (3, None)


def test_a_finished_game_gives_its_end_to_a_peer_that_missed_it():
    world, (one, other) = mid_hand(2)
    world.run(lambda: len(one.told(ev.Trick)) == 12)
    last = one if one.ledger.custody.runners[(one.scene.hand.trick.leader + 3) % 4] == one.key else other
    unlucky = other if last is one else one
    last.crash_when = lambda effect: (
        isinstance(effect, effects.Save) and last.ledger.game.over and unlucky.crash()
    )
    world.run(lambda: last.exit)
    totals, last.crash_when = last.scene.over.totals, None
    assert unlucky.scene.scored is None

    unlucky.start()
    last.start()

    assert world.finish() == totals


def test_a_spectator_is_offered_a_seat_that_comes_free():
    world, nodes = mid_hand(4)
    for node in nodes:
        node.player.ignores = {"play"}
    fifth = world.join()
    world.run(lambda: ev.Notice(notices.FULL) in fifth.events)
    nodes[2].command(cmd.Leave())
    world.run(lambda: ev.Notice(notices.FREE) in fifth.events)

    assert fifth.scene.you is None


def test_the_last_person_cannot_stand_and_their_leaving_closes_the_table():
    world, (host,) = mid_hand(1)
    host.player.ignores = {"play"}
    watcher = world.join(watch=True)
    world.run(lambda: watcher.told(ev.CaughtUp))
    host.command(cmd.Stand())
    assert "last person" in host.told(ev.Refused)[0].why

    host.command(cmd.Leave())
    world.run(lambda: watcher.exit)

    assert host.exit.failure is None
    assert watcher.exit.failure == "The last player has left, so the table is closed."


def test_standing_while_the_only_other_person_is_away_does_not_strand_the_game():
    world, (absent, stayer) = mid_hand(2)
    absent.crash()
    stayer.command(cmd.Stand())
    world.pass_time(5)
    stayer.command(cmd.Sit())
    agree_to_replace(stayer)

    assert world.finish([stayer])


def test_a_peer_that_crashes_holding_the_last_signature_is_not_left_in_a_game_of_its_own():
    world, (first, second, unlucky, absent) = mid_hand(4, replace(SHORT_GAME, to=1000))
    absent.crash()
    agree_to_replace(first, second, unlucky)
    unlucky.rewrite = lambda key, message: None if isinstance(message, Propose) else message
    world.run(lambda: len(unlucky.peer.parts.position.lineage) == 2)
    unlucky.crash()
    unlucky.rewrite = None
    world.run(lambda: first.scene.seated.seats[2].bot)

    unlucky.start()
    world.run(lambda: not first.scene.seated.seats[2].bot)

    assert not any(notice.text.startswith(splits.SPLIT) for notice in unlucky.told(ev.Notice))


def test_one_person_going_on_alone_does_not_take_the_game_from_the_other_three():
    world, (*three, loner) = mid_hand(4)
    loner.player.attend(ignores={"play"})
    world.sever(three, [loner])
    world.run(lambda: loner.told(ev.Voided))
    world.heal()

    assert_finished_the_same_hand(world, three)
