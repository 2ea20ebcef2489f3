"""The start screen, and the ways in and out of the client."""

import asyncio
import threading
from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.api.listings import Failure, NearbyTable, SavedGame
from p2phearts.api.openings import Host, Join, Opening, Resume, Solo, Start
from p2phearts.api.settings import Settings
from p2phearts.engine import PRESETS
from tests.client.script import RULES, SEATED, TABLE
from tests.client.scripted import ScriptedServices
from tests.ui.screen.played import FOREIGN, SIZES, WHEEL_DOWN, escape, tap
from tests.ui.screen.rig import CTRL_C, DOWN, ENTER, ESCAPE, UP, running
from tests.ui.screen.script import on_turn

BENS = NearbyTable("b1", "Ben's table", "10.0.0.2", 47474, 2, "Ben", "standard", 100, False, False)
CARLAS = replace(BENS, id="c2", name="Carla's table", dealer="Carla", free=0, locked=True)
SAVED = SavedGame("s", "Porch", "Ann", ("Ann", "Ben", "Cy", "Di"), (1, 2, 3, 20), 1, "unfinished", 0, "s.db")


@pytest.mark.parametrize("opening", [Start(RULES), Host(RULES), Join(None), Join("b1"), Resume("s.db")])
async def test_the_note_on_network_access_is_on_screen_before_any_socket(opening: Opening) -> None:
    async with running(opening, settings=Settings(name="Ann")) as client:
        seen: asyncio.Future[str] = asyncio.Future()
        client.services.table.on_open = client.services.listing.on_open = lambda: seen.set_result(client.text)
        assert "Click Allow" in await seen
        assert client.services.preferences.settings.network_explained


async def test_an_unfinished_game_comes_first_and_is_selected() -> None:
    async with running(Start(RULES), saved=SAVED) as client:
        await client.see("Back to your game")
        await client.list_tables(BENS)
        assert client.find("Back to your game")[1] < client.find("Ben's table")[1]
        await client.press(ENTER)
        await client.see("Taking up your game")
        assert client.services.opened == [("resume", "s.db")]
        assert not client.services.listing.running


async def test_somebody_elses_game_is_not_offered_and_is_listed_as_theirs() -> None:
    async with running(Start(RULES), saved=SAVED) as client:
        await client.see("as Ann · Porch")
        client.services.preferences.change(name="Zed")
        await client.list_tables(BENS)
        assert "Back to your game" not in client.text
        await client.press("rg")
        await client.see("Ann's seat, unfinished")
        assert "Ann 1" in client.text
        assert client.services.opened == []


@pytest.mark.parametrize(("key", "how"), [("b", "solo"), ("H", "host")])
async def test_one_key_starts_a_game(key: str, how: str) -> None:
    async with running(Start(RULES)) as client:
        await client.list_tables()
        await client.press(key)
        await client.tell(TABLE)
        assert client.services.opened == [(how, RULES)]


async def test_a_table_keeps_its_key_and_the_selection_as_others_come_and_go() -> None:
    async with running(Start(RULES)) as client:
        await client.list_tables(BENS, CARLAS)
        assert "2 free · Standard rules to 100 · Ben deals" in client.text
        await client.press(UP)
        await client.list_tables(CARLAS)
        assert "Ben's table" not in client.text
        assert client.words("Carla's table")[:2] == ["▶", "2"]
        await client.press("2")
        await client.see("Joining")
        assert client.services.opened == [("join", "c2")]


async def test_a_long_list_scrolls_to_the_selection() -> None:
    async with running(Join(None)) as client:
        await client.list_tables(*(replace(BENS, id=str(n), name=f"Room {n}") for n in range(20)))
        assert "Room 19" not in client.text
        await client.press(DOWN * 19)
        assert client.words("Room 19")[0] == "▶"


async def test_an_empty_list_is_explained_and_an_address_can_be_pasted() -> None:
    async with running(Start(RULES)) as client:
        await client.list_tables()
        assert "firewall" not in client.text
        await client.wait(5)
        assert "firewall" in client.text
        await client.press("a\x1b[200~hub.local:4000\n\x1b[201~")
        await client.list_tables(BENS)
        await client.press(ENTER)
        await client.see("Joining")
        assert client.services.opened == [("join", "hub.local:4000")]


async def test_with_no_network_the_bots_are_still_there() -> None:
    async with running(Start(RULES)) as client:
        client.services.listing.queue.put_nowait(Failure("There is no network."))
        await client.see("There is no network.")
        await client.press(ENTER)
        await client.tell(TABLE)
        assert client.services.opened == [("solo", RULES)]


async def test_a_bare_join_takes_the_only_table_once_and_shows_why_it_failed() -> None:
    async with running(Join(None)) as client:
        await client.list_tables(BENS)
        await client.wait(1.4)
        assert client.services.opened == []
        await client.wait(0.2)
        await client.tell(Failure("Ben turned you away."))
        await client.see("Ben turned you away.")
        await client.list_tables(BENS)
        await client.wait(5)
        assert "Tables nearby" in client.text
        assert client.services.opened == [("join", "b1")]


async def test_a_bare_join_leaves_the_choice_between_several_to_the_player() -> None:
    async with running(Join(None)) as client:
        await client.list_tables(BENS, CARLAS)
        await client.wait(2)
        await client.list_tables(CARLAS)
        assert client.services.opened == []


async def test_a_failure_of_a_table_named_on_the_command_line_is_raised() -> None:
    async with running(Join("nowhere")) as client:
        await client.tell(Failure("No such table."))
        with pytest.raises(Failure, match="No such table"):
            await client.ended()
        assert client.restored


async def test_the_passphrase_is_masked() -> None:
    async with running(Join("c2")) as client:
        await client.tell(ev.Notice("Found it."))
        assert client.services.ask_passphrase
        answer = asyncio.ensure_future(client.services.ask_passphrase())
        await client.see("Passphrase:")
        await client.press("qwerty/?")
        assert "Passphrase: ••••••••" in client.text
        await client.press(ENTER)
        assert await answer == "qwerty/?"
        assert "qwerty" not in client.display.written


async def test_escape_gives_up_on_a_table_that_does_not_answer() -> None:
    async with running(Start(RULES)) as client:
        await client.list_tables(BENS)
        await client.press("1")
        await client.tell(ev.Notice("Knocking…"))
        assert "Knocking…" in client.text
        await client.press(ESCAPE)
        await client.see("Tables nearby")
        assert not client.services.table.running


async def test_cancelling_closes_the_table_and_restores_the_terminal() -> None:
    async with running(Solo(RULES)) as client:
        await client.tell(TABLE, SEATED)
        assert not client.restored
        client.task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await client.task
        assert not client.services.table.running
        assert client.restored


async def test_a_fault_in_a_key_handler_restores_the_terminal(monkeypatch: pytest.MonkeyPatch) -> None:
    async with on_turn() as (client, _):
        monkeypatch.setattr("p2phearts.ui.screen.table.handling.play", lambda state: 1 / 0)
        await client.enter()
        with pytest.raises(ZeroDivisionError):
            await client.ended()
        assert client.restored


async def test_a_small_window_says_what_it_needs_takes_no_play_and_recovers() -> None:
    async with on_turn() as (client, _):
        await client.press("jc")
        client.display.screen.resize(15, 49)
        await client.tell(ev.Said("Ben", "hello"))
        await client.enter()
        assert "50×16" in client.text
        assert client.sent == []
        client.display.screen.resize(24, 80)
        await client.tell(ev.Said("Ben", "still there?"))
        assert "Play J♣" in client.text


async def test_ctrl_c_asks_first_and_quits_the_second_time() -> None:
    async with on_turn() as (client, _):
        await client.press(CTRL_C)
        assert "Save and quit" in client.text
        await client.press(CTRL_C)
        await client.ended()
        assert client.sent == []
        assert not client.services.table.running


@pytest.mark.parametrize("size", SIZES)
async def test_everything_is_on_offer_at_once(size: tuple[int, int]) -> None:
    async with running(Start(RULES), size=size, saved=SAVED) as client:
        await client.see("Back to your game")
        await client.list_tables(BENS)
        assert "2 free · Standard rules to 100 · Ben deals" in client.text
        entries = ["Play the bots", "Host a table", "Type an address", "Saved games", "Your figures"]
        for entry in [*entries, "Settings", "Help", "Quit", "Playing as Ann"]:
            assert entry in client.text
        assert "Click Allow" not in client.text
        await tap(client, "Quit")
        await client.ended()


@pytest.mark.parametrize("size", SIZES)
async def test_tables_with_any_names_line_up_and_join_with_a_click(size: tuple[int, int]) -> None:
    async with running(Start(RULES), size=size) as client:
        await client.list_tables(BENS)
        column, bots = client.find("2 free")[0], client.find("Play the bots")
        for name in FOREIGN:
            await client.list_tables(replace(BENS, name=name, dealer=name))
            assert (client.find("2 free")[0], client.find("Play the bots")) == (column, bots)
        assert "\x1b[31mEve" not in client.display.written
        await tap(client, "2 free")
        await client.tell(TABLE)
        assert client.services.opened == [("join", "b1")]


@pytest.mark.parametrize("size", SIZES)
async def test_the_wheel_scrolls_the_tables_and_leaves_the_selection(size: tuple[int, int]) -> None:
    async with running(Start(RULES), size=size) as client:
        await client.list_tables(*(replace(BENS, id=str(n), name=f"Room {n}") for n in range(20)))
        assert "Room 19" not in client.text
        await client.press(WHEEL_DOWN * 20)
        assert "Room 19" in client.text
        assert client.words("Play the bots")[0] == "▶"


@pytest.mark.parametrize("size", SIZES)
async def test_the_reasons_for_an_empty_list_fit_beside_a_mistake_in_the_settings(
    size: tuple[int, int],
) -> None:
    services = ScriptedServices([SAVED])
    services.preferences.problem = "settings.toml, line 3: pace must be slow, normal, fast or key."
    async with running(Start(RULES), size=size, services=services) as client:
        await client.see("Back to your game")
        await client.list_tables()
        await client.wait(5)
        for words in ("firewall", "Press a to type", "line 3", "or key."):
            assert words in " ".join(client.text.split())
        assert "…" not in "".join(client.lines[client.find("Tables nearby")[1] :])


async def test_a_slow_library_neither_holds_up_the_screen_nor_moves_the_selection() -> None:
    services, disk = ScriptedServices(), threading.Event()
    services.library.games = lambda: disk.wait(10) and [SAVED]
    async with running(Start(RULES), services=services) as client:
        await client.list_tables()
        await client.press(DOWN)
        disk.set()
        await client.see("Back to your game")
        assert client.words("Host a table")[0] == "▶"


async def test_a_fault_in_the_library_is_raised() -> None:
    services = ScriptedServices()
    services.library.games = lambda: 1 / 0
    async with running(Start(RULES), services=services) as client:
        with pytest.raises(ZeroDivisionError):
            await client.ended()


async def test_the_next_game_offers_what_was_chosen_at_the_last_table() -> None:
    async with running(Start(RULES, "easy")) as client:
        await client.list_tables()
        for expected in (RULES, PRESETS["omnibus"]):
            await client.press("b")
            await client.tell(ev.Notice("Opening."))
            assert (client.services.opened[-1], client.services.bots) == (("solo", expected), "easy")
            client.services.preferences.change(rules=PRESETS["omnibus"])
            await client.tell(Failure("The disk is full."))
            await client.see("Tables nearby")


async def test_a_table_that_appears_leaves_a_panel_and_half_an_address_alone() -> None:
    async with running(Start(RULES)) as client:
        await client.list_tables()
        await tap(client, "Type an address")
        await client.press("10.0")
        await client.list_tables(BENS)
        assert "Address: 10.0" in client.text
        await tap(client, "Cancel")
        await client.press("?1")
        await client.list_tables(BENS, CARLAS)
        assert "Take as few points" in client.text
        await escape(client, "Carla's table")
        assert client.services.opened == []
