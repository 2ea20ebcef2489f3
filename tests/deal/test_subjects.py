"""Checks that could find different things never have one subject."""

from dataclasses import replace

from p2phearts.crypto.hashing import digest
from p2phearts.deal.checking import offence, subject_of_audit, subject_of_move
from p2phearts.deal.state import Stage
from p2phearts.engine import PRESETS, SEATS
from p2phearts.wire import steps
from tests.deal.dealing import after, played


def test_every_move_and_audit_has_a_subject_of_its_own():
    turns = [*played().turns, *played("hold").turns]
    subjects = [subject_of_move(turn.deal, seat, turn.step) for turn in turns for seat in SEATS]
    audits = {subject_of_audit(played(name).first(Stage.ESCROW).deal) for name in ("passing", "hold")}
    assert len({*subjects, *audits}) == len(subjects) + 2


def test_another_proof_of_the_same_move_has_another_subject():
    turn = played().first(Stage.PLAY)
    false = steps.Play(turn.step.slot, turn.step.card, bytes(len(turn.step.proof)))
    assert subject_of_move(turn.deal, turn.seat, false) != subject_of_move(turn.deal, turn.seat, turn.step)


def test_one_move_on_the_two_sides_of_a_fork_has_two_subjects():
    *_, choice = played().at(Stage.CHOOSE)
    passing = next(turn for turn in played().at(Stage.PASS) if turn.seat == choice.seat)
    other_slots = tuple(slot for slot in range(13) if slot not in choice.step.slots)[:3]
    sides = [after(choice.deal, choice.seat, step) for step in (choice.step, steps.Choose(other_slots))]

    assert [offence(deal, passing.seat, passing.step) is None for deal in sides] == [True, False]
    assert len({subject_of_move(deal, passing.seat, passing.step) for deal in sides}) == 2


def test_another_proof_of_shuffle_gives_the_audit_another_subject():
    *_, last = played().at(Stage.PROVE)
    sides = [after(last.deal, last.seat, step) for step in (last.step, steps.Prove(b""))]
    assert len({subject_of_audit(deal) for deal in sides}) == 2


def test_the_table_and_the_rules_are_part_of_a_subject():
    turn = played().first(Stage.PLAY)
    deal = turn.deal
    other_game = replace(deal.game, rules=PRESETS["standard"])
    deals = deal, replace(deal, table=digest("another")[:16]), replace(deal, game=other_game)
    assert len({subject_of_move(one, turn.seat, turn.step) for one in deals}) == 3


def test_the_order_in_which_a_stages_moves_came_is_no_part_of_a_subject():
    first, *_, last = played().at(Stage.SHARE)
    assert subject_of_move(first.deal, last.seat, last.step) == subject_of_move(
        last.deal, last.seat, last.step
    )
