"""Someone at a page, in either engine, who knows only what it shows and acts only by tapping it."""

import io
import json
from types import SimpleNamespace

import zxingcpp
from PIL import Image

from p2phearts.engine import Card
from tests.page.waiting import until

_LOOK = """(() => {
  const all = (selector, read) => Array.from(document.querySelectorAll(selector))
    .filter((element) => element.getClientRects().length).map(read);
  return {
    stage: document.body.dataset.stage,
    asked: document.body.dataset.asked || "",
    cards: all("#felt button[data-card]", (card) => card.dataset.card),
    legal: all("#felt button[data-card]:not([aria-disabled])", (card) => card.dataset.card),
    trick: all("[data-played]", (card) => card.dataset.played),
    words: all("[data-word]", (button) => button.dataset.word),
  };
})()"""


def scan(picture):
    """What the one QR code in a picture, or in a PNG, holds."""
    picture = Image.open(io.BytesIO(picture)) if isinstance(picture, bytes) else picture
    (found,) = zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode, try_invert=False)
    return found.text


def play_until(done, *players):
    """Each takes whatever step is due from them, until `done()`."""
    while not done():
        until(
            lambda: any(player.step() for player in players) or done(),
            "someone's turn",
            instead=lambda: "\n".join(player.text for player in players),
        )


class Person:
    def __init__(self, name, browser, greedy=False):
        """A greedy one keeps and plays their highest cards, and so brings the end of a game nearer."""
        self.name = name
        self.browser = browser
        self.played = []
        """Each card is here before the page is told to play it."""
        self._greedy = greedy

    def look(self):
        return SimpleNamespace(**self.browser.evaluate(_LOOK))

    def sees(self, wanted=lambda _: True, **facts):
        """What the page shows, once it is as wanted."""

        def seen():
            now = self.look()
            return facts.items() <= vars(now).items() and wanted(now) and now

        return until(seen, f"{self.name} to see {facts}", instead=lambda: f"{self.look()}\n{self.text}")

    @property
    def text(self):
        return self.browser.evaluate("document.body.innerText")

    def texts(self, selector):
        found = f"document.querySelectorAll({json.dumps(selector)})"
        return self.browser.evaluate(f"Array.from({found}, (element) => element.textContent)")

    def reads(self, words, selector="body", gone=False):
        """Waits until an element that matches has those words, or none has."""
        until(
            lambda: any(words in text for text in self.texts(selector)) != gone,
            f"{self.name} to see {'no more of ' * gone}{words}",
            instead=lambda: self.text,
        )

    def totals(self):
        """By name, from the score sheet."""
        names = [self.name if name == "You" else name for name in self.texts(".ledger thead th")[1:]]
        return dict(zip(names, map(int, self.texts(".ledger tfoot td")), strict=True))

    def scans(self, url):
        self.browser.open(url)
        self.sees(stage="welcome")

    def types_code(self, address, code):
        self.browser.open(f"http://{address}/")
        self.browser.type("input[name=code]", f"{code}\n")

    def gives_name(self):
        self.browser.type("input[name=name]", f"{self.name}\n")

    def joins(self, url):
        """A table that lets in whoever comes."""
        self.scans(url)
        self.gives_name()
        self.hurries()

    def hurries(self):
        """Chooses the fast pace in the settings."""
        self.browser.click("#bar [aria-label=Menu]")
        self.browser.click(".dialog [data-key=Settings]")
        self.browser.click(".dialog [data-key=fast]")
        self.reads("fast", ".dialog [aria-pressed=true]")
        self.browser.click(".dialog [aria-label=Close]")

    def says(self, text):
        self.browser.click("#bar [data-key=chat]")
        self.browser.type("input[name=say]", f"{text}\n")
        self.reads(text, ".dialog .said")
        self.browser.click(".dialog [aria-label=Close]")

    def presses(self, word):
        self.browser.click(f"[data-word={word}]")

    def step(self):
        """Passes or plays, if that is due."""
        now = self.look()
        if now.asked not in ("pass", "play"):
            return False
        cards = sorted(now.legal, key=lambda code: Card.parse(code).rank, reverse=self._greedy)
        chosen = cards[-3:] if now.asked == "pass" else cards[:1]
        for code in chosen:
            self.browser.click(f'#felt button[data-card="{code}"]')
        if now.asked == "play":
            self.played += chosen
        self.browser.click("#confirm")
        self.sees(lambda after: not set(chosen) & set(after.cards))
        return True
