"""Each interface says that a table is not checked yet, and how far the check has got."""

from p2phearts.api import events as ev
from p2phearts.api.lines import to_line
from p2phearts.client.snapshot import Snapshot
from tests.client.script import SEATED, TABLE, Script
from tests.ui.plain import rig as plain
from tests.ui.screen import script as screen


async def test_the_header_has_the_progress():
    async with screen.on_turn() as (client, _):
        await client.tell(ev.Checking(37))
        await client.see("not checked yet: 37%")


async def test_plain_mode_tells_each_quarter_and_then_the_checked_table():
    async with plain.on_turn() as (client, script):
        said = await client.tell(*map(ev.Checking, (0, 10, 26, 30, 51)))
        assert [line for line in said if "%" in line] == [
            "Checked 26% of the game so far.",
            "Checked 51% of the game so far.",
        ]
        said = await client.tell(TABLE, SEATED, script.dealt, ev.CaughtUp())
        assert said[0] == "Hand 1."


def test_an_unchecked_score_sheet_does_not_outlast_the_check():
    script, now = Script(), Snapshot()
    for event in (ev.Checking(0), TABLE, SEATED, script.dealt, *script.run_out(), script.scored()):
        now = now.after(event)
    assert now.unread
    assert now.review
    assert (now.after(TABLE).unread, now.after(TABLE).review) == (None, None)


def test_the_json_lines():
    assert to_line(ev.Checking(5)) is None
    assert to_line(ev.Unchecked(((1, 2, 3, 20),))) == '{"event": "unchecked", "sheet": [[1, 2, 3, 20]]}'
