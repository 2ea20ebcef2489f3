"""Hints from real processes."""

from tests.e2e.program import LOOPBACK
from tests.e2e.room import ONE_HAND


def test_solo_always_has_hints_and_the_table_takes_what_they_advise(room):
    solo = room.start("solo", *ONE_HAND)
    assert solo.expect("table")["hints"] is True
    solo.send("hints off")
    assert solo.expect("refused")["why"] == "A game against the bots always has hints."
    solo.send("deal")
    for what, count in (("pass", 3), ("play", 1)):
        solo.expect("ask", what=what)
        solo.send("hint")
        hint = solo.expect("hint")
        assert (len(hint["cards"]), hint["why"][-1], "choice" in hint) == (count, ".", False)
        solo.send(" ".join([what, *hint["cards"]]))
    solo.expect("played", seat=0, card=hint["cards"][0])
    assert len(solo.told("refused")) == 1


def test_a_host_opens_with_hints_and_can_turn_them_off(room):
    host = room.start("host", "--hints", *LOOPBACK)
    assert host.expect("table")["hints"] is True
    host.send("hints off")
    assert host.expect("table")["hints"] is False
    host.send("hint")
    assert host.expect("refused")["why"] == "Hints are off at this table."
