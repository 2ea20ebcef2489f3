"""The rigs do what the other tests rely on, and object when they should."""

import pytest

from tests.page.faults import LOST_LINK
from tests.page.phone import axe
from tests.page.waiting import until

pytestmark = pytest.mark.browser

FORM = """(() => {
  const form = document.createElement("div");
  form.style.cssText = "position: fixed; top: 0; z-index: 9999";
  form.innerHTML = "<input id=trial-field><button id=trial-button>Go</button>";
  form.lastChild.onclick = () => { window.sent = form.firstChild.value; };
  document.body.append(form);
})()"""
REACHES = """fetch("/static/icon.svg", { cache: "no-store", signal: AbortSignal.timeout(%d) })
  .then((reply) => reply.ok, () => false)"""


def test_a_phone_is_on_the_lan_with_a_finger_and_keeps_its_storage(url, computer, phone):
    page = phone.open(url)
    facts = "[location.hostname, isSecureContext, innerWidth, innerHeight, navigator.maxTouchPoints > 0]"
    assert page.evaluate(facts) == [computer.place.address, False, 360, 640, True]
    page.evaluate("localStorage.setItem('kept', 'yes')")
    phone.close()
    assert phone.open(url).evaluate("localStorage.getItem('kept')") == "yes"


def test_a_link_can_be_cut_and_healed(url, lan, phone):
    page = phone.open(url)
    phone.tolerate(LOST_LINK)
    assert page.evaluate(REACHES % 30_000)
    lan.cut(phone)
    assert not page.evaluate(REACHES % 1000)
    lan.heal()
    assert phone.until(REACHES % 5000)


def test_a_computer_joins_another(computer, new_computer):
    host = computer.host("--open", "--name", "Ann")
    guest = new_computer().join(computer, "--name", "Bo")
    assert guest.expect("table")["name"] == host.told("table")[0]["name"]


def test_a_phone_notes_what_a_page_must_not_do(url, phone):
    page = phone.open(url)
    page.evaluate("console.error('Logged')")
    page.evaluate("setTimeout(() => { throw new Error('Thrown'); })")
    page.evaluate("document.body.setAttribute('style', 'color: red')")
    # Nobody on this LAN has that address.
    page.evaluate("void (location = 'http://10.77.0.200/')")
    expected = ["Logged", "Thrown", "Content Security Policy", "another origin"]

    def all_are_noted():
        page.wait_for_timeout(10)  # Playwright hands over events only during a call.
        return all(any(words in fault for fault in phone.faults()) for words in expected)

    until(all_are_noted, expected)
    phone.tolerate(*expected, LOST_LINK)


def test_axe_objects_to_a_field_with_no_name(url, phone):
    page = phone.open(url)
    page.evaluate(FORM)
    assert any(found.startswith("label: ") for found in axe(page))
    page.evaluate("document.querySelector('#trial-field').setAttribute('aria-label', 'Name')")
    assert not any(found.startswith("label: ") for found in axe(page))


def test_webkit_types_clicks_and_notes_errors(url, webkit):
    webkit.open(url)
    webkit.until("document.activeElement.name === 'name'")  # Or it would take the focus in mid-word.
    webkit.evaluate(FORM)
    webkit.type("#trial-field", "Ann")
    webkit.click("#trial-button")
    assert webkit.until("window.sent") == "Ann"
    webkit.evaluate("console.error('Logged')")
    until(lambda: any("Logged" in fault for fault in webkit.faults()), "the error")
    webkit.tolerate("Logged")
