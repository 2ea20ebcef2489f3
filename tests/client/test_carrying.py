from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.client import offers, wording
from p2phearts.client.farewell import farewell
from p2phearts.client.manner import Manner
from p2phearts.client.news import Remark
from tests.client.rig import visiting
from tests.client.script import CARRYING, HANDOVER, NO_SEAT_TAKEN, PHONES, SEATED, TABLE, WITH_PHONES, Script

DEALT = Script().dealt
LAST_SCORE = ev.Scored(1, (3, 9, 4, 0), (3, 9, 60, 20), None)
THEY_STOP = "Ben and Carla play through this computer, and stop too"


async def test_phones_are_offered_only_by_a_computer_that_could_carry_them():
    async with visiting(TABLE, SEATED, ev.Ask("deal")) as visitor:
        assert visitor.now.offer("phones") is None
        await visitor.tell(ev.Carrying())
        assert (visitor.words("button"), visitor.now.offer("phones").key) == (["deal", "phones"], "p")
        await visitor.tell(ev.Unask(ev.Ask("deal")), DEALT)
        offer = visitor.now.offer("phones")
        assert (offer.places, offer.key, offer.action) == (("menu",), "", cmd.Invite())


@pytest.mark.parametrize(
    ("events", "actions"),
    [
        ((CARRYING,), []),
        ((ev.Carrying(), PHONES), [cmd.Invite("renew")]),
        (
            (CARRYING, PHONES),
            [cmd.Invite("renew"), cmd.Invite("next"), cmd.HandOver("Ben"), cmd.HandOver("Carla")],
        ),
    ],
)
async def test_what_the_invitation_offers(events, actions):
    async with visiting(TABLE, WITH_PHONES, *events) as visitor:
        offered = visitor.now.offered("invitation")
        assert [offer.action for offer in offered] == actions
        assert all(offer.places == ("invitation",) and offer.word in offers.OTHERWISE for offer in offered)


@pytest.mark.parametrize("seating", [WITH_PHONES, replace(WITH_PHONES, you=None)])
@pytest.mark.parametrize(("events", "grave"), [((), True), ((DEALT,), True), ((DEALT, LAST_SCORE), False)])
async def test_every_way_out_says_that_the_guests_stop_too(seating, events, grave):
    async with visiting(TABLE, seating, CARRYING, *events, manner=Manner(has_menu=True)) as visitor:
        exits = visitor.now.offered("exit")
        assert len(exits) == 2 + grave
        assert {(offer.cost.endswith(THEY_STOP), offer.grave) for offer in exits} == {(True, grave)}


async def test_one_guest_is_spoken_of_as_one_and_none_cost_nothing():
    async with visiting(TABLE, WITH_PHONES, ev.Carrying(("Ben",))) as visitor:
        assert visitor.now.offer("quit").cost == "Ben plays through this computer, and stops too"
        await visitor.tell(ev.Carrying())
        assert (visitor.now.offer("quit").cost, visitor.now.offer("quit").grave) == ("", False)


@pytest.mark.parametrize(
    ("guests", "cost"),
    [(("Ben", "Carla"), "That closes it for everyone"), (("Ben",), "The others play on without you")],
)
async def test_nobody_plays_on_when_all_the_others_are_carried(guests, cost):
    async with visiting(TABLE, WITH_PHONES, ev.Carrying(guests), DEALT) as visitor:
        assert visitor.now.offer("leave").cost.startswith(cost)


async def test_a_computer_with_no_seat_is_told_how_to_bring_its_phones_back():
    async with visiting(TABLE, replace(WITH_PHONES, you=None), CARRYING, DEALT) as visitor:
        assert farewell(visitor.now).endswith("p2phearts resume takes it up, with its phones.")


async def test_a_host_with_no_seat_runs_the_lobby():
    company = ev.Gathering(you="Ann", others=("Ben",))
    async with visiting(TABLE, NO_SEAT_TAKEN, ev.Carrying(), PHONES, company, ev.Ask("deal")) as visitor:
        assert visitor.words("button") == ["deal", "phones"]
        assert {"sit", "remove"} <= {*visitor.words("menu")}
        assert visitor.now.offer("leave").cost == "That closes it for everyone"
        assert wording.waiting(visitor.now.scene) == ""


@pytest.mark.parametrize("events", [(), (ev.Waiting("deal", (0,)),)])
async def test_an_empty_dealers_seat_is_the_first_phones(events):
    async with visiting(TABLE, NO_SEAT_TAKEN, *events) as visitor:
        assert wording.waiting(visitor.now.scene) == wording.FIRST_PHONE
        await visitor.tell(
            replace(NO_SEAT_TAKEN, seats=(ev.Occupant("Ben", False, 0, "Ann"), None, None, None))
        )
        assert wording.waiting(visitor.now.scene) == "Waiting for Ben to deal."
        await visitor.tell(NO_SEAT_TAKEN)
        assert visitor.heard() == [Remark("Ben got up."), Remark(wording.FIRST_PHONE)]


@pytest.mark.parametrize(
    ("you", "events", "role"),
    [
        (0, (CARRYING,), "phone, through you"),
        (None, (CARRYING, ev.Gathering(you="Ann")), "phone, through you"),
        (None, (ev.Gathering(you="Ann"),), "phone, through Ann"),
        (2, (), "phone, through Ann"),
        (2, (ev.Asleep((1,)),), "asleep"),
        (2, (ev.Asleep((1,)), ev.Away(1)), "phone, through Ann"),
    ],
)
async def test_a_seat_says_whose_computer_carries_it(you, events, role):
    async with visiting(TABLE, replace(WITH_PHONES, you=you), *events) as visitor:
        assert wording.role(visitor.now.scene, 1) == role


async def test_a_carriers_name_is_written_like_any_other():
    async with visiting(TABLE, replace(WITH_PHONES, you=2), manner=Manner(called=str.upper)) as visitor:
        assert wording.role(visitor.now.scene, 1) == "phone, through ANN"


@pytest.mark.parametrize(
    ("awaited", "asleep", "sentence"),
    [
        (ev.Waiting("play", (1,)), (1,), "Waiting for Ben, whose phone is asleep."),
        (ev.Waiting("play", (1,)), (2,), "Waiting for Ben to play."),
        (ev.Waiting("pass", (1, 2, 3)), (1, 2), "Waiting for Ben and Carla, whose phones are asleep."),
        (ev.Waiting("shuffle", (1,)), (1,), "Shuffling…"),
    ],
)
async def test_a_sleeping_phone_is_named_only_when_it_holds_up_the_table(awaited, asleep, sentence):
    async with visiting(TABLE, WITH_PHONES, DEALT, awaited) as visitor:
        await visitor.tell(ev.Asleep(asleep))
        assert (visitor.heard(), wording.waiting(visitor.now.scene)) == ([], sentence)


async def test_the_ways_in_are_news_and_so_is_the_end_of_a_handover():
    async with visiting(TABLE, WITH_PHONES, CARRYING, PHONES) as visitor:
        await visitor.tell(PHONES, HANDOVER, replace(CARRYING, handing="Ben"))
        assert visitor.heard() == [PHONES, HANDOVER]
        await visitor.tell(CARRYING)
        assert visitor.heard() == [Remark("The code for Ben's seat is used up.")]


async def test_a_computer_that_is_only_the_table_waits_for_no_key_and_is_no_spectator():
    watching = ev.Gathering(watchers=("Eve", "Ann"), you="Ann")
    scored = ev.Scored(1, (3, 9, 4, 0), (3, 9, 4, 0), None)
    async with visiting(TABLE, replace(WITH_PHONES, you=None), CARRYING, PHONES, watching) as visitor:
        assert wording.watchers(visitor.now.scene) == ["Eve"]
        await visitor.tell(replace(DEALT, cards=None), scored)
        assert visitor.now.stage == "sheet"
        await visitor.tell(replace(DEALT, hand=2, cards=None))
        assert visitor.now.stage == "hand"
