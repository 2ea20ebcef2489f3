"""The company that a peer would propose, and those that it would agree to."""

from dataclasses import replace

import pytest

from p2phearts.table.company.seating import PATIENCE, PROVING_SECONDS, SPLIT_SECONDS
from p2phearts.table.company.votes.vote import Vote
from p2phearts.table.company.wish import ANY_SEAT
from p2phearts.table.phase import Trigger
from tests.sitting.people import ANN, BEN, CAT, DAN, EVE, company, proposal, sitting
from tests.table.viewpoint import Viewpoint, keys


@pytest.fixture
def ann():
    return Viewpoint.in_game(ANN, ANN, BEN, CAT)


def proposed(view, now=0):
    view.parts.seating.update(view.ledger, now)
    return view.parts.seating.company(view.ledger, now)


def accepts(view, *seats):
    return view.parts.seating.accepts(view.ledger, sitting(view.ledger.sitting, *seats), 0)


def test_a_settled_table_needs_no_new_sitting(ann):
    assert proposed(ann) == company(ANN, BEN, CAT)
    assert not ann.parts.seating.calls_for_sitting(ann.ledger, proposed(ann))


def test_nobody_is_dropped_for_being_away_until_this_person_agrees(ann):
    ann.lose(CAT)
    ann.hear(BEN, votes=keys(CAT))
    ann.parts.votes.update(ann.ledger, (), (), (), 5)
    assert (proposed(ann, 5), accepts(ann, ANN, BEN)) == (company(ANN, BEN, CAT), False)

    ann.parts.replacing.answer(CAT.key, agree=True)
    ann.parts.votes.update(ann.ledger, (), (), (), 6)

    assert (proposed(ann, 6), accepts(ann, ANN, BEN)) == (company(ANN, BEN), True)


def test_any_kind_of_vote_can_unseat_someone(ann):
    class AgainstBen(Vote):
        update = asks = standings = undecided = None

        def consents(self):
            return {BEN.key}

        def carried(self, now):
            return {BEN.key}

    votes = ann.parts.votes
    ann.parts.seating.votes = replace(votes, kinds=(*votes.kinds, AgainstBen()))

    assert (proposed(ann), accepts(ann, ANN, None, CAT)) == (company(ANN, None, CAT), True)


def test_a_cheat_is_dropped_and_no_company_with_one_is_accepted(ann):
    ann.parts.cheats.name(BEN.key, "cheated")

    assert proposed(ann) == company(ANN, None, CAT)
    assert (accepts(ann, ANN, None, CAT), accepts(ann, ANN, BEN, CAT)) == (True, False)


@pytest.mark.parametrize("case", ["unproven", "caught here", "someone is away"])
def test_a_cheat_is_played_with_only_when_the_others_have_had_time_to_see_the_proof_in_vain(ann, case):
    ann.parts.cheats.name(BEN.key, "cheated", ann.ledger.sitting if case == "caught here" else None)
    if case == "someone is away":
        ann.lose(CAT)
    assert proposed(ann, 0) == company(ANN, None, CAT)

    assert proposed(ann, PROVING_SECONDS) == company(ANN, BEN if case == "unproven" else None, CAT)
    assert accepts(ann, ANN, None, CAT)


def test_someone_who_stood_keeps_the_seat_if_they_ask_for_it_in_time(ann):
    ann.see_leave(BEN)
    assert proposed(ann) == company(ANN, None, CAT)

    ann.hear(BEN, wants=ANY_SEAT)

    assert proposed(ann) == company(ANN, BEN, CAT)
    assert ann.parts.seating.calls_for_sitting(ann.ledger, proposed(ann))


def test_someone_who_sits_in_another_game_is_dropped_after_a_moment(ann):
    ann.parts.register.take(proposal(ann.ledger.sitting, None, None, CAT), None)

    assert proposed(ann, 0) == company(ANN, BEN, CAT)
    assert proposed(ann, SPLIT_SECONDS) == company(ANN, BEN)


def test_an_asker_is_offered_a_free_seat_for_a_while(ann):
    ann.hear(DAN, wants=(0, 3))

    assert proposed(ann, 0) == proposed(ann, PATIENCE - 1) == company(ANN, BEN, CAT, DAN)
    assert ann.parts.seating.has_askers(ann.ledger, PATIENCE - 1)
    assert proposed(ann, PATIENCE) == company(ANN, BEN, CAT)


def test_an_askers_time_does_not_run_while_someone_is_away(ann):
    ann.hear(DAN, wants=ANY_SEAT)
    ann.lose(CAT)
    proposed(ann, 0)
    ann.hear(CAT, 100)

    assert proposed(ann, 100) == company(ANN, BEN, CAT, DAN)


def test_someone_who_asks_for_a_seat_in_another_game_gets_none_here(ann):
    ann.hear(DAN, wants=ANY_SEAT, sitting=bytes(32))

    assert proposed(ann) == company(ANN, BEN, CAT)


def test_a_newcomer_is_accepted_only_once_their_status_is_known(ann):
    ann.hear(DAN, wants=ANY_SEAT)

    assert (accepts(ann, ANN, BEN, CAT, DAN), accepts(ann, ANN, BEN, CAT, EVE)) == (True, False)


def test_a_spectator_takes_only_a_seat_that_it_wants_beside_half_of_the_table():
    dan = Viewpoint.in_game(DAN, ANN, BEN, CAT)
    dan.parts.wish.ask_for(3)

    assert accepts(dan, ANN, BEN, None, DAN)
    assert not accepts(dan, ANN, BEN, DAN)
    assert not accepts(dan, ANN, None, None, DAN)


def test_a_peer_that_is_leaving_agrees_to_nothing(ann):
    assert accepts(ann, ANN, BEN, CAT)

    ann.parts.lifecycle.on(Trigger.LEFT)

    assert not accepts(ann, ANN, BEN, CAT)


def test_the_last_person_cannot_stand_and_wants_their_own_seat_first():
    ben = Viewpoint.in_game(BEN, ANN, BEN)
    ben.parts.wish.give_up()
    proposed(ben)
    assert ben.parts.wish.wants == ()

    ben.see_leave(ANN)
    proposed(ben)

    assert ben.parts.wish.wants == (1, 0, 2, 3)


def test_a_spectator_of_a_full_table_stops_asking():
    eve = Viewpoint.in_game(EVE, ANN, BEN, CAT, DAN)

    eve.parts.seating.forget_wish_if_full(eve.ledger)

    assert eve.parts.wish.wants == ()
