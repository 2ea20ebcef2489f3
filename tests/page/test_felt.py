"""The felt and the shared screen in a browser: each state at each size, and handling the cards."""

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.engine import Card
from tests.client.script import HANDS
from tests.engine.positions import cards
from tests.page.phone import SIDEWAYS, TABLET, TELEVISION, UPRIGHT, axe
from tests.page.scenes_felt import SHOOTING, Picture, gallery, pictures, playing
from tests.page.waiting import until

pytestmark = pytest.mark.browser

PICTURES = pictures()
SIZES = {
    "phone": [UPRIGHT, (1440, 900), (390, 844), SIDEWAYS, TABLET],
    "screen": [(1280, 720), TABLET, TELEVISION, (1024, 768)],
}
OFF_THE_PAGE = """[...document.querySelectorAll(
  "#felt :is(button, .t-card, .t-seat, .t-qr, h1, h2, p, li, table, .t-tracker)"
)].filter((each) => {
  const { width, left, top, right, bottom } = each.getBoundingClientRect();
  return width && Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
}).map((each) => each.className + each.textContent)"""
COVERED = """[...document.querySelectorAll("#felt [data-card]")].filter((card) => {
  const box = card.getBoundingClientRect();
  const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return card.offsetWidth < 46 || !card.contains(top);
}).map((card) => card.dataset.card)"""
FLYING = "document.getAnimations().filter((each) => each.effect.target.matches('.t-card')).length"


@pytest.fixture
def room(lan):
    with gallery("10.77.0.254") as room:
        yield room


@pytest.fixture
def visit(room, new_phone):
    """Opens a picture. The browser closes before the gallery does."""
    phones = []

    def visit(picture, *size, **options):
        if not phones:
            phones.append(new_phone(*size, **options))
        stage = room.show(picture)["stage"]
        page = phones[0].open(room.url)
        page.wait_for_selector(f"body[data-stage={stage}] #felt")
        return page

    yield visit
    for phone in phones:
        phone.close()


def tap(page, code):
    page.locator(f"[data-card='{code}']").tap(force=True)


def sent(room):
    return until(lambda: room.visitor.sent, "a command", 30)


@pytest.mark.parametrize("kind", SIZES)
def test_each_state_fits_each_size_and_passes_axe(room, visit, kind, thorough):
    chosen = {name: picture for name, picture in PICTURES.items() if picture.kind == kind}
    page = visit(next(iter(chosen.values())), reduced_motion="reduce", touch=False)
    for number, (name, picture) in enumerate(chosen.items()):
        audited = (0, 1) if thorough else (number % 2,)
        room.blank()
        page.wait_for_selector("body[data-stage=message]")
        page.wait_for_selector(f"body[data-stage={room.show(picture)['stage']}] #felt")
        for index, (width, height) in enumerate(SIZES[kind]):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            faults = [
                *page.evaluate(OFF_THE_PAGE),
                *page.evaluate(COVERED),
                *(axe(page) if index in audited else ()),
            ]
            assert faults == [], f"{name} at {width}x{height}"


def test_a_tap_selects_a_second_plays_and_an_illegal_card_says_why(room, visit):
    page = visit(PICTURES["first turn"])
    assert "Your turn" in page.title()
    tap(page, "QS")
    assert page.inner_text(".t-note") == "You still have a club, so you must follow suit."
    tap(page, "JC")
    room.tell(ev.Asleep((2,)))
    page.wait_for_selector(".t-absent")
    assert page.get_attribute("[aria-pressed=true][data-card]", "data-card") == "JC"
    assert room.visitor.sent == []
    tap(page, "JC")
    # The table has said nothing yet.
    assert page.locator("[data-played=JC]").count() == 1
    assert page.get_attribute("body", "data-asked") is None
    assert sent(room) == [cmd.Play(Card.parse("JC"))]
    room.tell(ev.Refused("No."), ev.Ask("play", legal=cards("5C JC")))
    page.wait_for_selector("[data-card=JC]")
    assert page.locator("[data-played=JC]").count() == 0


def test_a_double_tap_that_began_before_the_turn_plays_nothing(room, visit):
    events, script = playing(0, hands=HANDS)
    page = visit(Picture(events))
    page.evaluate("() => { performance.now = () => 1000 }")
    tap(page, "JC")
    room.tell(*script.others())
    page.wait_for_selector("body[data-asked=play]")
    tap(page, "JC")
    assert page.get_attribute("[data-card=JC]", "aria-pressed") == "true"
    page.tap("#confirm")
    assert sent(room) == [cmd.Play(Card.parse("JC"))]


def test_three_cards_are_passed_by_keyboard(room, visit):
    page = visit(PICTURES["pass"], touch=False)
    for key in ["ArrowLeft", "Space"] * 4:
        page.keyboard.press(key)
    assert "three already" in page.inner_text(".t-note")
    page.keyboard.press("Enter")
    assert set(sent(room)[0].cards) == set(cards("TH KH AH"))
    assert page.locator("[data-card]").count() == 10
    room.tell(ev.Received(1, cards("TH KH AH"), cards("2C 3C 4C")))
    page.wait_for_selector("[aria-label='two of clubs, passed to you']")
    assert page.locator("[data-card]").count() == 13


def test_a_hint_selects_its_cards_and_says_why(room, visit):
    page = visit(PICTURES["pass"])
    page.tap("#felt [data-word=hint]")
    page.wait_for_selector(".t-note:has-text('It is the highest.')")
    advised = room.visitor.now.hint.cards
    page.tap("#confirm")
    assert set(sent(room)[0].cards) == set(advised)


def test_the_coach_gives_a_costly_pass_back_and_it_can_be_made_again(room, visit):
    page = visit(PICTURES["pass"])
    services, costly = room.visitor.services, room.visitor.now.scene.cards[-3:]
    services.preferences.change(coach=True)
    services.coach.costs = {costly: 4}
    page.tap("#felt [data-word=hint]")
    page.wait_for_selector(".t-note:has-text('It is the highest.')")
    page.tap("#confirm")
    page.wait_for_selector(".t-note:has-text('Are you sure?')")
    assert room.visitor.sent == []
    page.tap("#confirm")
    assert set(sent(room)[0].cards) == set(costly)


def test_the_moon_is_answered(room, visit):
    visit(PICTURES["moon"]).tap("#felt [data-word=deduct]")
    assert sent(room) == [cmd.Moon("deduct")]


def test_a_moon_rises_even_over_the_score_sheet(room, visit):
    events, script = playing(4, you=1, hands=SHOOTING)
    page = visit(Picture(events))
    rest = [event for _ in range(48) for event in script.play(script.legal[-1])]
    room.tell(*rest, script.scored())
    page.wait_for_selector("body[data-stage=sheet] > .t-passing:has-text('Ann shot the moon!')")


def test_a_cue_is_played_once_and_not_for_what_came_before_the_page(room, visit):
    events, script = playing(3, hands=HANDS)
    page = visit(Picture([*events, ev.Ask("admit", name="Dot")]))
    page.evaluate("""() => {
      window.pitches = [];
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (at) {
        pitches.push(this.frequency.value);
        start.call(this, at);
      };
    }""")
    page.keyboard.press("a")
    room.tell(*script.others())
    until(lambda: page.evaluate("pitches.length") >= 2, "the tune of a turn")
    room.tell(ev.Said("Ben", "hurry"))
    until(lambda: page.evaluate("pitches.length") >= 3, "the note for chat")
    assert page.evaluate("pitches") == [659, 988, 1175]


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_unless_the_view_is_fresh_or_motion_is_reduced(room, visit, motion, flies):
    events, script = playing(2, hands=HANDS)
    page = visit(Picture(events), reduced_motion=motion)
    assert page.evaluate(FLYING) == 0
    page.evaluate(
        f"new MutationObserver(() => {{ window.flew = window.flew || {FLYING} > 0 }})"
        ".observe(document.querySelector('.t-trick'), { childList: true })"
    )
    card = script.legal[0]
    room.tell(*script.play(card))
    page.wait_for_selector(f"[data-played='{card}']")
    assert page.evaluate("window.flew") is flies
