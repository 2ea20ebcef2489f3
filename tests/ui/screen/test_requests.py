"""Knocks and votes, the menu's lists, what is confirmed, and what is said of the line and the network."""

from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.client import wording
from tests.client.script import SEATED, TABLE, Script
from tests.ui.screen.rig import CTRL_C, DOWN, ENTER, ESCAPE, RIGHT, UP, Client
from tests.ui.screen.script import Size, at_each_size, click, faces, on_turn, prose, seated

REPLACE, KNOCK = ev.Ask("replace", seat=1), ev.Ask("admit", name="Dot")
VOTE = (ev.Away(1), ev.Polls((ev.Poll(REPLACE, ("Carla", "Dorothea"), voids=True),)), REPLACE)
MISSING = "Carla and Dorothea have yet to agree."
CROWD = tuple(f"Guest {number:02}" for number in range(19))


async def open_menu(client: Client) -> None:
    await client.press(ESCAPE)
    await client.see("Esc stay")


async def choose(client: Client, label: str) -> None:
    """Goes down the menu to that line, which has to come into view."""
    for _ in range(30):
        if any("▶" in line and label in line for line in client.lines):
            return await client.enter()
        await client.press(DOWN)
    raise AssertionError(f"{label} was never selected.")


@at_each_size
async def test_a_vote_shows_its_cost_and_who_is_missing_until_it_ends(size: Size) -> None:
    async with on_turn(size) as (client, _):
        places = faces(client)
        await client.tell(*VOTE)
        for text in ("Ben is away.", "If yes: the hand is dealt again.", MISSING, "Your turn"):
            assert text in client.text
        assert faces(client) == places
        await client.press("+")
        assert client.sent == [cmd.Replace(1)]
        assert "You said yes to a bot for Ben." in client.text
        assert MISSING in client.text
        await client.tell(ev.Polls())
        assert "You said" not in client.text


@at_each_size
async def test_a_refusal_is_seen_during_a_vote(size: Size) -> None:
    async with on_turn(size) as (client, _):
        await client.tell(*VOTE)
        await client.press("2c")
        assert "You don't have the" in client.text


@at_each_size
@pytest.mark.parametrize("opens", [ESCAPE, "?"], ids=["menu", "help"])
async def test_a_request_is_seen_and_answered_under_a_panel(size: Size, opens: str) -> None:
    async with on_turn(size) as (client, _):
        await client.press(opens)
        await client.see("↑↓")
        await client.tell(*VOTE, KNOCK)
        assert "If yes: the hand is dealt again." in client.text
        assert MISSING in client.text
        await client.press("-+")
        assert client.sent == [cmd.Wait(1), cmd.Admit("Dot")]
        assert "You said no to a bot for Ben." in client.text
        assert "↑↓" in client.text


@at_each_size
@pytest.mark.parametrize("between_hands", [False, True])
async def test_enter_does_not_deal_while_someone_knocks(size: Size, between_hands: bool) -> None:
    async with seated(size=size) as client:
        script = Script()
        await client.tell(
            *[script.dealt, ev.Scored(1, (1, 2, 3, 10), (1, 2, 3, 10), None)] * between_hands,
            ev.Ask("deal"),
            KNOCK,
        )
        await client.enter()
        assert client.sent == []
        assert "Dot is knocking. Press + or - before you deal." in client.text
        await client.tell(ev.Unask(KNOCK))
        assert "knocking" not in client.text
        await client.enter()
        assert client.sent == [cmd.Deal()]


@at_each_size
async def test_the_last_of_a_crowd_is_removed_from_a_list_and_only_after_a_yes(size: Size) -> None:
    async with on_turn(size) as (client, _):
        await client.tell(ev.Gathering(CROWD, you="Ann", others=CROWD))
        await open_menu(client)
        assert "Remove Guest" not in client.text
        await choose(client, "Remove someone…")
        await choose(client, "Remove Guest 18")
        assert "Remove Guest 18?" in client.text
        assert "They go at once, for good." in client.text
        assert client.sent == []
        await client.press(RIGHT)
        await client.enter()
        assert client.sent == [cmd.Remove("Guest 18")]


async def test_a_narrow_menu_scrolls_to_every_cost() -> None:
    async with on_turn((50, 16)) as (client, _):
        await client.tell(ev.Gathering(you="Ann", others=("Ben", "Carla"), muted=("Ben",)))
        await open_menu(client)
        assert "The others play on without you" not in client.text
        await client.press(UP)
        assert "The others play on without you" in client.text


@at_each_size
async def test_going_on_alone_is_confirmed_and_the_question_goes_with_its_cause(size: Size) -> None:
    async with on_turn(size) as (client, _):
        await client.tell(ev.Offline(), *VOTE)
        assert "you would go on alone" in client.text
        await client.press("++")
        assert "Are you sure?" in client.text
        assert "OFFLINE" in client.text
        await client.enter()
        await click(client, "[ + ")
        assert "Are you sure?" in client.text
        await client.tell(ev.Online())
        assert "Are you sure?" not in client.text
        assert "OFFLINE" not in client.text
        assert client.sent == []


async def test_giving_up_a_solo_game_is_confirmed() -> None:
    async with seated() as client:
        await client.tell(replace(TABLE, solo=True), Script().dealt)
        await client.press(CTRL_C + UP + ENTER)
        assert "Give up this game? It cannot be taken up again." in prose(client)
        assert client.sent == []
        await click(client, "[ Yes ]")
        assert client.sent == [cmd.Leave()]


@at_each_size
@pytest.mark.parametrize("word", ["rejoin", "rotate"])
async def test_a_warning_goes_when_its_offer_does(size: Size, word: ev.Word) -> None:
    async with seated(size=size) as client:
        await client.tell(ev.Chance(word, "At a price"), ev.Notice("Here is a chance.", word))
        assert "Here is a chance." in client.text
        assert ("[ Rotate ]" in client.text) == (word == "rotate")
        await client.tell(ev.Chance(word, None))
        assert "Here is a chance." not in client.text


@at_each_size
async def test_a_watcher_sees_the_line(size: Size) -> None:
    async with seated(seating=replace(SEATED, you=None), size=size) as client:
        await client.tell(replace(Script().dealt, cards=None), ev.Gathering(("Dot", "Eve"), you="Eve"))
        await client.tell(ev.Line(("Dot", "Eve")))
        assert "In line for a seat: Dot, then you." in client.text
        assert "2 in line" in client.lines[0]


@at_each_size
async def test_the_lobby_says_who_is_away_while_they_are(size: Size) -> None:
    async with seated(size=size) as client:
        await client.tell(ev.Away(1), ev.Said("Carla", "hm"))
        assert "Ben is away." in client.lines[-3]
        await client.tell(ev.Back(1))
        assert "away" not in client.lines[-3]


@at_each_size
async def test_a_double_click_says_why_it_played_nothing(size: Size) -> None:
    async with on_turn(size) as (client, script):
        place = faces(client)[script.legal[0]]
        await client.click(*place)
        await client.click(*place)
        assert "A double click only chooses. Click again to play." in prose(client)
        assert client.sent == []


@at_each_size
async def test_a_table_is_not_called_checked_while_its_past_is_being_checked(size: Size) -> None:
    async with seated(size=size) as client:
        await client.tell(Script().dealt, ev.Checking(40))
        assert "checking 40%" in client.lines[0]
        assert "✓" not in client.lines[0]
        await client.tell(ev.CaughtUp())
        assert "checking" not in client.lines[0]
        assert "✓" in client.lines[0]


def left_behind(client: Client) -> str:
    return client.display.written.rpartition("\x1b[?1049l")[2]


@pytest.mark.parametrize("dealt", [True, False])
async def test_quitting_says_how_to_resume_if_a_seat_is_kept(dealt: bool) -> None:
    async with seated() as client:
        await client.tell(TABLE, *[Script().dealt] * dealt)
        await client.press(CTRL_C + CTRL_C)
        await client.ended()
        assert left_behind(client).count("p2phearts resume") == dealt


async def test_an_adjournment_leaves_a_line() -> None:
    async with on_turn() as (client, _):
        await client.tell(ev.Adjourned(), None)
        await client.ended()
        assert left_behind(client).endswith(f"{wording.ADJOURNED}\r\n")


async def test_a_notice_is_shown_once_where_there_is_no_panel_for_chat() -> None:
    async with seated(size=(50, 16)) as client:
        await client.tell(Script().dealt, ev.Notice("Mind the step."))
        assert client.text.count("Mind the step.") == 1
