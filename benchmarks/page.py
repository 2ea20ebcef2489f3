"""How large the page is, and how soon it shows a tap on another phone, an undo, and the present on waking.

    uv run python -m benchmarks.page [scripts] [undo] [browsers]

Chromiums with touch play at the real program, each on a host of a private LAN. It needs what the browser
tests need. All share this machine's processor and its clock.
"""

import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.screen import report
from p2phearts.client.pacer import PACES
from p2phearts.ui.page.assets import STATIC
from tests.e2e.program import PYTHON
from tests.page.computer import Computer
from tests.page.lan import Lan, move_inside
from tests.page.person import Person
from tests.page.phone import Phone
from tests.page.terminal import Log
from tests.page.waiting import until
from tests.phones.handset import Handset, asked, held, legal

NAMES = ("Ann", "Ben", "Cleo", "Dev")
HANDS = 2
PAUSE = PACES["fast"].card + 0.4
"""Before each tap. It outlasts the pace, so that no card is held back, and the last card's motion."""
ASLEEP = 3.0
ENDLESS = ("--to", 1000, "--rule", "moon=add")
_NOTE_UNDOING = """() => {
  let lifted = 0;
  addEventListener("touchend", () => { lifted = performance.now(); }, true);
  new MutationObserver(() => {
    if (!window.awaited || !document.querySelector(`#felt [data-card="${awaited}"]`)) return;
    window.awaited = "";
    const back = performance.now() - lifted;
    // A task that is queued from a frame's callback runs once that frame is painted.
    requestAnimationFrame(() => setTimeout(() => { window.undone = [back, performance.now() - lifted]; }));
  }).observe(document.body, { childList: true, subtree: true });
}"""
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


def scripted_hand(phones: list[Handset]) -> list[float]:
    """From posting a tap to reading the view with its card, at each other seat."""
    arrived, times = {}, []

    def note(phone: Handset, view: dict) -> None:
        for play in (view["table"]["trick"] or {}).get("plays", ()):
            arrived.setdefault((phone, play["card"]), time.monotonic())

    for phone in phones:
        cards = held(phone.sees(asked))
        phone.tap("set", fields={"setting": "pace", "value": "fast"})
        phone.on_view = partial(note, phone)
        phone.tap("pass", cards=cards[:3])
    for _ in range(52):
        player = until(lambda: next((one for one in phones if asked(one.sees()) == "play"), None), "a turn")
        time.sleep(PAUSE)
        card, tapped = legal(player.sees())[0], time.monotonic()
        player.tap("play", cards=[card])
        time.sleep(0.15)
        for key in ((other, card) for other in phones if other is not player):
            times.append(until(partial(arrived.get, key), "the card") - tapped)
    return times


def pester(phone: Handset, enough: threading.Event) -> Counter[int]:
    """Each new start has the best bot play a whole hand, for par. Counts the answers by their status."""
    answers: Counter[int] = Counter()
    while not enough.is_set():
        status = phone.tap("play on", fields={"hand": 1, "step": "Deal"})[0]
        answers[status] += 1
        enough.wait(0.5)
        if status == 200:
            phone.sees(asked)
            phone.press("menu")
    return answers


def scripts(computer: Computer, folder: Path, lan: Lan) -> None:
    """Two hands. In the second, four more phones begin practice as often as they are allowed to."""
    host = computer.host("--watch", "--phones", "--open", "--players", 4, "--bots", "hard", rules=ENDLESS)
    url, enough = host.expect("phones")["url"], threading.Event()
    with ExitStack() as stack:
        names = (*NAMES, "Eve", "Fay", "Gus", "Hal")
        everyone = [stack.enter_context(closing(Handset(url))) for _ in names]
        for phone, name in zip(everyone, names, strict=True):
            phone.enter(name).sees(lambda view: view.get("stage") in ("lobby", "hand"))
        phones, pests = everyone[:4], everyone[4:]
        report("A tap, with scripts in place of browsers", scripted_hand(phones))

        pool = stack.enter_context(ThreadPoolExecutor(len(pests)))
        stack.callback(enough.set)
        for pest in pests:
            pest.sees(stage="sheet")
        pestering = [pool.submit(pester, pest, enough) for pest in pests]
        for phone in phones[1:]:
            phone.press("ready")
        phones[0].press("deal")
        report("The same, beside four phones that practise flat out", scripted_hand(phones))
        enough.set()
        print("Their starts, by HTTP status:", dict(sum((each.result() for each in pestering), Counter())))
    host.kill()


def undo(computer: Computer, folder: Path, lan: Lan) -> None:
    """Each of a hand's cards is played and taken back, once the bots have answered it. Motion is on."""
    terms = ("--deal", "undo", "--bots", "hard", "--rule", "moon=add", "--browser")
    program = computer.terminal(Log, "Ann", "practice", *terms, env={"BROWSER": "true"})
    with sync_playwright() as playwright, closing(Phone(playwright, computer.place, folder / "own")) as phone:
        ann, in_page, drawn = Person("Ann", phone), [], []
        phone.open(program.finds(r"Your seat is at (\S+)\n")[1])
        phone.evaluate(_NOTE_UNDOING)
        ann.presses("deal")
        ann.sees(asked="pass")
        ann.step()
        for _ in range(10):
            ann.sees(asked="play")
            ann.step()
            for _ in range(3):
                ann.sees(asked="play")
                time.sleep(PAUSE)
                phone.evaluate(f"window.awaited = '{ann.played[-1]}'; window.undone = null")
                ann.presses("undo")
                time.sleep(0.3)  # Asking the page sooner would slow it.
                times = phone.until("undone")
                in_page.append(times[0] / 1000)
                drawn.append(times[1] / 1000)
                time.sleep(PAUSE)
                ann.step()
    report("An undo, until the card is back in the page", in_page)
    report("An undo, until that frame has been laid out and painted", drawn)


def browsers(computer: Computer, folder: Path, lan: Lan) -> None:
    with ExitStack() as stack:
        playwright = stack.enter_context(sync_playwright())
        url = computer.host("--watch", "--phones", "--open", rules=ENDLESS).expect("phones")["url"]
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


def main() -> None:
    parts = {part.__name__: part for part in (scripts, undo, browsers)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part called {min(unknown)}. Choose from {', '.join(parts)}.")
    move_inside("benchmarks.page", *sys.argv[1:])
    lan = Lan()
    for name in sys.argv[1:] or parts:
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Computer(lan.host(), Path(folder, "computer"), PYTHON)) as computer,
        ):
            parts[name](computer, Path(folder), lan)


if __name__ == "__main__":
    main()
