"""The lessons and practice in a window: the ways in, stepping aside from a table, and a phone's limits."""

import asyncio
import gc
from dataclasses import replace

import pytest

from p2phearts.api import events as ev
from p2phearts.api.openings import Learn, Practice, Start
from p2phearts.client.actions import Refusal
from p2phearts.client.client import Client
from p2phearts.client.glossary import glossary
from p2phearts.engine import Card
from p2phearts.lessons.course import course
from p2phearts.lessons.place import Place
from p2phearts.lessons.script import deals_of
from p2phearts.practice import codes
from p2phearts.school import School
from p2phearts.storage.home import Home
from p2phearts.ui.page.guards import Denied
from p2phearts.ui.page.window import MOST_AWAITED_VERDICTS, Tap
from tests.client.script import RULES
from tests.client.scripted import ScriptedServices
from tests.ui.page import stories
from tests.ui.page.sitter import sitting

HOLD = replace(RULES, passing=("hold",))


def schooled(services=None, home=None):
    services = services or ScriptedServices()
    services.preferences.change(play_forced=False, run_out=False)
    services.school = School(home and Home.at(home), lambda: "Ann")
    return services


def at_home(folder, opening=None):
    return sitting(kind="own", opening=opening or Start(HOLD, "easy"), services=schooled(home=folder))


def felt(view):
    return view.get("table") or {}


def offered(word):
    return lambda view: any(offer["word"] == word for offer in view.get("offers", ()))


async def answer(sitter, do, *cards):
    await sitter.window.take(Tap(do, question=sitter.view["question"], cards=tuple(map(str, cards))))


async def play_any(sitter):
    await sitter.until(lambda view: felt(view).get("asked") == "play")
    table = felt(sitter.view)
    card = next(card for card in table["cards"] if card not in table["barred"])
    await answer(sitter, "play", card)
    await sitter.until(lambda view: card not in felt(view)["cards"])


async def come_through(sitter, lesson):
    """As far as its last word. Only cards are played in it."""
    place = Place.first(deals_of(lesson))
    while True:
        await sitter.until(lambda view, at=place: (felt(view).get("lesson") or {}).get("text") == at.text)
        if place.is_last:
            return
        choice = next((each for each in place.choices if place.objection(each) is None), None)
        await (sitter.take("continue") if choice is None else answer(sitter, "play", choice))
        place = place.after(choice)


async def ticks(sitter):
    parts = (await sitter.tap("lessons"))["parts"]
    return [lesson["id"] for part in parts for lesson in part["lessons"] if lesson["done"]]


async def test_a_first_run_offers_the_lessons_until_one_is_done(tmp_path):
    async with at_home(tmp_path) as ann:
        await ann.until(lambda view: view["start"]["newcomer"])
        await ann.tap("learn")
        await come_through(ann, "trick")
        await ann.take("menu")
        await ann.until(lambda view: view.get("start", {}).get("progress", "").startswith("1 of"))
        assert (ann.view["start"]["newcomer"], await ticks(ann)) == ("", ["trick"])
        assert (await ann.tap("lessons"))["next"] == {"id": course()[1].id, "label": "Go on to lesson 2"}


async def test_a_wrong_card_gets_its_reason_beside_the_text_and_another_try(tmp_path):
    async with at_home(tmp_path, Learn("trick")) as ann:
        place = Place.first(deals_of("trick"))
        while not (wrong := [each for each in place.choices if place.objection(each)]):
            await ann.until(lambda view, at=place: (felt(view).get("lesson") or {}).get("text") == at.text)
            choice = next(iter(place.choices), None)
            await (ann.take("continue") if choice is None else answer(ann, "play", choice))
            place = place.after(choice)
        await ann.until(lambda view: felt(view)["lesson"]["text"] == place.text and felt(view)["asked"])
        await answer(ann, "play", wrong[0])
        await ann.until(lambda view: felt(view)["asked"] and felt(view)["lesson"]["wrong"])
        assert felt(ann.view)["lesson"]["wrong"] == place.objection(wrong[0])
        assert (str(wrong[0]) in felt(ann.view)["cards"], ann.view["company"]["remarks"]) == (True, [])


async def test_a_lessons_moon_changes_the_totals_at_the_seats(tmp_path):
    async with at_home(tmp_path, Learn("moon")) as ann:
        place = Place.first(deals_of("moon"))
        while place.position.due:
            await ann.until(lambda view, at=place: (felt(view).get("lesson") or {}).get("text") == at.text)
            choice = next((each for each in place.choices if place.objection(each) is None), None)
            await (
                answer(ann, "play", choice) if isinstance(choice, Card) else ann.take(choice or "continue")
            )
            place = place.after(choice)
        await ann.until(lambda view: felt(view)["lesson"]["text"] == place.text)
        totals = place.position.game.after(place.position.score).totals
        scores = [seat["score"] for seat in felt(ann.view)["seats"]]
        assert [(score["total"], score["points"]) for score in scores] == [(total, 0) for total in totals]


async def test_an_unknown_lesson_is_refused_on_the_start_screen(tmp_path):
    async with at_home(tmp_path) as ann:
        await ann.tap("learn", "whist")
        await ann.until(lambda view: view.get("start", {}).get("problems"))
        assert "no lesson called 'whist'" in ann.view["start"]["problems"][0]


async def test_help_has_the_glossary_and_the_table_the_aim():
    async with sitting(*stories.on_turn()) as ann:
        assert (await ann.tap("help"))["topics"]["Words"] == [list(entry) for entry in glossary(RULES)]
        assert felt(ann.view)["aim"].startswith("Lowest score wins")


async def test_a_deal_by_its_code_is_undone_turned_up_left_and_taken_up(tmp_path):
    dealt = codes.cards("blue fox", 1)
    async with at_home(tmp_path) as ann:
        with pytest.raises(Refusal, match="A code has"):
            await ann.tap("deal", "  ")
        await ann.tap("deal", " Blue  FOX ")
        await ann.until(offered("deal"))
        assert not ann.view["lobby"]["swaps"]
        await ann.take("deal")
        await play_any(ann)
        telling = felt(ann.view)["telling"]
        await ann.take("undo")
        await ann.until(lambda view: felt(view)["asked"] and felt(view)["note"].startswith("You took back"))
        table = felt(ann.view)
        assert (table["practice"]["code"], table["telling"] != telling) == ("blue fox", True)
        assert (set(map(Card.parse, table["cards"])), "undo" in ann.words) == (set(dealt[0]), False)

        await ann.take("show")
        await ann.until(lambda view: felt(view)["shown"])
        lying = {play["card"] for play in (table["trick"] or {"plays": ()})["plays"]}
        assert [set(pile) for pile in felt(ann.view)["shown"]] == [{*map(str, one)} - lying for one in dealt]

        await play_any(ann)
        await ann.take("menu")
        await ann.until(lambda view: view.get("start", {}).get("stopped") == "Hand 1 of deal blue fox")
        await ann.tap("go on")
        await ann.until(lambda view: len(felt(view).get("cards", ())) == 12)


async def test_the_sheet_has_par(tmp_path):
    async with at_home(tmp_path, Practice(HOLD, "easy", "par")) as ann:
        await ann.until(offered("deal"))
        await ann.take("deal")
        for _ in range(13):
            await play_any(ann)
        await ann.until(lambda view: view.get("sheet", {}).get("par", "").startswith("Par is"))
        await ann.take("again")
        await ann.until(lambda view: view["stage"] == "hand" and len(felt(view)["cards"]) == 13)


@pytest.mark.parametrize(
    ("where", "held"), [({"step": "12"}, 2), ({"step": "Deal"}, 13), ({"slip": "0 2"}, 12)]
)
async def test_a_replay_is_played_on_and_come_back_to(where, held):
    async with sitting(kind="own", opening=Start(RULES), services=schooled(stories.home())) as ann:
        await ann.until(lambda view: view["start"]["resume"])
        await ann.tap("replay", "b")
        for bad in ({"hand": 1, "step": "14"}, {"hand": 9, "step": "1"}, {"hand": 1, "slip": "0 3"}):
            with pytest.raises(Refusal, match="not one of those"):
                await ann.tap("play on", **bad)
        await ann.tap("play on", hand=1, **where)
        await ann.until(lambda view: felt(view).get("asked"))
        assert (len(felt(ann.view)["cards"]), ann.view["aside"]) == (held, True)
        assert felt(ann.view)["practice"] == {"label": "Practice", "code": ""}
        await ann.take("menu")
        await ann.until(lambda view: view["stage"] == "start")
        assert (await ann.tap("review", hand=2))["hand"] == 2


async def test_a_table_goes_on_behind_a_lesson_and_calls_the_player_back():
    async with sitting(*stories.lobby(you=1), services=schooled()) as ben:
        await ben.tap("learn")
        await come_through(ben, "trick")
        assert (ben.view["company"]["needed"], await ticks(ben)) == ("", ["trick"])
        await ben.tell(*stories.on_turn())
        assert (ben.view["company"]["needed"], ben.sent) == ("Your table is waiting for you.", [])
        await ben.take("menu")
        await ben.until(lambda view: "aside" not in view)
        assert (felt(ben.view)["asked"], felt(ben.view)["lesson"]) == ("play", None)


async def test_a_step_aside_that_fails_or_breaks_costs_only_itself(monkeypatch):
    async with sitting(*stories.lobby(you=1), services=schooled()) as ben:
        for said in ("There is no lesson called", "That met a fault in p2phearts (ZeroDivisionError)"):
            await ben.tap("learn", "whist")
            await ben.until(lambda view: view["stage"] == "message")
            assert ben.view["text"].startswith(said)
            await ben.tap("back")
            assert (ben.view["stage"], ben.services.table.running) == ("lobby", True)
            monkeypatch.setattr(School, "session", lambda *_: 1 / 0)


async def test_a_step_aside_ends_with_the_table_behind_it():
    async with sitting(*stories.lobby(you=1), services=schooled()) as ben:
        await ben.tap("learn")
        await ben.until(lambda view: felt(view).get("lesson"))
        await ben.tell(ev.Adjourned(), None)
        await asyncio.wait_for(ben.task, 30)
        assert "aside" not in ben.view


async def test_steps_aside_leave_nothing_of_themselves_at_the_table():
    async with sitting(*stories.lobby(you=1), services=schooled()) as ben:

        def clients():
            ben.clock.alarms.clear()
            gc.collect()
            return sum(type(each) is Client for each in gc.get_objects())

        counts = []
        for entry in course()[:5]:
            await ben.tap("learn", entry.id)
            await ben.until(lambda view, title=entry.title: title in str(felt(view)["lesson"]))
            counts += [clients()] if entry.number in (2, 5) else []
        assert counts[0] == counts[1]


async def test_a_phones_taps_in_a_lesson_are_limited():
    async with sitting(*stories.lobby(you=1), services=schooled()) as ben:
        await ben.tap("learn")
        await ben.until(offered("again"))
        for allowed in (20, 4):
            for _ in range(allowed):
                await ben.tap("dismiss")
            with pytest.raises(Denied, match="too much"):
                await ben.tap("learn", "2")
            ben.clock.advance(1)


async def test_only_so_many_verdicts_wait_for_one_page():
    async with sitting(*stories.scored()) as ann:
        tap = Tap("slips", fields={"hand": len(stories.EARLIER) + 1})
        # One is kept under way, since the scripted coach could answer each before the next is asked.
        async with ann.window.judging():
            taps = [asyncio.create_task(ann.window.take(tap)) for _ in range(MOST_AWAITED_VERDICTS + 1)]
            await asyncio.wait(taps[-2:], timeout=30)
        replies = await asyncio.gather(*taps, return_exceptions=True)
        refused = [isinstance(reply, Refusal) for reply in replies]
        assert refused == [False] * (MOST_AWAITED_VERDICTS - 1) + [True] * 2
