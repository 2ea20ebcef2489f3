"""Makes the manual's pictures of the page, by playing a real hand on four phones with a shared screen.

    tools/lan run 6 .venv/bin/python -m tools.page_pictures

The deal is a real one, so each run gives other cards.
"""

import io
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.e2e.program import PYTHON
from tests.page.computer import Computer
from tests.page.lan import Host
from tests.page.person import Person, play_until
from tests.page.phone import Phone

DOCS = Path(__file__).parents[1] / "docs"
NAMES = ("Mum", "Ben", "Cleo", "Grandad")
HEIGHT, BEZEL, GAP = 900, 14, 28


def shot(person: Person) -> Image.Image:
    time.sleep(2)
    return Image.open(io.BytesIO(person.browser.page.screenshot())).convert("RGB")


def framed(picture: Image.Image) -> Image.Image:
    width, radius = picture.width * HEIGHT // picture.height, 20 if picture.width > picture.height else 44
    # Drawn large and then reduced, since Pillow does not smooth a curve.
    size = (2 * (width + 2 * BEZEL), 2 * (HEIGHT + 2 * BEZEL))
    frame, mask = Image.new("RGBA", size), Image.new("L", (2 * width, 2 * HEIGHT))
    ImageDraw.Draw(frame).rounded_rectangle((0, 0, *size), 2 * radius, "#15171a", "#555a61", 4)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 2 * (radius - BEZEL), 255)
    frame.paste(picture.resize(mask.size, Image.LANCZOS), (2 * BEZEL, 2 * BEZEL), mask)
    return frame.reduce(2)


def save(name: str, *pictures: Image.Image) -> None:
    frames, x = list(map(framed, pictures)), 0
    row = Image.new("RGBA", (sum(frame.width + GAP for frame in frames) - GAP, frames[0].height))
    for frame in frames:
        row.paste(frame, (x, 0))
        x += frame.width + GAP
    row.save(DOCS / name, quality=85, method=6)


def play(people: list[Person], screen: Person, ways: dict[str, str]) -> None:
    first, second, *_ = people
    screen.browser.open(ways["watch_url"])
    first.scans(ways["url"])
    welcome = shot(first)
    for person in people:
        person.joins(ways["url"])
    first.presses("deal")
    for card in second.sees(asked="pass").cards[-3:]:
        second.browser.click(f'[data-card="{card}"]')
    passing = shot(second)
    second.browser.click("#confirm")

    def last_to_play() -> Person | None:
        for person in people:
            now = person.look()
            if now.asked == "play" and len(now.trick) == 3 and 8 <= len(now.cards) <= 11:
                return person
        return None

    while not (last := last_to_play()):
        for person in people:
            if person.step():
                time.sleep(1)
                break
    card = last.look().legal[-1]
    last.browser.click(f'[data-card="{card}"]')
    save("phones.webp", passing, shot(screen), shot(last))
    last.browser.click("#confirm")
    last.sees(lambda now: card not in now.cards)

    play_until(lambda: all(person.look().stage == "sheet" for person in people), *people)
    scores = shot(first)
    second.browser.page.click("text='Review'")
    second.browser.page.wait_for_selector(".dialog .face")
    for _ in range(4):
        second.browser.page.keyboard.press("ArrowRight")
    first.browser.click("#bar [aria-label=Menu]")
    save("guide/page.webp", welcome, scores, shot(second), shot(first))


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        playwright = stack.enter_context(sync_playwright())
        laptop = stack.enter_context(closing(Computer(Host(1), folder / "home", PYTHON)))
        laptop.name = "The kitchen table"
        ways = laptop.host("--watch", "--phones", "--open", "--hints", rules=[]).expect("phones")

        def at(number: int, name: str, *size: tuple[int, int], **options: object) -> Person:
            browser = Phone(playwright, Host(number), folder / name, *size, **options)
            return Person(name, stack.enter_context(closing(browser)), greedy=True)

        people = [at(2 + seat, name, (375, 750), device_scale_factor=2) for seat, name in enumerate(NAMES)]
        play(people, at(6, "screen", (1600, 1000), touch=False), ways)


if __name__ == "__main__":
    main()
