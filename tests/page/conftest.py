"""Computers and browsers, each on a host of its own. A test fails if a browser of its own noted a fault."""

from contextlib import ExitStack, closing
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.e2e.program import PYTHON
from tests.page.computer import Computer
from tests.page.lan import Lan
from tests.page.phone import Phone
from tests.page.webkit import WebKit


@pytest.fixture
def lan(request):
    # Without this, a test that lacked the mark would change the addresses of the real machine.
    assert request.config.getoption("--browsers"), "A test on the LAN needs pytest.mark.browser."
    lan = Lan()
    yield lan
    lan.heal()


@pytest.fixture
def new_computer(lan, tmp_path, pytestconfig):
    installed = pytestconfig.getoption("--program")
    with ExitStack() as stack:

        def new():
            place = lan.host()
            home = tmp_path / f"computer-{place.number}"
            return stack.enter_context(closing(Computer(place, home, [installed] if installed else PYTHON)))

        yield new


@pytest.fixture
def computer(new_computer):
    return new_computer()


@pytest.fixture
def url(computer):
    """What the QR code holds, at a table that `computer` has just opened."""
    return computer.host("--phones").expect("phones")["url"]


# While Playwright is running no other event loop can, so it does not outlast a module.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def _new_browser(lan, tmp_path, new_computer):
    """It asks for the computers so that they outlast the browsers, which would complain of losing them."""
    browsers = []
    with ExitStack() as stack:

        def new(build, on=None):
            place = on.place if on else lan.host()
            browsers.append(stack.enter_context(closing(build(place, tmp_path / f"browser-{place.number}"))))
            return browsers[-1]

        yield new
    assert [fault for browser in browsers for fault in browser.faults()] == []


@pytest.fixture
def new_phone(_new_browser, playwright, thorough):
    """`new_phone()`, or `new_phone(TELEVISION, touch=False)`. With `on=computer` it is that one's browser.

    A screenshot needs `painted=True`.
    """

    def new(*size, on=None, **options):
        options = {"lean": not thorough, "painted": thorough} | options
        return _new_browser(lambda *where: Phone(playwright, *where, *size, **options), on)

    return new


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def webkit(_new_browser, thorough):
    return _new_browser(partial(WebKit, still=not thorough))
