"""What it costs to carry four phones, beside one seat at a table of four. CPU and memory come from /proc.

    tools/lan run 1 .venv/bin/python -m benchmarks.carrying [--hands N]

One table is `host --watch --phones`, with four phones and a shared screen that speak HTTP. The other is four
programs with a seat each. They play their hands in turn, so that swings in speed fall on both.
"""

import argparse
import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from benchmarks import metered, screen
from tests.e2e.program import answer
from tests.e2e.room import Room
from tests.phones.handset import Handset, asked, offer

NAMES = ("Ann", "Ben", "Cy", "Di")
TABLE = ("--open", "--to", 1000, "--bots", "hard", "--hints")
QUIET_SECONDS = 1.5
IDLE_SECONDS = 10


class Table:
    """Its programs are metered, and each figure is the mean over them."""

    def __init__(self, stack):
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.room = stack.enter_context(closing(Room(self.folder / "home")))
        self.programs = []
        self.spent = Counter()
        self._audited = 0.0

    def start(self, way, *arguments):
        python = [sys.executable, "-m", "benchmarks.metered", self.folder / str(len(self.programs))]
        self.programs.append(way(*arguments, python=python))
        return self.programs[-1]

    def seconds(self):
        total = Counter()
        for checking, program in zip(self.checking(), self.programs, strict=True):
            total.update(checking, whole=screen.cpu_seconds(program.process.pid))
        return {kind: seconds / len(self.programs) for kind, seconds in total.items()}

    def peak_megabytes(self):
        statuses = (Path(f"/proc/{program.process.pid}/status").read_text() for program in self.programs)
        return max(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) * 1024 / 1e6

    def checking(self):
        return [metered.read(self.folder / str(number)) for number in range(len(self.programs))]

    def finish_hand(self):
        """Waits for the score, for the next deal's audit, and for what follows that."""
        for program in self.programs:
            program.expect("scored", within=300)
        before, now = None, self.checking()
        while now != before or now[0]["audits"] == self._audited:
            time.sleep(QUIET_SECONDS)
            before, now = now, self.checking()
        self._audited = now[0]["audits"]

    def measure_hand(self):
        """From one prepared deal to the next."""
        self.spent.subtract(self.seconds())
        self.deal()
        self.finish_hand()
        self.spent.update(self.seconds())


class FourComputers(Table):
    def __init__(self, stack):
        super().__init__(stack)
        self.start(self.room.host, "--name", NAMES[0], *TABLE)
        for name in NAMES[1:]:
            self.start(self.room.join, "--name", name).expect("seated")
        for program in self.programs:
            program.on_event = partial(self._answer, program)

    def deal(self):
        self.programs[0].expect("ask", what="deal")
        self.programs[0].send("deal")

    @staticmethod
    def _answer(program, event):
        if event["event"] == "ask" and event["what"] != "deal":
            answer(program, event)


class OneComputer(Table):
    def __init__(self, stack):
        super().__init__(stack)
        carrier = self.start(self.room.host, "--name", "Laptop", "--watch", "--phones", *TABLE)
        ways = carrier.expect("phones")
        stack.enter_context(closing(Handset(ways["watch_url"]))).enter()
        self.phones = [stack.enter_context(closing(Handset(ways["url"]))) for _ in NAMES]
        for name, phone in zip(NAMES, self.phones, strict=True):
            phone.enter(name).sees(stage="lobby")
            phone.play_on()

    def deal(self):
        dealer, *others = self.phones
        for phone in others:
            if ready := offer(phone.sees(lambda view: view["stage"] in ("lobby", "sheet")), "ready"):
                phone.tap(ready["do"])
        dealer.press("deal")

    def review_together(self):
        """Every phone asks at once for its costliest plays of the last hand."""
        hand = {"hand": len(self.programs[0].told("scored"))}
        with ThreadPoolExecutor(len(self.phones)) as fingers:
            for status, reply in fingers.map(lambda phone: phone.tap("slips", fields=hand), self.phones):
                assert status == 200, reply

    def play_with_hints_and_a_bot(self):
        """Each phone takes a hint for its pass or its first card, and then one leaves its seat to `hard`."""
        for phone in self.phones:
            phone.on_view = None
        self.deal()
        hinted = set()
        while len(hinted) < len(self.phones):
            for phone in set(self.phones) - hinted:
                if asked(view := phone.sees()):
                    phone.press("hint")
                    phone.sees(lambda view: (view["table"]["hint"] or {}).get("cards"))
                    hinted.add(phone)
                    phone.play_on()
                elif offer(view, "next"):
                    phone.tap(offer(view, "next")["do"])
            time.sleep(0.05)
        self.phones[-1].press("stand")
        self.finish_hand()
        assert self.programs[0].told("seated")[-1]["seats"][-1]["bot"]


def report(one, four, hands):
    def row(what, alone, carrying, ratio=False):
        times = f"{carrying / alone:>9.2f}" if ratio else ""
        print(f"{what:<34}{1000 * alone / hands:>9.0f}{1000 * carrying / hands:>11.0f}{times}")

    print(f"{f'CPU for a hand, ms, over {hands}':<34} One seat Four seats    Times")
    # A lone peer has nobody to share with, so that cost is counted against the carrier alone.
    alone = one.spent.copy()
    del alone["sharing"]
    row(
        "Checking", *(sum(spent[kind] for kind in metered.KINDS) for spent in (alone, four.spent)), ratio=True
    )
    for kind in metered.KINDS:
        row(f"  {kind}", alone[kind], four.spent[kind])
    row("The whole process", one.spent["whole"], four.spent["whole"], ratio=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=8, choices=range(1, 31), metavar="1..30")
    hands = parser.parse_args().hands
    with ExitStack() as stack:
        tables = one, four = FourComputers(stack), OneComputer(stack)
        for table in tables:  # The first hand also pays for starting up, and is not counted.
            table.deal()
            table.finish_hand()
        for table in tables * hands:
            table.measure_hand()
        report(one, four, hands)

        before = [table.seconds()["whole"] for table in tables]
        time.sleep(IDLE_SECONDS)
        idle = [
            (table.seconds()["whole"] - was) / IDLE_SECONDS for table, was in zip(tables, before, strict=True)
        ]
        print(f"{'Idle, of one core':<34}{idle[0]:>9.1%}{idle[1]:>11.1%}")
        print(
            f"{'Peak memory, MB':<34}{one.peak_megabytes():>9.0f}{four.peak_megabytes():>11.0f}", flush=True
        )
        four.review_together()
        four.play_with_hints_and_a_bot()
        print(f"{'  with reviews, hints and a hard bot':<43}{four.peak_megabytes():>11.0f}")


if __name__ == "__main__":
    main()
