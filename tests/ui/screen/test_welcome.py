"""A first run: the name, the note on network access, and how soon a newcomer holds cards."""

import pytest

from p2phearts.api import events as ev
from p2phearts.api.commands import Deal
from p2phearts.api.listings import NearbyTable
from p2phearts.api.openings import Start
from p2phearts.api.settings import Settings
from tests.client.script import RULES, SEATED, TABLE, Script
from tests.ui.screen.played import FOREIGN, SIZES, prose, tap
from tests.ui.screen.rig import BACKSPACE, CTRL_C, LEFT, running
from tests.ui.screen.script import in_hand

BENS = NearbyTable("b1", "Ben's table", "10.0.0.2", 47474, 2, "Ben", "there", 50, False, False)


@pytest.mark.parametrize("size", SIZES)
async def test_no_socket_opens_before_the_name_and_the_note(size: tuple[int, int]) -> None:
    async with running(Start(RULES), size=size, settings=Settings()) as client:
        await client.see("Name: login")
        assert "Click Allow" in prose(client)
        assert not client.services.listing.running
        await tap(client, "Continue")
        await client.list_tables()
        assert client.services.preferences.settings == Settings(name="login", network_explained=True)


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("Grandma", "Grandma"),
        (f"{LEFT}o", "logion"),
        ("x" * 30, "x" * 24),
        *((name, name) for name in FOREIGN[:3]),
        ("\x1b[200~\x07Eve\n\x1b[201~", "Eve"),
    ],
)
async def test_typing_replaces_the_login_name_and_an_arrow_edits_it(keys: str, name: str) -> None:
    async with running(Start(RULES), size=(50, 16), settings=Settings()) as client:
        await client.see("Name: login")
        await client.press(keys)
        await client.enter()
        await client.see("Playing as")
        assert client.services.preferences.name == name


async def test_an_empty_name_is_refused_and_quitting_saves_nothing() -> None:
    async with running(Start(RULES), settings=Settings()) as client:
        await client.see("Name: login")
        await client.press(f"{BACKSPACE} ")
        await client.enter()
        assert "Type a name first" in client.text
        await client.press(CTRL_C)
        await client.ended()
        assert client.services.preferences.settings == Settings()


async def test_three_enters_deal_a_newcomer_a_hand_against_the_bots() -> None:
    async with running(Start(RULES), settings=Settings()) as client:
        await client.see("Name: login")
        await client.enter()
        await client.list_tables()
        await client.enter()
        await client.tell(TABLE, SEATED, ev.Ask("deal"))
        await client.enter()
        assert (client.services.opened, client.sent[-1]) == ([("solo", RULES)], Deal())
        await client.tell(Script().dealt)
        await client.wait(5)
        assert len(in_hand(client)) == 13


async def test_two_keys_seat_a_newcomer_at_a_friends_table() -> None:
    async with running(Start(RULES), settings=Settings()) as client:
        await client.see("Name: login")
        await client.enter()
        await client.list_tables(BENS)
        await client.press("1")
        await client.tell(TABLE, ev.Seated(0, 1, SEATED.seats), Script().dealt)
        await client.wait(5)
        assert client.services.opened == [("join", "b1")]
        assert len(in_hand(client)) == 13
