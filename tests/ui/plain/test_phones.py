from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.client.carrying import FRANKLY
from tests.client.script import CARRYING, HANDOVER, NO_SEAT_TAKEN, PHONES, WITH_PHONES, Script
from tests.ui.plain.rig import seated


async def test_the_invitation_is_spelled_out():
    async with seated(seating=WITH_PHONES) as client:
        assert await client.tell(CARRYING) == []
        await client.type("Phones")
        assert client.sent == [cmd.Invite()]
        assert await client.tell(PHONES) == [
            "On a phone, open the address 192.168.100.120:47475 in the browser.",
            "Then type the code K Q 7, 4 X M.",
            f"Or send it this link: {PHONES.url}",
            "For a shared screen, such as a television, the code is W 3 D, 9 H T.",
            f"Or open this link there: {PHONES.watch_url}",
            FRANKLY,
            "Here by phone: Ben and Carla.",
            "If a phone cannot reach that address, type phones next.",
        ]


@pytest.mark.parametrize(
    ("lines", "sent"),
    [
        (["phones NEXT"], [cmd.Invite("next")]),
        (["phones renew", "yes"], [cmd.Invite("renew")]),
        (["phones renew", ""], []),
        (["handover carla"], [cmd.HandOver("Carla")]),
        (["handover Zed"], [cmd.HandOver("Zed")]),
    ],
)
async def test_the_invitations_words(lines, sent):
    async with seated(seating=WITH_PHONES) as client:
        await client.tell(CARRYING, PHONES)
        for line in lines:
            await client.type(line)
        assert client.sent == sent


async def test_a_wrong_word_says_the_right_ones_and_help_lists_them():
    async with seated(seating=WITH_PHONES) as client:
        await client.tell(CARRYING, PHONES)
        assert await client.type("phones off") == ["Type phones, phones renew, or phones next."]
        assert await client.type("handover") == ["Add the name: Ben or Carla."]
        assert client.sent == []
        told = await client.type("help")
        for start in ("Phones. Shows", "Phones renew: ", "Phones next: ", "Handover and a name: "):
            assert any(line.startswith(start) for line in told), start


async def test_a_handover_is_spelled_out():
    async with seated(seating=WITH_PHONES) as client:
        await client.tell(CARRYING, PHONES)
        assert (await client.tell(HANDOVER))[:2] == [
            "For Ben's seat, open the address 192.168.100.120:47475 and type the code B 6 R, 2 N P.",
            f"Or send this link: {HANDOVER.url}",
        ]


async def test_a_phone_that_dozes_is_mentioned_only_when_asked_or_waited_for():
    async with seated(seating=WITH_PHONES) as client:
        await client.tell(CARRYING, Script().dealt, ev.Waiting("play", (1,)))
        await client.wait(4)
        assert [*await client.tell(ev.Asleep((2,))), *await client.wait(4)] == []
        assert "Seat 3: Carla, across, phone, through you, asleep." in await client.type("who")
        assert await client.tell(ev.Asleep((1,))) == []
        assert await client.wait(4) == ["Waiting for Ben, whose phone is asleep."]


@pytest.mark.parametrize("word", ["quit", "leave"])
async def test_going_asks_first_when_it_stops_the_guests(word):
    async with seated(seating=WITH_PHONES) as client:
        await client.tell(CARRYING, Script().dealt)
        (question,) = await client.type(word)
        assert "Ben and Carla play through this computer, and stop too. Type yes" in question
        assert (await client.type(""), client.sent) == (["You stay."], [])


async def test_a_host_with_no_seat_hears_who_deals_and_how_to_set_the_game_up():
    async with seated(seating=NO_SEAT_TAKEN) as client:
        assert client.opening[-3:] == [
            "You have no seat, and nobody sits yet.",
            "The first phone to come will deal.",
            "Type help at any time.",
        ]
        await client.tell(ev.Carrying(), ev.Ask("deal"))
        assert "Seat 1: kept for the first phone, dealer." in await client.type("who")
        assert any("bots hard" in line for line in await client.type("help"))
        ben = replace(NO_SEAT_TAKEN, seats=(ev.Occupant("Ben", False, 0, "Ann"), None, None, None))
        assert await client.tell(ev.Gathering(you="Ann"), ben) == [
            "Ben took seat 1, by phone, through you.",
            "Ben deals from now on.",
        ]


@pytest.mark.parametrize("name", ["", "Ben", "carla", "3"])
async def test_one_vote_on_a_computers_people_goes_by_any_of_their_names(name):
    async with seated(seating=WITH_PHONES) as client:
        await client.tell(Script().dealt, ev.Away(1), ev.Away(2), ev.Ask("replace", seat=1, seats=(1, 2)))
        assert await client.type(f"replace {name}") == ["You voted for bots to play for Ben and Carla."]
        assert client.sent == [cmd.Replace(1)]
