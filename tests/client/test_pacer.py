from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.api import events as ev
from p2phearts.api.settings import Settings
from p2phearts.client.pacer import LONGEST_BACKLOG, PACES, Pace, Pacer, Sweep, pace_of
from tests.client.clock import SteppedClock
from tests.client.script import SEATED, Script, shuffled
from tests.engine.positions import quick


def paced(pace):
    clock, shown = SteppedClock(), []
    return clock, shown, Pacer(clock, lambda: pace, lambda beat: shown.append((clock.now, beat)))


def a_hand(seed=0):
    script = Script(shuffled(seed))
    return [SEATED, script.dealt, *script.run_out(), script.scored()]


@quick(40)
@given(st.sampled_from([*PACES.values()]), st.lists(st.none() | st.floats(0, 3), min_size=68, max_size=68))
def test_every_event_is_shown_once_and_in_order_whatever_the_player_does(pace, doings):
    clock, shown, pacer = paced(pace)
    for event, wait in zip(events := a_hand(), doings, strict=True):
        pacer.push(event)
        pacer.skip() if wait is None else clock.advance(wait)
    while pacer.behind:
        pacer.skip()
    assert [beat for _, beat in shown if beat != Sweep()] == events
    assert not clock.advance(100)


def test_the_others_cards_and_a_finished_trick_each_get_their_time():
    clock, shown, pacer = paced(Pace(1, 10))
    for event in a_hand():
        pacer.push(event)
    clock.advance(1000)
    assert shown[-1][0] == 3 * 13 * 1 + 13 * 10


def test_chat_overtakes_the_cards():
    _, shown, pacer = paced(PACES["slow"])
    for event in [*a_hand(), ev.Said("Ben", "hi")]:
        pacer.push(event)
    assert (shown[-1][1], pacer.behind) == (ev.Said("Ben", "hi"), True)


def test_the_backlog_is_bounded_even_while_a_trick_waits_for_a_key():
    _, shown, pacer = paced(PACES["key"])
    for event in (events := a_hand() * 10):
        pacer.push(event)
    assert len(events) + 13 * 10 - len(shown) == LONGEST_BACKLOG


@pytest.mark.parametrize(
    ("setting", "spoken", "attended", "pace"),
    [
        ("slow", False, True, PACES["slow"]),
        ("slow", True, True, Pace(0, 0)),
        ("key", True, True, Pace(0, inf)),
        ("key", True, False, Pace(0, 0)),
    ],
)
def test_speech_has_no_pauses_and_nothing_waits_for_a_key_that_cannot_come(setting, spoken, attended, pace):
    assert pace_of(Settings(pace=setting), spoken=spoken, attended=attended) == pace
