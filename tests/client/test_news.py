from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.client.manner import Manner
from p2phearts.client.news import Readied, Remark, SatDown, Sign, Taken
from tests.client.rig import seated, visiting
from tests.client.script import SEATED, TABLE, Script

ANN, BEN, CARLA, ROBIN = SEATED.seats
DOT = ev.Occupant("Dot", False, 3)
FULL = (ANN, BEN, CARLA, DOT)


@pytest.mark.parametrize(
    ("before", "after", "heard"),
    [
        (SEATED, SEATED, []),
        (SEATED, replace(SEATED, seats=FULL), [SatDown(3, moved=False)]),
        (SEATED, replace(SEATED, seats=(ANN, CARLA, BEN, ROBIN)), [SatDown(1, True), SatDown(2, True)]),
        (SEATED, replace(SEATED, dealer=2), [Remark("Carla deals from now on.")]),
        (
            ev.Seated(None, 0, FULL),
            replace(SEATED, you=None),
            [Remark("Dot got up."), Remark("Robin, a bot, took seat 4."), Sign.SEAT_FREED],
        ),
    ],
)
async def test_a_change_of_seats_is_told_as_what_changed(before, after, heard):
    async with visiting(TABLE, before) as visitor:
        assert visitor.heard() == [Sign.ARRIVED]
        await visitor.tell(after)
        assert visitor.heard() == heard


async def test_names_are_written_in_the_interfaces_manner():
    async with seated(manner=Manner(called=str.upper)) as visitor:
        await visitor.tell(ev.Away(1), ev.Gathering(("Dot", "Eve")), ev.Ask("admit", name="Fay"))
        assert visitor.heard()[:2] == [Remark("BEN is away."), Remark("DOT and EVE are watching.")]
        (knock,) = visitor.now.requests
        assert (knock.text, knock.yes.action.name) == ("FAY asks to join.", "Fay")


async def test_a_hand_has_thirteen_tricks_and_breaks_hearts_once():
    async with seated(manner=Manner(spoken=True)) as visitor:
        script = Script()
        await visitor.tell(script.dealt, *script.run_out(), script.scored(), ev.Gathering(ready=(0, 2)))
        heard = visitor.heard()
        assert [len(what.hand.tricks) for what in heard if isinstance(what, Taken)] == [*range(1, 14)]
        assert heard.count(Sign.HEARTS_BROKEN) == 1
        assert heard[-2:] == [script.scored(), Readied(2)]


async def test_someone_who_is_replaced_while_away_did_not_get_up():
    async with visiting(TABLE, replace(SEATED, seats=FULL), ev.Away(3)) as visitor:
        visitor.heard()
        await visitor.tell(SEATED)
        assert visitor.heard()[0] == Remark("The game goes on without Dot.")


@pytest.mark.parametrize("waiting", [ev.Line(("Fay",)), ev.Gathering(("Eve",), you="Eve", asking=True)])
async def test_a_free_seat_that_someone_waits_for_is_not_offered(waiting):
    async with visiting(TABLE, ev.Seated(None, 0, FULL), waiting) as visitor:
        await visitor.tell(replace(SEATED, you=None))
        assert Sign.SEAT_FREED not in visitor.heard()
        assert "Take a seat" not in [offer.label for offer in visitor.now.offers]


async def test_the_player_is_not_told_of_themselves_as_watching():
    async with visiting(TABLE, ev.Seated(None, 0, FULL)) as visitor:
        visitor.heard()
        await visitor.tell(ev.Gathering(("Eve", "Fay"), you="Eve"))
        assert visitor.heard() == [Remark("Fay is watching.")]
