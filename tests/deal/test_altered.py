"""An honest move with any one field changed to another valid value is an offence."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from p2phearts.crypto import sealing
from p2phearts.crypto.group import IDENTITY, G, Point
from p2phearts.deal import claims
from p2phearts.deal.checking import offence
from p2phearts.deal.state import Stage, others
from p2phearts.engine import DECK
from tests.crypto.altering import SHUFFLE_POINTS, each_field_altered
from tests.crypto.curve import TORSION, encoded
from tests.deal.dealing import Turn, played

ALL = 2 * 52
FIELDS = [
    ("passing", Stage.REVEAL, "key", ALL),
    ("passing", Stage.REVEAL, "proof", 0),
    ("passing", Stage.ESCROW, "points", ALL),
    ("passing", Stage.SHARE, "shares", ALL),
    ("passing", Stage.SHARE, "proof", 0),
    ("passing", Stage.PASS, "cards", ALL),
    ("passing", Stage.PASS, "proof", 0),
    ("passing", Stage.READY, "cards", ALL),
    ("passing", Stage.READY, "shuffle_proof", SHUFFLE_POINTS),
    ("hold", Stage.READY, "proof", 0),
    ("passing", Stage.PLAY, "proof", 0),
]
"""A game, a stage, a field of its step, and how many points that starts with."""

every_field = pytest.mark.parametrize(
    ("name", "stage", "field", "points"), FIELDS, ids=[f"{row[1].name} {row[2]}" for row in FIELDS]
)


def passes(turn: Turn, **changes: object) -> bool:
    deal, step = turn.deal, changed(turn.step, **changes)
    if deal.stage is Stage.REVEAL:
        # The cheat committed to this very Reveal, so the commitment is not what refuses it.
        deal = replace(deal, commits=(claims.commitment(deal, turn.seat, step),) * 4)
    return offence(deal, turn.seat, step) is None


def play(*, with_legality: bool) -> Turn:
    return next(turn for turn in played().at(Stage.PLAY) if (len(turn.step.proof) > 64) == with_legality)


@every_field
def test_every_point_and_scalar_matters(name, stage, field, points):
    turn = played(name).first(stage)
    assert passes(turn)
    altered = each_field_altered(getattr(turn.step, field), points=points)
    assert [index for index, raw in altered if passes(turn, **{field: raw})] == []


@every_field
def test_misshapen_bytes_are_an_offence_and_not_a_crash(name, stage, field, points):
    turn = played(name).first(stage)
    raw = getattr(turn.step, field)
    for other in b"", raw[:-1], raw[:-32], raw + raw[-32:], b"\xff" * len(raw), bytes(len(raw)):
        assert not passes(turn, **{field: other})


def test_every_scalar_of_a_proof_of_legality_matters():
    turn = play(with_legality=True)
    assert [index for index, raw in each_field_altered(turn.step.proof) if passes(turn, proof=raw)] == []
    assert not passes(turn, proof=turn.step.proof[:64])


def test_the_proof_about_the_two_of_clubs_is_checked_after_a_pass_too():
    turn = played().first(Stage.READY)
    assert not passes(turn, proof=next(each_field_altered(turn.step.proof))[1])
    assert not passes(turn, has_two=not turn.step.has_two)


@pytest.mark.parametrize("with_legality", [False, True])
def test_a_play_is_proven_for_one_slot_and_one_card(with_legality):
    turn = play(with_legality=with_legality)
    assert [slot for slot in range(13) if passes(turn, slot=slot)] == [turn.step.slot]
    assert [card for card in DECK if passes(turn, card=int(card))] == [turn.step.card]


def test_a_deck_has_104_points():
    turn = played().first(Stage.SHUFFLE)
    assert not any(passes(turn, deck=other) for other in (turn.step.deck[:-64], turn.step.deck + G.raw * 2))


@pytest.mark.parametrize(
    ("stage", "field"), [(Stage.SHARE, "shares"), (Stage.PASS, "cards"), (Stage.READY, "cards")]
)
def test_a_point_outside_the_group_is_an_offence(stage, field):
    turn = played().first(stage)
    raw = getattr(turn.step, field)
    for point in IDENTITY.raw, encoded(2), (Point(raw[-32:]) + TORSION[1]).raw:
        assert not passes(turn, **{field: raw[:-32] + point})


def test_a_reveal_has_to_be_the_one_committed_to():
    turn = played().first(Stage.REVEAL)
    for changes in {"nonce": bytes(32)}, {"sealing_key": sealing.public_key(bytes(32))}:
        assert passes(turn, **changes)
        assert offence(turn.deal, turn.seat, changed(turn.step, **changes))


def test_a_sealing_key_of_small_order_is_an_offence():
    assert not passes(played().first(Stage.REVEAL), sealing_key=bytes(32))


@pytest.mark.parametrize("slots", [(0, 0, 1), (0, 1, 1), (1, 0, 2), (0, 2, 1)])
def test_the_chosen_slots_are_different_and_in_order(slots):
    assert not passes(played().first(Stage.CHOOSE), slots=slots)


def test_a_ready_carries_nothing_that_its_hand_does_not_call_for():
    hold, shooter = played("hold").first(Stage.READY), played("shooter opens").first(Stage.READY)
    assert not passes(hold, cards=shooter.step.cards)
    assert not passes(hold, shuffle_proof=shooter.step.shuffle_proof)
    assert not passes(shooter, has_two=True)
    assert not passes(shooter, proof=hold.step.proof)


@pytest.mark.parametrize("stage", [Stage.SHARE, Stage.PASS, Stage.READY, Stage.PLAY])
def test_a_proof_is_no_use_at_another_table_or_in_another_deal(stage):
    turn = played().first(stage)
    assert offence(replace(turn.deal, table=b"t" * 16), turn.seat, turn.step)
    assert offence(replace(turn.deal, digests=(bytes(32), *turn.deal.digests[1:])), turn.seat, turn.step)


def test_a_seat_cannot_copy_the_key_of_another():
    turn = played().first(Stage.REVEAL)
    assert not passes(replace(turn, reader=played().readers[others(turn.seat)[0]]))
