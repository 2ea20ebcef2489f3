"""Which proposals a peer keeps."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from p2phearts.crypto.group import Invalid
from p2phearts.sitting.register import MOST_RIVALS, MOST_STRAYS, Register
from tests.sitting.people import ANN, BEN, CAT, DAN, EVE, TABLE, proposal, sitting

FIRST = sitting(None, ANN, BEN, CAT)


def started():
    register = Register(TABLE)
    register.take(FIRST.message, None)
    return register


@settings(derandomize=True, max_examples=20, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from([BEN, CAT, DAN])), min_size=1, max_size=4))
def test_signatures_merge_however_they_arrive(batches):
    register = Register(TABLE)

    for batch in batches:
        register.take(proposal(None, ANN, BEN, CAT, DAN, signers=[ANN, *batch]), None)

    missing = [one.key for one in (BEN, CAT, DAN) if all(one not in batch for batch in batches)]
    (kept,) = (*register.open.values(), *register.complete.values())
    assert (kept.unsigned, bool(register.complete)) == (missing, not missing)


def test_only_a_proposers_highest_open_proposal_is_kept():
    register = started()

    taken = [register.take(proposal(FIRST, ANN, BEN, round_=n, signers=[BEN]), None) for n in (3, 5, 4)]

    assert [one is not None for one in taken] == [True, True, False]
    assert register.open[BEN.key].rank[0] == 5


def test_a_proposal_waits_for_its_parent():
    assert Register(TABLE).take(proposal(FIRST, ANN, BEN), None) is None


@pytest.mark.parametrize(
    "message",
    [
        pytest.param(proposal(None, BEN, ANN), id="a first sitting by a guest"),
        pytest.param(proposal(FIRST, EVE, BEN), id="a proposer who did not sit"),
        pytest.param(proposal(FIRST, BEN, ANN), id="a change of seats"),
        pytest.param(proposal(FIRST, ANN, BEN, round_=1), id="a round that does not rise"),
        pytest.param(proposal(FIRST, ANN, BEN, cut=()), id="no cut"),
        pytest.param(replace(proposal(FIRST, ANN), signatures=(bytes(64), None, None, None)), id="a forgery"),
    ],
)
def test_what_no_honest_peer_would_send_is_refused(message):
    with pytest.raises(Invalid):
        started().take(message, None)


def test_one_proposers_rival_sittings_are_bounded():
    register = started()

    for round_ in range(2, MOST_RIVALS + 10):
        register.take(proposal(FIRST, None, BEN, round_=round_), None)

    assert len(register.complete) == 1 + MOST_RIVALS


def test_junk_from_one_bringer_is_bounded_and_keeps_out_nothing_from_another():
    register, junk = started(), FIRST
    current = register.complete[FIRST.id]
    for _ in range(MOST_STRAYS + 9):
        junk = sitting(junk, None, BEN)
        register.take(junk.message, current, bringer=BEN.key)
    assert len(register.complete) == 2 + MOST_STRAYS

    other = register.take(proposal(FIRST, ANN, BEN, signers=[BEN, ANN]), current, bringer=CAT.key)

    assert register.take(proposal(other, ANN, BEN), current, bringer=CAT.key).complete


def test_a_proposers_junk_leaves_room_for_what_it_proposed_with_others():
    register = started()
    for round_ in range(3, MOST_RIVALS + 10):
        register.take(proposal(FIRST, None, BEN, round_=round_), None)

    assert register.take(proposal(FIRST, ANN, BEN, signers=[BEN, ANN]), None).complete
