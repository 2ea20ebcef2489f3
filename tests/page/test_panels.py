"""The panels in a browser: each state at a phone's size and a desktop's, and what only the page does."""

from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.engine import PRESETS
from p2phearts.ui.page.window import Message
from tests.client.script import CARRYING, HANDOVER, RULES
from tests.page.faults import LOST_LINK, REFUSAL
from tests.page.phone import SIDEWAYS, UPRIGHT, axe
from tests.page.scenes_panels import CHAT, MENU, gallery_at, pictures
from tests.page.waiting import until
from tests.ui.page import stories

pytestmark = pytest.mark.browser

PICTURES = pictures()
TO_A_BROWSER = 8
DESKTOP = (1440, 900)
MISFITS = """[...document.querySelectorAll(
  ":is(#bar, #stage, #overlays) :is(button, input, select, a, h1, h2, p, table, .leaf)"
)].filter((each) => {
  const { width, height, left, right } = each.getBoundingClientRect();
  const outside = Math.min(left, innerWidth - right) < -1 && !each.closest(".talk .phrases");
  return width && (outside || (each.matches("button, input, select, a") && Math.min(width, height) < 43.5));
}).map((each) => each.outerHTML.slice(0, 120))"""


@pytest.fixture
def gallery(lan):
    with gallery_at("10.77.0.254") as gallery:
        yield gallery


@pytest.fixture
def phone(gallery, new_phone):
    """It closes before the gallery does."""
    phone = new_phone(reduced_motion="reduce")
    yield phone
    phone.close()


def sent(gallery, count=1):
    return until(lambda: gallery.sitter.sent[count - 1 :] and gallery.sitter.sent, "a command", 30)


@pytest.mark.parametrize("first", range(0, len(PICTURES), TO_A_BROWSER))
def test_each_state_fits_each_size_and_passes_axe(gallery, phone, first, thorough):
    faults = []
    for number, (name, picture) in enumerate(list(PICTURES.items())[first : first + TO_A_BROWSER]):
        audited = (UPRIGHT, DESKTOP) if thorough else ((UPRIGHT, DESKTOP)[number % 2],)
        page = gallery.open(phone, picture)
        for width, height in (SIDEWAYS, DESKTOP, UPRIGHT):
            page.set_viewport_size({"width": width, "height": height})
            found = page.evaluate(MISFITS) + (axe(page) if (width, height) in audited else [])
            faults += [f"{name} at {width}: {fault}" for fault in found]
    assert faults == []


def test_a_code_and_a_name_lead_to_a_seat_that_a_reload_keeps(gallery, phone):
    phone.tolerate(REFUSAL)
    page = gallery.open(phone, replace(PICTURES["code"], events=stories.lobby()))
    assert page.locator(".trouble").count() == 0
    for field, typed, then in (
        ("code", "wrong", "text=That is not the code"),
        ("code", "КМЕ 234", "text=Switch your keyboard to Latin letters"),
        ("code", "invitation", "text=Ann's computer. It can see your cards"),
        ("name", "Taken", "text=That name is taken"),
        ("name", "Ben", "[data-stage=lobby]"),
    ):
        page.fill(f"input[name={field}]", typed)
        page.keyboard.press("Enter")
        page.wait_for_selector(then)
    page.reload()
    page.wait_for_selector("[data-stage=lobby]")


def test_joining_again_offers_the_name_that_was_given(gallery, phone):
    page = gallery.open(phone, PICTURES["welcome"])
    page.fill("input[name=name]", "Ben")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-stage=door]")
    gallery.loop.call_soon_threadsafe(gallery.sitter.window.put, Message("You have left", again=True))
    page.tap("text=Join again")
    assert page.input_value("input[name=name]") == "Ben"


def test_a_browser_that_is_shut_out_is_told_why_and_has_no_turn(gallery, phone):
    phone.tolerate(REFUSAL)
    page = gallery.open(phone, PICTURES["vote"])
    assert page.get_attribute("body", "data-asked") == "play"
    gallery.token = "another-browsers-token"
    gallery.loop.call_soon_threadsafe(gallery.sitter.window.shut_out)
    page.wait_for_selector("text=was handed over or renewed")
    assert (page.title(), page.get_attribute("body", "data-asked")) == ("Hearts", None)
    assert page.locator("#felt:visible, .request, #bar button").count() == 0


def test_a_lost_link_is_shown_until_it_is_back(gallery, phone):
    phone.tolerate(LOST_LINK)
    page = gallery.open(phone, PICTURES["lobby"])
    gallery.run(gallery.server.aclose())
    page.wait_for_selector(".notice.lost")
    gallery.run(gallery.serve())
    page.wait_for_selector(".notice.lost", state="detached")


def test_the_dealer_swaps_seats_and_makes_house_rules(gallery, phone):
    page = gallery.open(phone, PICTURES["lobby"])
    page.tap("[data-seat='1']")
    page.tap("[data-seat='3']")
    sent(gallery)
    page.select_option(".chair select", "hard")
    sent(gallery, 2)
    page.tap("text='House rules'")
    for label in ("Omnibus", "+ left", "counts nothing"):
        page.tap(f".dialog button[data-key='{label}']")
    page.fill(".dialog input", "33")
    page.click("text=Use these rules")
    page.wait_for_selector(".dialog", state="detached")
    omnibus = PRESETS["omnibus"]
    rules = replace(omnibus, passing=(*omnibus.passing, "left"), jack=0, to=33)
    assert gallery.sitter.sent == [cmd.Swap(3, 1), cmd.SetBots("hard", 3), cmd.SetRules(rules)]


def test_a_limit_that_will_not_do_is_not_passed_over(gallery, phone):
    phone.tolerate(REFUSAL)
    page = gallery.open(phone, PICTURES["house rules"])
    page.fill(".dialog input", "0")
    page.click("text=Use these rules")
    page.wait_for_selector(".toast >> text=from 1 to 1000")
    assert gallery.sitter.sent == []
    page.click("text=Use these rules")
    assert sent(gallery) == [cmd.SetRules(RULES)]


def test_half_a_line_of_chat_outlasts_a_view_and_is_sent_once(gallery, phone):
    page = gallery.open(phone, PICTURES["chat"])
    page.focus("input[name=say]")
    page.keyboard.type("Good ")
    gallery.tell(ev.Said("Ben", "<img src=x>"), stories.KNOCK)
    page.wait_for_selector(".said >> text=<img src=x>")
    page.dispatch_event("input[name=say]", "keydown", {"key": "Escape", "isComposing": True})
    page.keyboard.type("evening\n\n")
    phone.until("document.activeElement.value === ''")
    assert gallery.sitter.sent == [cmd.Say("Good evening")]
    page.keyboard.press("Escape")
    gallery.tell(ev.Said("Ben", "And to you"))
    page.wait_for_selector(".toast >> text=And to you")
    page.reload()
    assert page.get_attribute(CHAT, "aria-label") == "Chat, 1 unread"


def test_a_doubled_tap_does_not_answer_the_next_knock(gallery, phone):
    page = gallery.open(phone, PICTURES["lobby"])
    gallery.tell(stories.KNOCK, replace(stories.KNOCK, name="Fay"))
    page.wait_for_selector("text=(1 more)")
    assert page.eval_on_selector(
        "[data-word=admit]", "(button) => { button.click(); return button.disabled; }"
    )
    page.wait_for_selector("text='Fay asks to join.'")
    page.tap("[data-word=deny]")
    assert sent(gallery, 2) == [cmd.Admit("Eve"), cmd.Deny("Fay")]


def test_a_grave_offer_is_taken_only_when_confirmed(gallery, phone):
    page = gallery.open(phone, PICTURES["confirm"])
    for _ in range(9):
        page.keyboard.press("Tab")
        assert page.evaluate("!!document.activeElement.closest('.dialog')")
    page.keyboard.press("Escape")
    assert (page.locator(".dialog").count(), gallery.sitter.sent) == (0, [])
    assert page.eval_on_selector(MENU, "(menu) => menu === document.activeElement")
    page.keyboard.press("Escape")
    doubled = "(leave) => { leave.click(); return document.querySelector('.grave').disabled; }"
    assert page.eval_on_selector("[data-word=leave]", doubled)
    page.press(".grave:enabled", "Enter")
    assert sent(gallery) == [cmd.Leave()]


def test_a_guest_says_that_they_have_read_the_sheet(gallery, phone):
    gallery.open(phone, PICTURES["awkward sheet"]).tap("[data-word=ready]")
    assert sent(gallery) == [cmd.Ready()]


def test_a_replay_steps_on_into_the_next_hand(gallery, phone):
    page = gallery.open(phone, PICTURES["replay"])
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Alt+ArrowRight")
    assert page.inner_text(".caption-line").startswith("Trick 1:")
    page.keyboard.press("End")
    page.tap("[aria-label='Next step']")
    page.wait_for_selector("text=Hand 2 of 2")


def test_a_seats_way_in_is_shown_until_it_is_used(gallery, phone):
    page = gallery.open(phone, PICTURES["invitation"])
    for _ in range(2):
        page.tap("text=Hand a seat to another browser")
        page.tap("text=Hand over Ben's seat")
        gallery.tell(replace(CARRYING, handing="Ben"), HANDOVER)
        page.wait_for_selector(f".dialog >> text={HANDOVER.code}")
        gallery.tell(CARRYING)
        page.wait_for_selector(".dialog >> text=Here by phone")
    gallery.tell(*stories.on_turn())
    page.wait_for_selector(".dialog", state="detached")
