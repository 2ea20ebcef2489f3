"""Which sitting a peer follows."""

import pytest

from p2phearts.log.chains import Log
from p2phearts.sitting.cuts import Fit
from p2phearts.sitting.position import Position
from p2phearts.sitting.register import Register
from tests.sitting.people import ANN, BEN, CAT, DAN, EVE, TABLE, proposal, write_moves


class Onlooker:
    def __init__(self, me):
        self.log, self.register = Log(), Register(TABLE)
        self.position = Position(me.key, self.register, self.log)

    def learn(self, parent, *seats, **how):
        return self.register.take(proposal(parent, *seats, **how), self.position.current)

    def follow(self, gone=(), fit=Fit.GOOD, keeps=True):
        while self.position.follow({one.key for one in gone}, lambda cut: fit, lambda sitting: keeps):
            pass
        return self.position.current


@pytest.fixture
def dan():
    """Dan, in a first sitting of four."""
    dan = Onlooker(DAN)
    dan.first = dan.learn(None, ANN, BEN, CAT, DAN)
    assert dan.follow() is dan.first
    return dan


def test_a_peer_moves_to_the_highest_sitting_that_seats_it(dan):
    highest = dan.learn(dan.first, ANN, None, None, DAN, round_=7)
    dan.learn(dan.first, ANN, BEN, None, DAN, round_=3)

    assert dan.follow() is highest


def test_a_proposal_is_not_followed_until_all_have_signed(dan):
    dan.learn(dan.first, ANN, BEN, CAT, DAN, signers=[ANN, BEN, DAN])
    assert dan.follow() is dan.first

    whole = dan.learn(dan.first, ANN, BEN, CAT, DAN, signers=[ANN, CAT])
    assert dan.follow() is whole


@pytest.mark.parametrize(
    ("seats", "gone", "followed"),
    [((ANN, BEN), (), True), ((ANN,), (), False), ((ANN,), (BEN, CAT), True), ((ANN,), (ANN,), False)],
)
def test_a_sitting_without_the_peer_needs_half_of_those_who_remain(dan, seats, gone, followed):
    later = dan.learn(dan.first, *seats)

    assert dan.follow(gone) is (later if followed else dan.first)


def test_a_cut_that_rewinds_the_game_makes_another_game(dan):
    later = dan.learn(dan.first, ANN, BEN)

    assert dan.follow(fit=Fit.STALE) is dan.first
    assert dan.position.elsewhere() == {ANN.key, BEN.key}
    assert dan.position.rival([later.id]) is later


@pytest.mark.parametrize("seats", [(ANN, BEN), (ANN, BEN, CAT, DAN)])
def test_a_sitting_that_loses_a_settled_hand_is_another_game_even_if_the_peer_signed_it(dan, seats):
    dan.learn(dan.first, *seats)

    assert dan.follow(keeps=False) is dan.first


def test_a_cut_that_is_still_on_its_way_is_waited_for(dan):
    later = dan.learn(dan.first, ANN, BEN, EVE)

    assert dan.follow(fit=Fit.AHEAD) is dan.first
    assert (dan.position.elsewhere(), dan.position.rival([later.id])) == (set(), None)
    assert dan.position.has_sat(EVE.key)
    assert dan.follow() is later


@pytest.mark.parametrize("played", [False, True])
def test_a_sitting_is_overtaken_only_if_the_others_never_used_it(dan, played):
    own = dan.learn(dan.first, ANN, BEN, CAT, DAN)
    assert dan.follow() is own
    write_moves(dan.log.chain(own.id, BEN.key), BEN, own.id, int(played))

    theirs = dan.learn(dan.first, ANN, BEN, CAT, round_=5)

    assert dan.follow() is (own if played else theirs)


def test_a_signature_freezes_a_peer_until_a_sitting_of_that_rank(dan):
    assert not dan.position.frozen
    dan.position.promise((5, ANN.key))
    dan.position.promise((2, ANN.key))

    dan.learn(dan.first, ANN, BEN, CAT, DAN, round_=4)
    dan.follow()
    assert dan.position.frozen

    dan.learn(dan.first, ANN, BEN, CAT, DAN, round_=5)
    dan.follow()
    assert not dan.position.frozen


def test_a_game_that_was_given_up_does_not_draw_the_peer_back(dan):
    rival = dan.learn(dan.first, ANN, BEN, round_=2)
    own = dan.learn(dan.first, None, None, CAT, DAN, round_=3)
    dan.position.promise(own.rank)
    assert dan.follow() is own

    dan.position.adopt(rival)

    assert dan.follow() is rival


def test_a_newcomer_starts_from_the_sitting_that_the_dealer_named():
    elsewhere, eve = Onlooker(ANN), Onlooker(EVE)
    named = elsewhere.learn(elsewhere.learn(None, ANN, BEN), None, BEN)
    eve.position.start_from(named.id)

    first = eve.learn(None, ANN, BEN)
    assert eve.follow() is None

    eve.learn(first, None, BEN)
    assert eve.follow().id == named.id
