"""In every interface: the addresses to tell friends, and rows that could be taken for one another."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2phearts.api.events import Carrying
from p2phearts.api.listings import Hindrance, NearbyTable, SavedGame
from p2phearts.api.openings import Host, Start
from p2phearts.client.lookalikes import alike
from p2phearts.ui.cells import clip
from tests.client.script import PHONES, RULES, SEATED, TABLE
from tests.client.scripted import ScriptedServices
from tests.ui.page import stories
from tests.ui.page.sitter import sitting
from tests.ui.plain import rig as plain
from tests.ui.screen import rig as screen
from tests.ui.screen.script import at_each_size, click, prose, seated

HOSTS = ("192.168.100.120", "10.8.0.2", *(f"172.{number}.0.1" for number in range(17, 23)))
MANY = replace(TABLE, addresses=HOSTS, labels=("Wi-Fi", "VPN", *["virtual machines"] * 6))
OFFLINE = replace(TABLE, addresses=("127.0.0.1",), labels=("lo",))
DOCKER = replace(TABLE, addresses=("172.17.0.1",), labels=("virtual machines",))
USER = NearbyTable("a1", "user's table", "192.168.1.7", 47474, 3, "user", "standard", 100, False, False)
TWINS = (USER, replace(USER, id="b2", address="192.168.1.8"), replace(USER, id="c3", name="Porch", port=5))
SAVED = SavedGame("aaaaaa00", "Ann and the bots", "Ann", ("Ann", "B", "C", "D"), (0,) * 4, 0, "left", 0, "a")
CARRYING_NONE = Carrying()
GAMES = (SAVED, replace(SAVED, id="bbbbbb00", file="b"))


@pytest.mark.parametrize(
    "pair",
    [
        ("Ann's table", "ANN’S  TABLE"),
        ("Ann's table", "Аnn's table"),
        ("Zoë's table", "Zoe's table"),
        ("Bill's table", "BiII's table"),
        ("Marni's table", "Mami's table"),
        ("Kitchen", "K\u200ditchen"),
        ("Kitchen", "Ｋｉｔｃｈｅｎ"),
        ("The Thursday club, upstairs", "The Thursday club, downstairs"),
        ("李的桌子", "王的桌子"),
        ("★" * 20 + " Ann", "★" * 20 + " Bob"),
    ],
    ids=ascii,
)
def test_names_that_may_look_alike(pair):
    assert alike(pair) == [True, True]


def test_names_that_do_not():
    assert not any(alike(["Ann's table", "Anna's table", "Ben's table", "Table 1", "Table 2"]))


@given(st.text("ab -", max_size=20), st.text("ab -", max_size=4), st.text("ab -", max_size=4))
def test_names_that_are_cut_to_the_same_are_alike(start, one, other):
    names = start + one, start + other
    assert alike(names) == [True, True] or clip(names[0], 17) != clip(names[1], 17)


@at_each_size
async def test_the_full_screen_shows_the_likeliest_address_and_the_way_to_all(size):
    async with seated(size=size) as client:
        await client.tell(MANY)
        after = " (Wi-Fi) or 10.8.0.2:47474 (VPN)  (a: 6 more)" if size == (160, 50) else "  (a: 7 more)"
        assert f"192.168.100.120:47474{after}" in client.text
        await client.press("a")
        assert all(f"{host}:47474" in client.text for host in HOSTS)
        assert "10.8.0.2:47474 VPN" in prose(client)
        await client.tell(OFFLINE)
        assert ("No network" in client.text, HOSTS[0] in client.text) == (True, False)
        await click(client, "Close")
        assert ("No network" in client.text, "can type" in client.text) == (True, False)


async def test_the_lobby_offers_friends_no_address_of_a_bridge_for_containers():
    async with seated(size=(160, 50)) as client:
        await client.tell(replace(MANY, addresses=HOSTS[::2][:2], labels=MANY.labels[::2][:2]))
        assert "192.168.100.120:47474 (Wi-Fi)  (a: 1 more)" in client.text
        await client.tell(DOCKER)
        assert ("No network" in client.text, "can type" in client.text) == (True, False)


async def test_plain_mode_and_the_page_give_every_address_with_its_network():
    async with plain.running(Host(RULES)) as client, sitting() as ann:
        await client.tell(TABLE, SEATED)
        await ann.tell(*stories.lobby())
        for table, words in (
            (MANY, "192.168.100.120:47474 (Wi-Fi), 10.8.0.2:47474 (VPN), "),
            (DOCKER, "only this computer and its virtual machines can join, at 172.17.0.1:47474"),
            (OFFLINE, "No network: only this computer can join"),
        ):
            assert words in " ".join(await client.tell(table))
            await ann.tell(table)
            assert words in ann.view["lobby"]["addresses"]


@at_each_size
async def test_the_full_screen_says_where_like_tables_are(size):
    async with screen.running(Start(RULES), size=size) as client:
        await client.list_tables(*TWINS)
        assert "192.168.1.7:47474 · 3 free" in client.text
        assert "192.168.1.8 · 3 free" in client.text


async def test_plain_mode_tells_a_table_again_when_it_gets_a_namesake():
    async with plain.running(Start(RULES)) as client:
        assert (await client.list(TWINS[:1]))[0].startswith("Type 1 to join user's table: ")
        assert [line.partition(": ")[0] for line in await client.list(TWINS[:2])] == [
            "Type 1 to join user's table at 192.168.1.7",
            "Type 2 to join user's table at 192.168.1.8",
        ]


async def test_the_page_says_where_like_tables_are():
    async with sitting(kind="own", opening=Start(RULES), services=stories.home()) as ann:
        ann.services.listing.queue.put_nowait(TWINS)
        await ann.until(lambda view: len(view["start"]["tables"]) == 3)
        firsts = [table["detail"].partition(" · ")[0] for table in ann.view["start"]["tables"]]
        assert firsts == ["192.168.1.7:47474", "192.168.1.8", "3 free"]


@at_each_size
async def test_like_saved_games_show_their_ids(size):
    async with screen.running(Start(RULES), size=size, services=ScriptedServices(GAMES)) as client:
        await client.list_tables()
        await client.press("g")
        await client.see("bbbbbb")
        assert "aaaaaa" in client.text


async def test_plain_mode_gives_the_time_and_id_of_like_saved_games():
    async with plain.running(Start(RULES), ScriptedServices(GAMES)) as client:
        first, second, *_ = await client.type("games")
        assert (", id aaaaaa: " in first, ", id bbbbbb: " in second) == (True, True)


async def test_a_hindrance_is_said_once_and_the_search_goes_on():
    async with plain.running(Start(RULES)) as client:
        assert await client.list(Hindrance("No network.")) == ["No network."]
        assert len(await client.list((USER,))) == 1
    async with screen.running(Start(RULES)) as client:
        client.services.listing.queue.put_nowait(Hindrance("No network."))
        await client.see("No network.")
        client.services.listing.queue.put_nowait(Hindrance(""))
        await client.see("Looking…")


@pytest.mark.parametrize("table", [OFFLINE, DOCKER], ids=["loopback", "docker"])
async def test_a_way_in_for_phones_that_only_this_computer_could_use_says_so(table):
    own = replace(PHONES, address=f"{table.addresses[0]}:47475")
    async with plain.running(Host(RULES)) as client:
        assert "No network: no phone" in " ".join(await client.tell(table, SEATED, CARRYING_NONE, own))
    async with seated() as client:
        await client.tell(table, CARRYING_NONE, own)
        assert "No network: no phone" in client.text
