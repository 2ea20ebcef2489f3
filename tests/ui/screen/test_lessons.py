"""The way into the lessons, and what can be read at each of their steps."""

import pytest

from p2phearts.api.openings import Learn, Start
from p2phearts.engine import PRESETS, Card
from p2phearts.lessons.course import course
from p2phearts.lessons.place import Place
from p2phearts.lessons.script import YOU, deals_of
from tests.lessons.pupil import LESSONS, right, wrong
from tests.ui.screen.played import prose, tap
from tests.ui.screen.rig import DOWN, ENTER, ESCAPE, RIGHT, Client
from tests.ui.screen.script import faces
from tests.ui.screen.study import choose, studying, until

START = Start(PRESETS["there"], "easy")
SMALLEST, USUAL = (50, 16), (80, 24)
QUICK = {("trick", USUAL), ("pass", SMALLEST), ("moon", SMALLEST)}
LATER = {SMALLEST: pytest.mark.slow, USUAL: pytest.mark.thorough}


def words(client: Client) -> str:
    """The panel beside the table if there is one, and then the whole screen."""
    edge = client.display.screen.columns - 34
    return " ".join(word for line in client.lines for word in line[edge:].split()) + prose(client)


async def play_through(client: Client, lesson: str) -> None:
    """Gets each step wrong if it can, and then right."""
    place = Place.first(deals_of(lesson))
    while True:
        await until(client, place.text, read=words)
        await until(client, "Enter ", "Space mark", read=lambda client: client.lines[-1])
        if place.position.due == "play":
            assert set(place.position.view(YOU).cards) <= faces(client).keys()
        if place.is_last:
            return
        if not place.step.right:
            await client.enter()
            place = place.after()
            continue
        for mistake in wrong(place)[:1]:
            await choose(client, mistake)
            await until(client, place.objection(mistake), read=words)
        await choose(client, answer := right(place)[0])
        place = place.after(answer)


@pytest.mark.parametrize(
    ("lesson", "size"),
    [
        pytest.param(lesson, size, marks=() if (lesson, size) in QUICK else LATER[size])
        for lesson in LESSONS
        for size in (SMALLEST, USUAL)
    ],
)
async def test_every_word_and_reason_of_a_lesson_can_be_read(lesson, size):
    async with studying(Learn(lesson), size=size) as client:
        await play_through(client, lesson)
        assert ("Finish" if lesson == LESSONS[-1] else "Next lesson") in client.lines[-2]


async def test_a_first_run_offers_the_lessons_and_leaves_enter_to_the_bots():
    async with studying(START, size=SMALLEST) as client:
        await client.see("New to Hearts?")
        await client.press(ENTER)
        await client.see("Setting up")
        assert [way for way, _ in client.services.opened] == ["solo"]


async def test_the_first_card_needs_only_what_the_screen_says():
    async with studying(START) as client:
        await client.see("New to Hearts?")
        await client.press("n")
        await until(client, "Press Enter to go on.")
        await client.enter()
        await until(client, "press → until it rises, and then Enter")
        await client.press(RIGHT)
        await client.enter()
        await until(client, "Press Enter to go on.")
        assert Card.parse("2C") in faces(client)


async def test_a_finished_lesson_leads_to_a_hand_and_is_ticked_in_the_list(tmp_path):
    entry = next(entry for entry in course() if entry.enough)
    async with studying(START, tmp_path) as client:
        await client.press("l")
        await client.see(entry.title)
        await client.press(DOWN * (entry.number - 1))
        await client.enter()
        await play_through(client, entry.id)
        await tap(client, "Play a hand")
        await until(client, "Choose three cards")
        await client.press(ESCAPE)
        await client.see("Back to start")
        await tap(client, "Back to start")
        await client.see(f"1 of {len(LESSONS)} lessons done")
        assert "New to Hearts?" not in client.text
        await client.press("l")
        assert [line for line in client.lines if "✓" in line] == [client.lines[client.find(entry.title)[1]]]
