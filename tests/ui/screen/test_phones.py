from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
import zxingcpp
from prompt_toolkit.output import ColorDepth

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.api.openings import Host
from p2phearts.system.display import Display
from tests.client.script import (
    CARRYING,
    HANDOVER,
    NO_SEAT_TAKEN,
    PHONES,
    RULES,
    TABLE,
    WITH_PHONES,
    Script,
    settings,
)
from tests.ui.screen.makes import Make
from tests.ui.screen.picture import painted
from tests.ui.screen.rig import CTRL_C, DOWN, ESCAPE, RIGHT, UP, running
from tests.ui.screen.script import at_each_size, click, prose, seated

KNOCK = ev.Ask("admit", name="Dot")


def scanned(client, *, light=False):
    """What a camera finds on the screen. Unlike the decoder, many cannot read white on black."""
    picture = painted(client.display.screen, light=light, any_font=True)
    found = zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode, try_invert=False)
    return [code.text for code in found]


@asynccontextmanager
async def inviting(**options):
    async with seated(seating=WITH_PHONES, **options) as client:
        await client.tell(CARRYING, ev.Ask("deal"), PHONES)
        yield client


@pytest.mark.parametrize(
    ("changes", "depth", "light"),
    [
        ({"theme": "dark"}, ColorDepth.DEPTH_8_BIT, False),
        ({"theme": "light"}, ColorDepth.DEPTH_24_BIT, True),
        ({"theme": "dark"}, ColorDepth.DEPTH_4_BIT, False),
        ({"colours": "none"}, ColorDepth.DEPTH_8_BIT, False),
        ({"colours": "none"}, ColorDepth.DEPTH_1_BIT, False),
        ({"colours": "none"}, ColorDepth.DEPTH_1_BIT, True),
        ({"theme": "dark"}, ColorDepth.DEPTH_1_BIT, False),
    ],
)
async def test_a_camera_reads_the_code_whatever_the_colours(changes, depth, light):
    async with running(Host(RULES), settings=settings(**changes), depth=depth) as client:
        await client.tell(TABLE, WITH_PHONES, CARRYING)
        screen = client.display.screen
        grounds = {cell.bg for row in screen.buffer.values() for cell in row.values()}
        assert (grounds == {"default"}) == ("colours" in changes or depth is ColorDepth.DEPTH_1_BIT)
        await client.tell(PHONES, KNOCK)
        assert scanned(client, light=light) == [PHONES.url]
        # The quiet zone is four modules: two rows above, and four columns on either side.
        zone = [screen.buffer[y][x] for y in range(2, 21) for x in range(2, 39) if y < 4 or not 6 <= x < 35]
        assert {(cell.data, cell.fg in ("ffffff", "white"), cell.reverse) for cell in zone} == {
            (" ", True, True)
        }


@pytest.mark.parametrize("size", [(120, 40), (160, 50)], ids=str)
@pytest.mark.parametrize("abilities", [Display("latin-1", colours=8), Display("ascii", colours=0)], ids=str)
async def test_a_camera_reads_the_code_with_no_half_blocks_and_no_colours(size, abilities):
    async with inviting(size=size, make=Make(abilities)) as client:
        if not abilities.colours:
            for row in client.display.screen.buffer.values():
                row.update({x: cell._replace(fg="default", bg="default") for x, cell in row.items()})
        assert (scanned(client), "▄" in client.text) == ([PHONES.url], False)


@pytest.mark.parametrize("size", [(80, 24), (72, 22), (50, 40), (112, 33), (113, 33), (120, 36), (160, 50)])
async def test_the_invitation_is_in_view_with_no_key_and_a_knock_can_be_answered(size):
    async with inviting(size=size) as client:
        await client.tell(KNOCK)
        assert scanned(client) == [PHONES.url]
        for text in (PHONES.address, PHONES.code, PHONES.watch_code, "Here by phone: Ben and", "never shows"):
            assert text in client.text
        assert ("How shall we play?" in client.text) == (size[0] >= 113)
        await client.press("+")
        assert (client.sent, PHONES.code in client.text) == ([cmd.Admit("Dot")], True)
        await client.tell(ev.Unask(ev.Ask("deal")), Script().dealt)
        assert PHONES.code not in client.text


@pytest.mark.parametrize(
    ("options", "why"),
    [({"size": (50, 16)}, "a window of 72×22"), ({"ascii": True}, "a window of 105x38")],
)
async def test_with_no_qr_code_the_rest_is_there_with_the_reason(options, why):
    async with inviting(**options) as client:
        await client.tell(KNOCK)
        for text in (PHONES.address, PHONES.code, PHONES.watch_code, why, "Hand over a seat"):
            assert text in client.text
        assert "▄" not in client.text


async def test_p_asks_for_the_invitation_and_a_refusal_opens_nothing():
    async with seated() as client:
        await client.tell(ev.Carrying())
        await client.press("p")
        await client.tell(ev.Refused("No network is up."))
        assert (client.sent, "No network is up." in client.text) == ([cmd.Invite()], True)
        await click(client, "[ Phones ]")
        await client.tell(PHONES)
        assert "No phone has come yet." in client.text
        assert "next address" not in client.text
        await client.press(ESCAPE)
        await client.tell(replace(PHONES, code="AAA BBB"))
        assert "Play from a phone" not in client.text


async def test_enter_puts_the_invitation_away_and_does_not_deal():
    async with inviting() as client:
        await client.enter()
        assert (client.sent, PHONES.code in client.text) == ([], False)


async def test_in_a_game_it_is_in_the_menu_and_does_not_open_by_itself():
    async with seated(seating=WITH_PHONES) as client:
        await client.tell(CARRYING, Script().dealt, PHONES)
        await client.press("p")
        assert (client.sent, PHONES.code in client.text) == ([], False)
        await client.press(ESCAPE)
        await click(client, "Phones")
        await client.tell(PHONES)
        assert (client.sent, PHONES.code in client.text) == ([cmd.Invite()], True)


async def test_a_resumed_game_takes_the_place_of_the_invitation():
    async with inviting() as client:
        await client.tell(ev.CaughtUp(((3, 9, 4, 0),), ()))
        assert PHONES.code not in client.text


async def test_renewing_asks_first_and_the_next_address_does_not():
    async with inviting() as client:
        await client.press("n")
        await client.press("r")
        assert "screens must be opened again" in client.text
        assert client.sent == [cmd.Invite("next")]
        await client.press(RIGHT)
        await client.enter()
        renewed = replace(PHONES, url=PHONES.watch_url, code="AAA BBB")
        await client.tell(renewed)
        assert (client.sent[1:], scanned(client)) == ([cmd.Invite("renew")], [renewed.url])
        await client.tell(ev.Refused("There is no other address."))
        assert "There is no other address." in client.text


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_a_seat_is_handed_over_by_a_code_of_its_own(size):
    async with inviting(size=size) as client:
        if "Hand over" not in client.text:
            await client.press("p")
            await client.tell(PHONES)
        await client.press("h")
        await client.press(DOWN)
        await client.enter()
        assert client.sent[-1] == cmd.HandOver("Carla")
        await client.tell(replace(HANDOVER, name="Carla"), replace(CARRYING, handing="Carla"))
        assert scanned(client) == [HANDOVER.url]
        assert ("Carla's seat" in client.text, HANDOVER.code in client.text) == (True, True)
        await client.tell(CARRYING)
        assert (PHONES.code in client.text, HANDOVER.code in client.text) == (True, False)


async def test_the_last_of_many_guests_can_be_reached_in_the_smallest_window():
    async with inviting(size=(50, 16)) as client:
        await client.tell(ev.Carrying(tuple(f"Guest {letter}" for letter in "ABCDEFGHIJKL")))
        await client.press("h")
        await client.press(UP)
        await click(client, "Guest L")
        assert client.sent == [cmd.HandOver("Guest L")]


@at_each_size
async def test_a_seat_shows_its_carrier_and_its_sleep(size):
    async with seated(seating=replace(WITH_PHONES, you=0), size=size) as client:
        for events in ((), (Script().dealt, ev.Waiting("pass", (0,)))):
            await client.tell(*events, ev.Asleep(()))
            assert (client.text.count("via Ann") + client.text.count("through Ann")) == 2
            assert "asleep" not in client.text
            await client.tell(ev.Asleep((1,)))
            assert client.text.count("asleep") == 1
        await client.tell(ev.Waiting("play", (1,)))
        assert "Waiting for Ben, whose phone is asleep." in client.text


@at_each_size
async def test_a_host_with_no_seat_sets_the_game_up(size):
    async with seated(seating=NO_SEAT_TAKEN, size=size) as client:
        await client.tell(ev.Carrying(), ev.Ask("deal"), PHONES)
        if "[ Close ]" in client.text:
            await client.press(ESCAPE)
        assert ("will deal" in client.text, "Take a seat" in client.text) == (True, False)
        await click(client, "hard")
        assert client.sent == [cmd.SetBots("hard")]


async def test_a_computer_that_is_the_table_is_not_urged_to_sit():
    async with seated(seating=replace(WITH_PHONES, you=None)) as client:
        await client.tell(CARRYING, Script().dealt)
        assert "Press s to take a seat" in client.text
        await client.tell(PHONES)
        assert "take a seat" not in client.text.lower()
        await client.press(ESCAPE)
        await click(client, "Take a seat")
        assert client.sent == [cmd.Sit()]


async def test_quitting_says_who_else_stops_and_asks_first():
    async with seated(seating=WITH_PHONES) as client:
        await client.tell(CARRYING, Script().dealt)
        await client.press(CTRL_C)
        await click(client, "Save and quit")
        assert "Are you sure?" in client.text
        assert "Ben and Carla play" in prose(client)
        await click(client, "Yes")
        await client.ended()
        assert "with its phones" in client.display.written


async def test_help_lists_the_key():
    async with seated(size=(120, 40)) as client:
        await client.press("?")
        await click(client, "Keys")
        assert "show the QR code that lets phones join" in prose(client)
