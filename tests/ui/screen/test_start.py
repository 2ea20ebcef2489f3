"""The start screen, and the ways in and out of the client."""

import asyncio
from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.api.listings import Failure, NearbyTable, SavedGame
from p2phearts.ui.opening import Host, Join, Opening, Resume, Solo, Start
from tests.ui.screen.rig import CTRL_C, DOWN, ENTER, ESCAPE, UP, running
from tests.ui.screen.script import RULES, SEATED, TABLE, on_turn

BENS = NearbyTable("b1", "Ben's table", "10.0.0.2", 47474, 2, "Ben", "standard", 100, False, False)
CARLAS = replace(BENS, id="c2", name="Carla's table", dealer="Carla", free=0, locked=True)
SAVED = SavedGame("s", "Porch", "Ann", ("Ann", "Ben", "Cy", "Di"), (1, 2, 3, 20), 1, "unfinished", 0, "s.db")


@pytest.mark.parametrize("opening", [Start(RULES), Host(RULES), Join(None), Join("b1"), Resume("s.db")])
async def test_the_note_on_network_access_is_on_screen_before_any_socket(opening: Opening) -> None:
    async with running(opening) as client:
        seen: asyncio.Future[str] = asyncio.Future()
        client.services.table.on_open = client.services.listing.on_open = lambda: seen.set_result(client.text)
        assert "Click Allow" in await seen


async def test_an_unfinished_game_comes_first_and_is_selected() -> None:
    async with running(Start(RULES), saved=SAVED) as client:
        await client.list_tables(BENS)
        assert client.find("Back to your game")[1] < client.find("Ben's table")[1]
        await client.press(ENTER)
        await client.see("Taking up your game")
        assert client.services.opened == [("resume", "s.db")]
        assert not client.services.listing.running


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
        client.display.screen.resize(20, 60)
        await client.tell(ev.Said("Ben", "hello"))
        await client.enter()
        assert "80×24" in client.text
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
