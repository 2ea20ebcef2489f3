"""How soon someone who joins a long game sees it, and how long checking it takes, in real processes.

python -m benchmarks.latecomer [--hand N] [--keep FOLDER]
"""

import argparse
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.e2e.program import LOOPBACK, Program
from tests.e2e.room import Room

RULES = ["--rules", "standard", "--to", 1000, "--bots", "easy"]
CARDS_OUT = 20
"""How far into its last hand the game is left."""


def make_game(home, hand):
    """One person and three bots play into that hand."""
    options = ["--name", "Ann", "--autoplay", "easy", "--players", 1, "--home", home]
    host = Program("host", *options, *RULES, *LOOPBACK)
    try:
        host.expect("dealt", within=1800, hand=hand)
        for _ in range(CARDS_OUT):
            host.expect("played")
    finally:
        host.kill()


def measure(room):
    host = room.start("resume", "--autoplay", "off", *LOOPBACK)
    room.table = host.expect("table")
    host.expect("ask")
    started = time.monotonic()
    guest = room.join("--name", "Bo", "--watch")
    host.expect("ask", what="admit")
    let_in = time.monotonic()
    host.send("admit Bo")
    guest.expect("seated", within=600)
    shown = guest.expect("played")
    checked = guest.expect("caught_up", within=600)
    assert shown["hand"] == guest.told("dealt")[-1]["hand"] == host.told("dealt")[-1]["hand"]
    print(f"Joining at hand {shown['hand']}   from `join`   from being let in")
    for what, event in ("the present table", shown), ("the end of the check", checked):
        print(f"{what:<21}{event['at'] - started:>11.2f} s{event['at'] - let_in:>18.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hand", type=int, default=100, choices=range(10, 121), metavar="10..120")
    parser.add_argument("--keep", type=Path, help="a folder in which the game is kept for the next run")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        kept, home = (args.keep or Path(scratch)) / f"hand-{args.hand}", Path(scratch, "home")
        if kept.exists():
            shutil.copytree(kept, home)
        else:
            make_game(home, args.hand)
            shutil.copytree(home, kept)
        with closing(Room(home)) as room:
            measure(room)


if __name__ == "__main__":
    main()
