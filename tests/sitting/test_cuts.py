"""Where a sitting's chains may end."""

import pytest

from p2phearts.log.chains import Chain
from p2phearts.sitting.cuts import LONGEST_RETREAT, Cuts, Fit
from tests.sitting.people import ANN, BEN, write_moves

SITTING = bytes(32)
APPLIED = LONGEST_RETREAT + 4


def chain_of(author, count, branch=0):
    chain = Chain(SITTING)
    write_moves(chain, author, SITTING, count, branch)
    return chain


ANNS, BENS = chain_of(ANN, 3), chain_of(BEN, APPLIED + 2)
OTHER_BRANCH = chain_of(BEN, APPLIED, branch=1)
HONEST = Cuts({ANN.key: ANNS, BEN.key: BENS}, {ANN.key: 2, BEN.key: APPLIED}, ())
FORKED = Cuts(HONEST.chains, HONEST.applied, {BEN.key})


def cut(bens):
    return {ANN.key: ANNS.head(2), BEN.key: bens}


def test_a_peer_proposes_what_it_has_applied():
    assert HONEST.own([]) == (ANNS.head(2), BENS.head(APPLIED))


@pytest.mark.parametrize(("offset", "fit"), [(-1, Fit.STALE), (0, Fit.GOOD), (1, Fit.AHEAD)])
def test_a_signer_wants_exactly_what_it_has_applied(offset, fit):
    assert HONEST.fit(cut(BENS.head(APPLIED + offset))) is fit


@pytest.mark.parametrize(("back", "fit"), [(LONGEST_RETREAT, Fit.GOOD), (LONGEST_RETREAT + 1, Fit.STALE)])
def test_a_cut_gives_up_only_so_many_moves(back, fit):
    short = cut(BENS.head(APPLIED - back))

    assert (HONEST.fit_unsigned(short), FORKED.fit(short)) == (fit, fit)


def test_a_cut_on_another_branch_is_stale():
    elsewhere = cut(OTHER_BRANCH.head())

    assert (HONEST.fit_unsigned(elsewhere), FORKED.fit(elsewhere)) == (Fit.STALE, Fit.STALE)


def test_after_a_fork_the_forker_is_walked_back_and_the_others_are_whole():
    assert FORKED.own([cut(OTHER_BRANCH.head())]) == (ANNS.head(3), BENS.head(APPLIED - 1))
