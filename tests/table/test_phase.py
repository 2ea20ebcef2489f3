"""The table of transitions, and a peer's way through it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.api import commands as cmd
from p2phearts.table import effects, inputs
from p2phearts.table.phase import TRANSITIONS, Lifecycle, Phase, Trigger
from p2phearts.wire.messages import Lobby, Refuse, Welcome
from p2phearts.wire.sittings import Propose
from tests.sitting.people import ANN, BEN, TERMS, company, proposal, sitting
from tests.table.viewpoint import Viewpoint, admission

HISTORIES = st.lists(st.sampled_from([one for one in Trigger if one is not Trigger.CLOSED]), max_size=12)


def reachable(start):
    found, queue = {start}, [start]
    while queue:
        fresh = set(TRANSITIONS[queue.pop()].values()) - found
        found |= fresh
        queue += fresh
    return found


def after(triggers):
    lifecycle = Lifecycle()
    for trigger in triggers:
        lifecycle.on(trigger)
    return lifecycle


def test_every_phase_can_be_reached_and_every_trigger_does_something():
    assert reachable(Phase.KNOCKING) == set(Phase) == TRANSITIONS.keys()
    assert {trigger for row in TRANSITIONS.values() for trigger in row} == set(Trigger)


@pytest.mark.parametrize("phase", [Phase.LEAVING, Phase.LEAVING_UNTOLD, Phase.OVER, Phase.CLOSED])
def test_there_is_no_way_back_to_being_asked(phase):
    assert not any(later.asks for later in reachable(phase))


def test_a_result_that_was_told_is_never_taken_back():
    assert reachable(Phase.OVER) == {Phase.OVER, Phase.CLOSED}


@given(HISTORIES)
def test_a_person_can_always_leave_and_is_told_no_more_for_it(history):
    before, phase = after(history).phase, after([*history, Trigger.LEFT]).phase

    assert phase is Phase.CLOSED or (phase.leaving and phase.tells == before.tells)


@given(HISTORIES)
def test_a_peer_can_always_close_and_the_first_reason_stands(history):
    lifecycle = after(history)
    expected = None if lifecycle.phase is Phase.CLOSED else "first"

    lifecycle.close("first")
    lifecycle.close("second")

    assert (lifecycle.phase, lifecycle.failure) == (Phase.CLOSED, expected)


def phases(peer, *givens):
    return [(peer.handle(given, 0), peer.phase)[1] for given in givens]


def from_host(*messages):
    return [inputs.Received(ANN.key, message) for message in messages]


def test_a_guest_goes_from_the_door_through_the_lobby_to_a_change_of_company():
    first = sitting(None, ANN, BEN)
    messages = [
        Welcome(admission(BEN), None),
        Lobby(1, TERMS, first.company),
        proposal(None, ANN, BEN, signers=[ANN]),
    ]
    ben = Viewpoint(BEN)

    seen = phases(ben.peer, inputs.LinkUp(ANN.key), *from_host(*messages))
    assert seen == [Phase.KNOCKING, Phase.ARRIVING, Phase.LOBBY, Phase.PLAYING]

    ben.parts.proposer.propose(company(ANN, BEN), ben.parts.proposer.cut(ben.ledger), 0)
    (own,) = {message for message in ben.sent_to(ANN) if isinstance(message, Propose)}
    whole = proposal(first, ANN, BEN, cut=own.proposal.cut, signers=[BEN, ANN])
    seen = phases(ben.peer, inputs.Tick(), *from_host(whole), inputs.Commanded(cmd.Leave()))
    assert seen == [Phase.RESEATING, Phase.PLAYING, Phase.LEAVING]


def test_a_latecomer_catches_up_until_the_others_have_no_more_to_send():
    first, ben = sitting(None, ANN), Viewpoint(BEN, watch=True)

    seen = phases(
        ben.peer, inputs.LinkUp(ANN.key), *from_host(Welcome(admission(BEN), first.id), first.message)
    )
    assert seen == [Phase.KNOCKING, Phase.ARRIVING, Phase.CATCHING_UP]

    assert phases(ben.peer, *from_host(ben.parts.gossip.have())) == [Phase.PLAYING]


def test_a_closed_peer_exits_once_and_does_nothing_more():
    peer = Viewpoint(BEN).peer
    peer.handle(inputs.LinkUp(ANN.key), 0)

    assert peer.handle(*from_host(Refuse("No.")), 0) == [effects.Exit("No.")]
    assert peer.handle(inputs.Tick(), 1) == []
