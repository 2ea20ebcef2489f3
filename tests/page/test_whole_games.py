"""Whole games on a LAN, from the QR code to the first cards of the rematch."""

import json
import re

import pytest

from p2phearts.engine import Card
from tests.e2e.room import ONE_HAND
from tests.page.person import Person, play_until, scan
from tests.page.phone import SIDEWAYS, STILL, UPRIGHT, axe
from tests.page.terminal import ESCAPE, FullScreen, Plain
from tests.page.waiting import until

pytestmark = pytest.mark.browser

# No total can reach 27 in one hand.
TWO_HANDS_AT_LEAST = ["--to", "27", "--rule", "jack=0", "--rule", "moon=add"]
DECK = [Card.parse(rank + suit) for rank in "23456789TJQKA" for suit in "CDHS"]


class Tapped:
    """Each view that reaches a browser, with the cards that had been played by then."""

    def __init__(self, browser, players):
        self.views = []
        self._players = players
        page = browser.open("about:blank")
        wire = page.context.new_cdp_session(page)
        wire.on("Network.eventSourceMessageReceived", self._note)
        wire.send("Network.enable")

    def _note(self, message):
        if message["data"]:
            self.views.append((message["data"], [list(player.played) for player in self._players]))

    def cards(self):
        """For each view: the cards that it names in any way, and those that had been played in its hand."""
        for text, played in self.views:
            first = 13 * (json.loads(text).get("table", {}).get("number", 0) - 1)
            named = {str(card) for card in DECK if f'"{card}"' in text or card.words in text}
            yield named, {card for cards in played for card in cards[first : first + 13]}


def check_access(*people):
    for person in people:
        # Contrast is measured as it stands, so whatever is fading in has to arrive first.
        person.browser.until(
            "document.getAnimations().every((each) => each.playState !== 'running'"
            " || each.effect.getComputedTiming().endTime === Infinity)"
        )
        assert axe(person.browser.page) == [], f"{person.name}, at the stage {person.look().stage}"


def is_at_sheet(*people):
    return all(person.look().stage == "sheet" for person in people)


def check_figures(computer, totals, hands, names):
    """Each of those people has a record of their own on that computer, and figures of their own."""
    until(lambda: len([*computer.home.glob("phones/records/*.hearts")]) == len(names), "the records")
    for record in computer.home.glob("phones/records/*.hearts"):
        verdict = computer.report("verify", record)
        assert (verdict["ok"], verdict["hands"]) == (True, hands)
        assert sorted(verdict["totals"]) == sorted(totals.values())
    for name in names:
        figures = computer.report("stats", "--name", name)["overall"]
        lowest = [each for each, total in totals.items() if total == min(totals.values())]
        won = pytest.approx((name in lowest) / len(lowest))
        assert [figures[each] for each in ("games", "wins", "hands", "points")] == [
            1,
            won,
            hands,
            totals[name],
        ]


def check_fresh_deal(*people):
    hands = [person.sees(asked="pass").cards for person in people]
    assert len({card for hand in hands for card in hand}) == 13 * len(people)


@pytest.mark.timeout(1200)
def test_four_phones_round_a_laptop(computer, new_phone, thorough):
    rules, limit = (TWO_HANDS_AT_LEAST, 27) if thorough else (ONE_HAND, 1)
    laptop = computer.terminal(FullScreen, "Ann", "host", "--watch", "--phones", *rules)
    people = ann, *others = [
        Person("Ann", new_phone(UPRIGHT, **({} if thorough else STILL)), greedy=True),
        Person("Ben", new_phone((390, 844), **STILL)),
        Person("Cleo", new_phone(SIDEWAYS, **STILL)),
        Person("Dev", new_phone((412, 915), **STILL)),
    ]
    screen = Person("The shared screen", new_phone((1280, 720), touch=False, painted=True, **STILL))
    traffic = Tapped(screen.browser, people)

    code = laptop.finds(r"the same address and (\w+ \w+)")[1]
    address = laptop.finds(rf"{computer.place.address}:\d+")[0]
    screen.types_code(address, code)
    screen.browser.page.wait_for_selector("body[data-stage=lobby]")

    ann.scans(scan(laptop.picture()))
    check_access(ann)
    ann.gives_name()
    laptop.see("Ann asks to join.")
    ann.sees(stage="door")
    check_access(ann)
    laptop.type("+")
    ann.hurries()
    for person in others:
        person.scans(scan(screen.browser.page.screenshot()))
        person.gives_name()
        ann.reads(f"{person.name} asks to join.")
        ann.presses("admit")
        person.hurries()
        screen.reads(person.name)
    assert ann.browser.evaluate("[location.host, isSecureContext]") == [address, False]
    check_access(ann, others[1], screen)

    ann.presses("deal")
    check_fresh_deal(*people)
    check_access(ann, others[1], screen)
    play_until(lambda: len(ann.played) == 3, *people)
    play_until(lambda: ann.look().asked == "play", *others)
    check_access(ann, others[1], screen)

    hands = 0
    while True:
        play_until(lambda: is_at_sheet(*people, screen), *people)
        hands += 1
        assert sorted(card for person in people for card in person.played[-13:]) == sorted(map(str, DECK))
        totals = ann.totals()
        assert [person.totals() for person in others] == [totals] * 3
        if max(totals.values()) >= limit:
            break
        if hands == 1:
            check_access(ann, others[1], screen)
        assert screen.texts(".t-sheet tfoot td") == [str(totals[person.name]) for person in people]
        for person in others:
            person.presses("ready")
        ann.presses("deal")
        ann.sees(stage="hand")

    assert (hands > 1) == thorough
    assert sum(totals.values()) in range(26 * hands, 78 * hands + 1, 52)
    screen.reads("Winner")
    for name, total in totals.items():
        assert any(re.search(rf"{name}{total}\D", step) for step in screen.texts(".t-result li"))
    check_access(ann, others[1], screen)
    check_figures(computer, totals, hands, totals)

    for person in people:
        person.presses("rematch")
        person.sees(stage="lobby")
    for person in others:
        ann.reads(person.name, ".seating")
    screen.sees(stage="lobby")
    for person in people:
        person.played.clear()
    ann.presses("deal")
    check_fresh_deal(*people)
    screen.sees(stage="hand", cards=[])

    seen = list(traffic.cards())
    assert [named - played for named, played in seen if named - played] == []
    assert len(set().union(*(named for named, _ in seen))) == 52


@pytest.mark.thorough
def test_two_terminals_and_a_phone_at_each(new_computer, new_phone):
    here, there = new_computer(), new_computer()
    ann = here.terminal(FullScreen, "Ann", "host", "--phones", "--open", *ONE_HAND)
    ann.see("Scan this")
    ben = there.terminal(Plain, "Ben", "join", here.place.address, "--phones")
    cleo, dev = Person("Cleo", new_phone(**STILL)), Person("Dev", new_phone(SIDEWAYS, **STILL))

    cleo.scans(scan(ann.picture()))
    cleo.reads("Ann's computer. It can see your cards")
    cleo.gives_name()
    code = re.sub(r"\W", "", ben.finds(r"type the code (.*)\.")[1])
    dev.types_code(ben.finds(r"open the address (\S+)")[1], code)
    dev.reads("Ben's computer. It can see your cards")
    dev.gives_name()
    for person in (cleo, dev):
        person.hurries()

    def deal():
        for person in (cleo, dev):
            person.sees(stage="lobby")
        cleo.reads("Dev", ".seating")
        cleo.reads("Ben", ".seating")
        ann.presses("\r", "[ Deal ]")
        check_fresh_deal(cleo, dev)
        ann.see("Choose three cards to pass")

    ann.presses(ESCAPE, "Scan this")
    deal()
    assert {"via Ann", "via Ben"} <= set(cleo.texts(".t-seat .t-role"))
    play_until(lambda: is_at_sheet(cleo, dev), ann, ben, cleo, dev)

    totals = cleo.totals()
    assert (dev.totals(), set(totals)) == (totals, {"Ann", "Ben", "Cleo", "Dev"})
    assert sum(totals.values()) in (26, 78)
    told = ben.finds(r"Hand 1 scored: (.*)\.")[1].replace("you", "Ben")
    assert {name: int(points) for name, points in re.findall(r"(\w+) (\d+)", told)} == totals
    for name, total in totals.items():
        ann.finds(rf"\d\. \S {'You' if name == 'Ann' else name} +{total} ")
    check_figures(here, totals, 1, ["Cleo"])
    check_figures(there, totals, 1, ["Dev"])

    ann.presses("\r", "[ Rematch ]")
    ben.finds("Type rematch")
    ben.type("rematch\n")
    for person in (cleo, dev):
        person.presses("rematch")
    deal()
    ben.finds(r"(?s)Type rematch.*Hand 1, passing.*Pass three cards")
