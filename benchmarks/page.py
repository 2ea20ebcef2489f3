"""How large the page is, how soon a tap reaches the other phones, and how soon one that wakes catches up.

    uv run python -m benchmarks.page

Four Chromiums with touch play at the real program, each on a host of a private LAN. It needs what the browser
tests need. All share this machine's processor and its clock.
"""

import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.screen import report
from p2phearts.client.pacer import PACES
from p2phearts.ui.page.server import STATIC
from tests.e2e.program import PYTHON
from tests.page.computer import Computer
from tests.page.lan import Lan, move_inside
from tests.page.person import Person
from tests.page.phone import Phone
from tests.page.waiting import until
from tests.phones.handset import Handset, asked, held, legal

NAMES = ("Ann", "Ben", "Cleo", "Dev")
HANDS = 2
PAUSE = PACES["fast"].card + 0.4
"""Before each tap. It outlasts the pace, so that no card is held back, and the last card's motion."""
ASLEEP = 3.0
_NOTE_TIMES = """() => {
  window.shown = {};
  addEventListener("touchend", () => { window.lifted = Date.now(); }, true);
  new MutationObserver(() => {
    for (const card of document.querySelectorAll("[data-played]")) shown[card.dataset.played] ??= Date.now();
  }).observe(document.body, { childList: true, subtree: true });
}"""
# A browser under Playwright is never hidden, so the page is told that it is.
_HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_LOADED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .filter((each) => !each.name.includes("/api/")).map((each) => each.transferSize)"""


def weigh(person: Person) -> None:
    sizes = [path.stat().st_size for path in STATIC.rglob("*") if path.is_file() and path.suffix != ".ts"]
    print(f"The page's {len(sizes)} files, as written and as served: {sum(sizes):,} bytes")
    loaded = person.browser.evaluate(_LOADED)
    print(f"A first visit: {len(loaded)} requests, and {sum(loaded):,} bytes with their headers")


def pass_cards(people: list[Person]) -> None:
    for person in people:
        person.sees(asked="pass")
        person.browser.evaluate("window.shown = {}")
        person.step()


def next_to_play(people: list[Person]) -> Person:
    return until(lambda: next((each for each in people if each.look().asked == "play"), None), "a turn")


def shown_at(person: Person, card: str) -> float:
    return person.browser.until(f"shown['{card}']") / 1000


def tapping(people: list[Person]) -> list[float]:
    """One hand. From the finger's leaving Play to the card's being in each other page's DOM."""
    pass_cards(people)
    times = []
    for _ in range(52):
        player = next_to_play(people)
        card = player.look().legal[0]
        player.browser.click(f'#felt button[data-card="{card}"]')
        time.sleep(PAUSE)
        player.browser.click("#confirm")
        time.sleep(0.15)  # Asking the pages sooner would slow them.
        lifted = player.browser.evaluate("lifted") / 1000
        times += [shown_at(other, card) - lifted for other in people if other is not player]
    return times


def waking(people: list[Person], lan: Lan) -> list[float]:
    """One hand. Whoever leads is hidden, stopped and cut off while two more cards are played."""
    pass_cards(people)
    times = []
    for _ in range(13):
        sleeper = next_to_play(people)
        sleeper.step()
        others, page = [each for each in people if each is not sleeper], sleeper.browser.page
        page.evaluate(_HIDE, True)
        others[0].reads("asleep", f"[aria-label^={sleeper.name}]")
        tools = page.context.new_cdp_session(page)
        tools.send("Debugger.enable")
        tools.send("Debugger.pause")
        lan.cut(sleeper.browser)
        for _ in range(2):
            (player := next_to_play(others)).step()
        time.sleep(ASLEEP)

        lan.heal()
        woken = time.time()
        tools.send("Debugger.disable")
        page.evaluate(_HIDE, False)
        times.append(shown_at(sleeper, player.played[-1]) - woken)
        assert times[-1] > 0, "The page was not asleep."
        tools.detach()
        next_to_play(others).step()
    return times


def without_browsers(computer: Computer) -> list[float]:
    """One hand, by scripts. From posting a tap to reading the view with its card, at each other seat."""
    host = computer.host("--watch", "--phones", "--open", "--players", 4)
    url, arrived, times = host.expect("phones")["url"], {}, []

    def note(phone: Handset, view: dict) -> None:
        for play in (view["table"]["trick"] or {}).get("plays", ()):
            arrived.setdefault((phone, play["card"]), time.monotonic())

    with ExitStack() as stack:
        phones = [stack.enter_context(closing(Handset(url).enter(name))) for name in NAMES]
        for phone in phones:
            cards = held(phone.sees(asked))
            phone.tap("set", fields={"setting": "pace", "value": "fast"})
            phone.on_view = partial(note, phone)
            phone.tap("pass", cards=cards[:3])
        for _ in range(52):
            player = until(
                lambda: next((one for one in phones if asked(one.sees()) == "play"), None), "a turn"
            )
            time.sleep(PAUSE)
            card, tapped = legal(player.sees())[0], time.monotonic()
            player.tap("play", cards=[card])
            time.sleep(0.15)
            for key in ((other, card) for other in phones if other is not player):
                times.append(until(partial(arrived.get, key), "the card") - tapped)
    host.kill()
    return times


def main() -> None:
    move_inside("benchmarks.page")
    lan = Lan()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        computer = stack.enter_context(closing(Computer(lan.host(), folder / "computer", PYTHON)))
        report("A tap, with scripts in place of browsers", without_browsers(computer))
        playwright = stack.enter_context(sync_playwright())
        url = computer.host("--watch", "--phones", "--open", rules=["--to", 1000, "--rule", "moon=add"])
        url = url.expect("phones")["url"]
        people = [
            Person(name, stack.enter_context(closing(Phone(playwright, lan.host(), folder / name))))
            for name in NAMES
        ]
        for person in people:
            person.joins(url)
            person.browser.evaluate(_NOTE_TIMES)
        weigh(people[0])

        taps = []
        for _ in range(HANDS):
            people[0].presses("deal")
            taps += tapping(people)
            for person in people[1:]:
                person.presses("ready")
        report("A tap, until its card is on another phone's page", taps)
        people[0].presses("deal")
        report("A phone that wakes, until it shows the present", waking(people, lan))


if __name__ == "__main__":
    main()
