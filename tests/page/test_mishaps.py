"""Whatever befalls a phone or its computer in mid-hand, nothing is lost."""

from urllib.parse import urldefrag

import pytest

from tests.page.faults import LOST_LINK
from tests.page.person import Person, play_until
from tests.page.phone import STILL, axe

pytestmark = pytest.mark.browser

SEARCHING = "Finding the computer again"


class Evening:
    """Ann's computer carries Ben and Cleo. Dev has his own."""

    def __init__(self, new_computer, new_phone):
        self.computer = new_computer()
        self.ann = self.computer.host("--phones", "--open", "--players", 4, "--autoplay", "--name", "Ann")
        self.url = self.ann.expect("phones")["url"]
        self.people = self.ben, self.cleo = [Person(name, new_phone(**STILL)) for name in ("Ben", "Cleo")]
        for person in self.people:
            person.joins(self.url)
            person.browser.tolerate(LOST_LINK)
        self.dev = new_computer().join(self.computer, "--autoplay", "--name", "Dev")

    def play_to_turn(self, person):
        """One more card of theirs, and on to their next turn. Returns what they see then."""
        count = len(person.played)
        play_until(lambda: len(person.played) > count, *self.people)
        others = [other for other in self.people if other is not person]
        play_until(lambda: person.look().asked == "play", *others)
        return person.look()

    def finish(self):
        play_until(lambda: all(person.look().stage == "sheet" for person in self.people), *self.people)
        over, seats = self.dev.expect("over"), self.dev.told("seated")[-1]["seats"]
        totals = {seat["name"]: total for seat, total in zip(seats, over["totals"], strict=True)}
        assert (len(self.dev.told("dealt")), self.dev.told("voided")) == (1, [])
        for person in self.people:
            at = [*totals].index(person.name)
            assert [told["card"] for told in self.dev.told("played") if told["seat"] == at] == person.played
            assert person.totals() == totals


@pytest.fixture
def evening(new_computer, new_phone):
    return Evening(new_computer, new_phone)


def test_a_reload_a_closed_browser_a_dropped_link_and_a_killed_computer_lose_nothing(evening, lan):
    for mishap in (reload, scan_again, open_the_bare_address, drop_the_link, kill_the_computer):
        before = evening.play_to_turn(evening.ben)
        mishap(evening, lan)
        after = evening.ben.sees(asked="play")
        assert (after.cards, after.legal, after.trick) == (before.cards, before.legal, before.trick), mishap
    evening.finish()


def reload(evening, _):
    evening.ben.browser.page.reload()


def scan_again(evening, _):
    evening.ben.browser.close()
    evening.ben.browser.open(evening.url)


def open_the_bare_address(evening, _):
    evening.ben.browser.close()
    evening.ben.browser.open(urldefrag(evening.url).url)


def drop_the_link(evening, lan):
    ben, cleo, dev = evening.ben, evening.cleo, evening.dev
    lan.cut(ben.browser)
    ben.reads(SEARCHING)
    assert axe(ben.browser.page) == []
    cleo.reads("asleep", "[aria-label^=Ben]")
    dev.expect("asleep", seats=[1])
    cleo.says("Where is Ben?")

    lan.heal()
    ben.reads(SEARCHING, gone=True)
    cleo.reads("asleep", "[aria-label^=Ben]", gone=True)
    dev.expect("asleep", seats=[])
    ben.reads("1", "#bar .unread")


def kill_the_computer(evening, _):
    held = evening.cleo.look().cards
    for person in evening.people:
        person.browser.evaluate("window.wasNeverReloaded = true")
    evening.ann.kill()
    for person in evening.people:
        person.reads(SEARCHING)
    assert evening.dev.expect("ask", what="replace")["seats"] == [0, 1, 2]

    assert evening.computer.start("resume").expect("phones")["url"] == evening.url
    evening.dev.expect("unask", what="replace")
    for person in evening.people:
        person.reads(SEARCHING, gone=True)
        assert person.browser.evaluate("window.wasNeverReloaded")
    evening.cleo.sees(stage="hand", cards=held)
    assert len(evening.dev.told("ask")) == 1
