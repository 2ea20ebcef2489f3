"""Who runs which seat when the company changes, and when that voids the hand."""

import pytest

from p2phearts.sitting.custody import Custody, Void
from p2phearts.wire.entries import Handover
from tests.sitting.people import ANN, BEN, CAT, DAN, EVE, sitting

FOUR = sitting(None, ANN, BEN, CAT, DAN)


def keys(*people):
    return tuple(one.key for one in people)


def test_bots_are_spread_and_spare_the_dealer():
    assert Custody.fresh(sitting(None, ANN, None, CAT)).runners == keys(ANN, CAT, CAT, ANN)


def test_an_absent_persons_key_is_lacked_until_three_parts_are_released():
    custody = Custody.fresh(FOUR).succeeded_by(sitting(FOUR, ANN, BEN, CAT), {})
    assert custody.runners == keys(ANN, BEN, CAT, BEN)

    lacked = []
    for author, holder in [(ANN, 0), (ANN, 1), (ANN, 0), (BEN, 1), (CAT, 2)]:
        custody = custody.after_release(author.key, holder, 3, b"")
        lacked.append(custody.lacks(3))

    assert lacked == [True, True, True, True, False]
    assert (custody.owed, custody.after_move(3).owed) == ([3], [])


@pytest.mark.parametrize(("to", "lacked"), [(BEN, False), (CAT, True)])
def test_a_handover_counts_only_to_the_seats_heir(to, lacked):
    handovers = {DAN.key: (Handover(3, to.key, b""),)}

    assert Custody.fresh(FOUR).succeeded_by(sitting(FOUR, ANN, BEN, CAT), handovers).lacks(3) is lacked


@pytest.mark.parametrize(
    ("seats", "why"), [((ANN, BEN), "Two seats went at once"), ((ANN, BEN, CAT, EVE), "Someone new sat down")]
)
def test_a_hand_that_cannot_go_on_is_void(seats, why):
    with pytest.raises(Void, match=why):
        Custody.fresh(FOUR).succeeded_by(sitting(FOUR, *seats), {})


def test_only_a_seats_runner_can_say_that_its_key_is_lost():
    custody = Custody.fresh(FOUR).succeeded_by(sitting(FOUR, ANN, BEN, CAT), {})

    assert [custody.after_loss(one.key, 3).lost for one in (ANN, BEN)] == [None, 3]


def test_a_lost_key_names_all_who_could_be_at_fault():
    three = sitting(FOUR, ANN, BEN, CAT)
    custody = Custody.fresh(FOUR).succeeded_by(three, {})
    custody = custody.after_release(CAT.key, 2, 3, b"").after_loss(BEN.key, 3)

    with pytest.raises(Void, match=r"says Ben's computer\. If so, the damage came from Dan or Cat\."):
        custody.succeeded_by(sitting(three, ANN, BEN, CAT), {})
