"""When a peer proposes, and what it signs."""

import pytest

from p2phearts.table import effects
from p2phearts.table.company.pacing import ANSWER_SECONDS, FREE_ANSWERS
from p2phearts.table.company.proposer import LEAP
from p2phearts.table.company.wish import ANY_SEAT
from p2phearts.wire.entries import Head
from p2phearts.wire.sittings import Propose
from tests.sitting.people import ANN, BEN, CAT, DAN, company, proposal
from tests.table.viewpoint import Viewpoint


def signed_at(view, now):
    """The proposals that it signs. Each is saved before it is sent."""
    view.parts.proposer.settle(now)
    first = view.drain()[:1]
    records = first[0].records if first and isinstance(first[0], effects.Save) else ()
    return [record.proposal for record in records if isinstance(record, Propose)]


def offer(view, **how):
    message = proposal(view.ledger.sitting, ANN, BEN, CAT, signers=[ANN], **how)
    view.parts.register.take(message, view.ledger.sitting)
    return message.proposal


@pytest.fixture
def ben():
    return Viewpoint.in_game(BEN, ANN, BEN, CAT)


def test_the_lowest_seat_proposes_at_once_and_the_others_only_if_it_does_not(ben):
    ann = Viewpoint.in_game(ANN, ANN, BEN, CAT)
    for view in (ann, ben):
        assert signed_at(view, 0) == []
        view.hear(DAN, wants=ANY_SEAT)

    assert [one.company for one in signed_at(ann, 10)] == [company(ANN, BEN, CAT, DAN)]
    assert signed_at(ben, 10) == signed_at(ben, 10.9) == []
    assert [one.company for one in signed_at(ben, 12)] == [company(ANN, BEN, CAT, DAN)]


def test_nothing_is_proposed_that_an_absent_person_would_have_to_sign(ben):
    ben.hear(DAN, wants=ANY_SEAT)
    ben.lose(CAT)

    assert signed_at(ben, 0) == signed_at(ben, 10) == []


def test_signing_freezes_a_peer_and_it_asks_again_if_nothing_comes_of_it(ben):
    offered = offer(ben)

    assert signed_at(ben, 0) == [offered]
    assert (ben.parts.position.frozen, ben.parts.proposer.unsigned()) == (True, [CAT.key])
    assert signed_at(ben, 1) == []
    assert [(one.proposer, one.round) for one in signed_at(ben, 5)] == [(BEN.key, offered.round + 1)]


def test_a_cut_of_entries_that_have_not_come_is_not_signed(ben):
    offer(ben, cut=(Head(1, bytes(32)),) * 3)

    assert signed_at(ben, 0) == []


def test_a_far_higher_round_waits_a_second_for_each_leap(ben):
    offered = offer(ben, round_=3 * LEAP)

    assert [signed_at(ben, now) for now in (0, 1, 2)] == [[], [], [offered]]


def test_a_proposer_who_keeps_replacing_its_proposal_is_answered_only_now_and_then(ben):
    answered = [offer(ben, round_=2 + count) in signed_at(ben, 0) for count in range(FREE_ANSWERS + 3)]
    assert answered == [True] * FREE_ANSWERS + [False] * 3

    assert offer(ben, round_=99) in signed_at(ben, ANSWER_SECONDS)
