from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from tests.client.rig import visiting
from tests.client.script import SEATED, TABLE, Script

NAMES = ("Ann", "Ben", "Cy", "Dot")


@pytest.mark.parametrize(
    ("carriers", "seats", "text", "names"),
    [
        (
            (None, None, "Ben", "Ben"),
            (1, 2, 3),
            "Ben's computer is away, with Cy and Dot.",
            "Ben, Cy and Dot",
        ),
        ((None, "Cy", None, None), (1, 2), "Cy's computer is away, with Ben.", "Ben and Cy"),
        ((None, None, "Den", "Den"), (2, 3), "Den's computer is away, with Cy and Dot.", "Cy and Dot"),
        ((None, None, "Ben", "Ben"), (2, 3), "Cy and Dot are away.", "Cy and Dot"),
    ],
)
async def test_one_request_names_the_computer_and_all_who_went_with_it(carriers, seats, text, names):
    sitters = tuple(ev.Occupant(NAMES[seat], False, seat, carriers[seat]) for seat in range(4))
    company, ask = ev.Gathering(you="Ann", others=NAMES[1:]), ev.Ask("replace", seat=seats[0], seats=seats)
    events = (TABLE, replace(SEATED, seats=sitters), company, Script().dealt, *map(ev.Away, seats), ask)

    async with visiting(*events) as visitor:
        (request,) = visitor.now.pressing

        assert (request.text, request.yes.label) == (text, f"Let bots play for {names}")
        assert visitor.now.scene.answered(cmd.Replace(seats[-1])).asks == ()
