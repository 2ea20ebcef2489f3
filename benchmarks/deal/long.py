"""A game of about 10 hands and one of over 100: the time a hand, to resume and to verify."""

import shutil
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from p2phearts.records.verify import verify
from p2phearts.storage.records import read_record
from tests.e2e.program import LOOPBACK, Program

from .table import four_peers
from .units import report, unit

LIMITS = (80, 770)
RESUMES = 5


def resume(game, folder):
    """From starting the program on a copy of the host's saved game to its having retold the table."""
    (folder / "games").mkdir(parents=True)
    shutil.copy(game, folder / "games")
    began = time.monotonic()
    program = Program("resume", game.stem, "--home", folder, *LOOPBACK)
    ready = program.expect("caught_up")["at"]
    program.kill()
    return ready - began, unit()


def main():
    for limit in LIMITS:
        with four_peers(limit, "--autoplay", "medium") as (room, peers):
            host, units = peers[0], []
            while not host.told("over"):
                units.append(unit())
                time.sleep(1)
            for peer in peers:
                peer.wait()
            scores = [told["at"] for told in host.events if told["event"] == "scored"]
            hands = [(end - start, median(units)) for start, end in pairwise(scores)]
            print(f"A game of {len(scores)} hands")
            report("  Each of the first ten hands", hands[:10])
            report("  Each of the last ten", hands[-10:])
            record, home = Path(host.told("over")[0]["record"]), Path(room.home)
            game = home / "games" / f"{record.stem}.sqlite"
            report("  Resuming", [resume(game, home / f"copy {number}") for number in range(RESUMES)])
            began = time.perf_counter()
            verify(read_record(record))
            report("  Verifying, a hand", [((time.perf_counter() - began) / len(scores), unit())])
