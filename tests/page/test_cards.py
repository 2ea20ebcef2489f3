"""The deck, as both engines paint it under the page's own policy."""

import io
from itertools import product

import pytest
from PIL import Image

from tests.page.phone import TABLET

pytestmark = pytest.mark.browser

DECK = [rank + suit for suit, rank in product("CDSH", "23456789TJQKA")]
BLACK, RED, GREEN, BLUE = (0x17, 0x1A, 0x21), (0xC8, 0x20, 0x2F), (0x0D, 0x73, 0x36), (0x15, 0x58, 0xC4)
TWO_COLOURS = {"C": BLACK, "D": RED, "S": BLACK, "H": RED}
FOUR_COLOURS = {"C": GREEN, "D": BLUE, "S": BLACK, "H": RED}
IVORY = (0xFB, 0xF6, 0xEA)
ACROSS = 8

LAY_OUT = """import("/static/cards/cards.js").then((cards) => {
  const sheet = document.createElement("div");
  sheet.className = "%(classes)s";
  sheet.style.cssText = `position: fixed; top: 0; left: 0; z-index: 9999; background: #000;
    display: grid; grid-template-columns: repeat(%(across)d, %(width)dpx)`;
  for (const code of %(deck)s) {
    const holder = document.createElement("div");
    holder.append(code ? cards.face(code) : cards.back());
    sheet.append(holder);
  }
  document.body.append(sheet);
})"""


def paint(evaluate, screenshot, width, classes=""):
    """A picture of each card, and under "" of the back."""
    codes = [*DECK, ""]
    evaluate(LAY_OUT % {"deck": codes, "width": width, "across": ACROSS, "classes": classes})
    sheet = Image.open(io.BytesIO(screenshot())).convert("RGB")
    height = width * 7 // 5
    corners = [(at % ACROSS * width, at // ACROSS * height) for at in range(len(codes))]
    return {
        code: sheet.crop((x, y, x + width, y + height)) for code, (x, y) in zip(codes, corners, strict=True)
    }


def colours(picture):
    return {colour: count for count, colour in picture.getcolors(picture.width * picture.height)}


def check(cards, inks):
    """A card is known by the corner that shows in a fan, where its suit's ink is the only one."""
    corners = {
        code: card.crop((0, 0, card.width * 3 // 10, card.height * 4 // 10)) for code, card in cards.items()
    }
    assert len({corner.tobytes() for corner in corners.values()}) == 53
    for code in DECK:
        found = colours(corners[code])
        assert max(found, key=found.get) == IVORY, code
        assert found.keys() & {BLACK, RED, GREEN, BLUE} == {inks[code[1]]}, code
    night = [code for code in DECK if (0x4B, 0x2A, 0x78) in colours(cards[code])]
    assert night == ["QS"]


def test_chromium_paints_every_card_small_and_large_in_both_decks(url, new_phone):
    page = new_phone(TABLET, painted=True).open(url)
    for width, (classes, inks) in product((45, 100), [("", TWO_COLOURS), ("four", FOUR_COLOURS)]):
        check(paint(page.evaluate, page.screenshot, width, classes), inks)


def test_webkit_paints_every_card_small_and_large_in_both_decks(url, webkit):
    webkit.driver.set_window_size(900, 1150)
    webkit.open(url)
    for width, (classes, inks) in product((45, 100), [("", TWO_COLOURS), ("four", FOUR_COLOURS)]):
        check(paint(webkit.evaluate, webkit.screenshot, width, classes), inks)


def test_a_card_has_a_spoken_name_and_nothing_else_is_a_card(url, phone):
    page = phone.open(url)
    speak = "(codes) => import('/static/cards/cards.js').then((cards) => codes.map(cards.spoken))"
    names = dict(zip(DECK, page.evaluate(speak, DECK), strict=True))
    assert len(set(names.values())) == 52
    assert [names[code] for code in ("QS", "TH", "2C", "AD")] == [
        "queen of spades",
        "ten of hearts",
        "two of clubs",
        "ace of diamonds",
    ]
    assert (
        page.evaluate(f"({speak})(['1X']).catch(String)")
        == 'RangeError: "1X" is not a card, such as QS or TH'
    )
