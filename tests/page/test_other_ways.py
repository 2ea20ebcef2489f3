"""A second engine, the player's own browser, and a fifth person who means mischief."""

import pytest

from tests.e2e.room import ONE_HAND
from tests.page.person import Person, play_until
from tests.page.phone import STILL, axe
from tests.page.terminal import Log

pytestmark = pytest.mark.browser

NAME = "<img src=x onerror=f()>"
SEATED = "<script>f()</script>"
CHAT = "<img src=x onerror=\"document.title='Run'\"><script>f()</script> &amp; </p>"
MARKUP = "document.querySelectorAll('img, body script, [onerror]').length"


def test_a_hand_in_webkit(computer, webkit):
    host = computer.host(
        "--phones", "--open", "--autoplay", "--name", "Ann", "--bots", "easy", "--players", 2
    )
    ben = Person("Ben", webkit)
    ben.joins(host.expect("phones")["url"])

    play_until(lambda: ben.look().stage == "sheet", ben)

    over, seats = host.expect("over"), host.told("seated")[-1]["seats"]
    assert ben.totals() == {seat["name"]: total for seat, total in zip(seats, over["totals"], strict=True)}
    assert [told["card"] for told in host.told("played") if told["seat"] == 1] == ben.played


def test_a_solo_game_in_the_players_own_browser_from_the_start_screen(computer, new_phone):
    # `true` stands for the system's browser.
    program = computer.terminal(Log, "", "--browser", *ONE_HAND, env={"BROWSER": "true"})
    ann = Person("Ann", new_phone((1280, 800), touch=False, on=computer, **STILL))
    page = ann.browser.open(program.finds(r"Your seat is at (http://127\.0\.0\.1:\S+)\n")[1])

    for stage, go_on in [
        ("name", ann.gives_name),
        ("start", lambda: ann.presses("solo")),
        ("lobby", lambda: ann.presses("deal")),
        ("hand", lambda: play_until(lambda: ann.look().stage == "sheet", ann)),
    ]:
        ann.sees(stage=stage)
        assert axe(page) == [], stage
        go_on()

    totals = ann.totals()
    assert (len(ann.played), sum(totals.values()) in (26, 78)) == (13, True)
    ann.presses("menu")
    ann.sees(stage="start")
    ann.presses("quit")
    ann.reads("Goodbye")
    assert program.process.wait(60) == 0
    figures = computer.report("stats", "--name", "Ann")["overall"]
    assert (figures["games"], figures["points"]) == (1, totals["Ann"])


def test_a_fifth_person_watches_joins_the_line_and_stays_text(computer, new_computer, new_phone):
    host = computer.host("--phones", "--name", "Ann")
    invitation = host.expect("phones")
    ben, fifth = Person("Ben", new_phone(**STILL)), Person(NAME, new_phone(**STILL))
    screen = Person("The shared screen", new_phone((1280, 720), touch=False, **STILL))
    screen.browser.open(invitation["watch_url"])
    ben.scans(invitation["url"])
    ben.gives_name()
    host.expect("ask", what="admit", name="Ben")
    host.send("admit Ben")
    for name in ("Cleo", SEATED):
        new_computer().join(computer, "--name", name)
        host.expect("ask", what="admit", name=name)
        host.send(f"admit {name}")
        ben.reads(name, ".seating")
        screen.reads(name)
    assert [person.browser.evaluate(MARKUP) for person in (ben, screen)] == [0, 0]
    host.send("deal")
    ben.sees(asked="pass")

    fifth.scans(invitation["url"])
    fifth.gives_name()
    host.expect("ask", what="admit", name=NAME)
    host.send(f"admit {NAME}")
    fifth.sees(lambda now: "sit" in now.words, stage="hand", cards=[], asked="")
    assert axe(fifth.browser.page) == []
    fifth.presses("sit")
    host.expect("line", names=[NAME])

    ben.browser.click("#bar [data-key=chat]")
    fifth.says(CHAT)
    host.expect("said", name=NAME, text=CHAT)
    ben.reads(NAME + CHAT, ".dialog .said")
    screen.reads(NAME + CHAT, ".t-line")
    for person in (ben, fifth, screen):
        person.reads(SEATED, ".t-seat")
        assert person.browser.evaluate(MARKUP) == 0
    assert axe(ben.browser.page) == []

    ben.browser.click(".dialog [aria-label=Close]")
    ben.browser.click("#bar [aria-label=Menu]")
    ben.reads(f"Watching: {NAME}.", ".dialog")
    assert ben.browser.evaluate(MARKUP) == 0
