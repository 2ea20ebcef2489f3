"""Real processes on a throw-away LAN, under crashes, loss and partitions. It prints what it measured.

tools/lan run 4 python -m benchmarks.drills [DRILL ...]
"""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from p2phearts.records.verify import verify
from p2phearts.storage.records import read_record
from tests.e2e.program import PYTHON, Program

STEPS = ["commit", "reveal", "shuffle", "prove", "escrow", "share", "choose", "pass", "ready", "play", "open"]
TWO_HANDS = ["--rules", "standard", "--to", 27, "--rule", "tie=share"]
DRILLS = {}


def drill(function):
    DRILLS[function.__name__] = function
    return function


def lan(*words):
    subprocess.run(["lan", *map(str, words)], check=True)


class Table:
    """Peer i runs on host i + 1 with a home of its own. Peer 0 hosts."""

    def __init__(self, people, rules=TWO_HANDS, options=(), pause=None):
        self.folder = tempfile.TemporaryDirectory()
        self.lives = [[] for _ in range(people)]
        """Every process that each peer has been."""
        for peer in range(people):
            command = (
                ["join", "Kitchen"]
                if peer
                else ["host", "--table", "Kitchen", "--open", "--players", people, *rules]
            )
            self.start(
                peer, *command, "--name", f"P{peer}", "--autoplay", *options, pause=(pause or {}).get(peer)
            )
            self[peer].expect("table")

    def __getitem__(self, peer):
        return self.lives[peer][-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for peer in self.peers:
            self[peer].kill()
            print(self[peer].process.stderr.read(), end="", file=sys.stderr)
        self.folder.cleanup()
        lan("heal")

    @property
    def peers(self):
        return range(len(self.lives))

    def start(self, peer, *arguments, pause=None):
        python = [sys.executable, "-m", "benchmarks.paused"] if pause else PYTHON
        home = Path(self.folder.name, str(peer))
        prefix, env = ["lan", "on", str(peer + 1)], {"PAUSE_AT": pause or ""}
        self.lives[peer].append(Program(*arguments, "--home", home, prefix=prefix, python=python, env=env))

    def told(self, peer, event):
        return [told for life in self.lives[peer] for told in life.told(event)]

    def into_a_hand(self, peer, hand=1):
        for _ in range(10):
            self[peer].expect("played", hand=hand)

    def finish(self, peers=None, within=90):
        """Waits for the end, checks that all agree with a record that verifies, and returns the record."""
        peers = peers or self.peers
        for peer in peers:
            assert self[peer].wait(within) == (0, "")
        ends = [self.told(peer, "over")[-1] for peer in peers]
        record = read_record(Path(ends[0]["record"]))
        assert {tuple(end["totals"]) for end in ends} == {verify(record).totals}
        assert not any(self.told(peer, "cheated") for peer in peers)
        return record

    def assert_same_hands(self, peers=None):
        for peer in peers or self.peers:
            dealt = {(told["hand"], tuple(told["cards"])) for told in self.told(peer, "dealt")}
            assert len(dealt) == len(dict(dealt))
            assert not self.told(peer, "voided")

    def seconds_until_all_play_again(self):
        start = time.monotonic()
        for peer in self.peers:
            while self[peer].expect("played")["at"] < start:
                pass
        return time.monotonic() - start


@drill
def presets():
    for people, preset, multicast in [
        (4, "there", True),
        (4, "omnibus", True),
        (4, "standard", True),
        (2, "there", True),
        (4, "there", False),
    ]:
        if not multicast:
            lan("nomulticast")
        with Table(people, ["--rules", preset]) as table:
            table.finish(within=300)
            assert all(table.told(peer, "played") == table.told(0, "played") for peer in table.peers)
            hands = len(table.told(0, "scored"))
            yield f"{people} people, {preset}, multicast {multicast}: all agree on {hands} hands"


def _kill_at_every_step(victim, moment, everyone):
    with Table(4, pause={victim: f"{STEPS[0]}:{moment}"}) as table:
        for following in [*STEPS[1:], None]:
            table[victim].expect("paused")
            killed = table.peers if everyone else [victim]
            for peer in killed:
                table[peer].kill()
            for peer in reversed(killed):
                table.start(
                    peer, "resume", pause=f"{following}:{moment}" if following and peer == victim else None
                )
        assert len(table.finish().sittings) == 1
        table.assert_same_hands()


@drill
def kill_one():
    for victim in range(4):
        for moment in ("save", "send"):
            _kill_at_every_step(victim, moment, everyone=False)
            yield f"peer {victim} killed before each {moment}, at {len(STEPS)} steps: same hands, one result"


@drill
def kill_all():
    _kill_at_every_step(0, "send", everyone=True)
    yield f"all four killed at each of {len(STEPS)} steps: same hands, one result"


@drill
def next_week():
    with Table(4, options=["--replace-after", 10_000]) as table:
        table.into_a_hand(0)
        for peer in table.peers:
            table[peer].kill()
            lan("move", peer + 1, peer + 101)
        for peer in (3, 1, 2):
            table.start(peer, "resume", "--replace-after", 5)
        table.finish([1, 2, 3])
        table.assert_same_hands([1, 2, 3])
    for host in range(1, 5):
        lan("move", host, host)
    yield "all quit; three resume on new addresses without the host: same hand finished, then the game"


@drill
def host_gone():
    for people in (4, 3):
        with Table(people, options=["--replace-after", 2]) as table:
            table.into_a_hand(0)
            table[0].kill()
            staying = table.peers[1:]
            table.finish(staying)
            table.assert_same_hands(staying)
            assert len([told for told in table.told(1, "played") if told["hand"] == 1]) == 52
        yield f"{people} people, host gone in mid-hand: nothing voided, game finished"


@drill
def two_gone():
    with Table(4, options=["--replace-after", 2]) as table:
        table.into_a_hand(0, hand=2)
        table[0].kill()
        table[2].kill()
        table.finish([1, 3])
        first, again = (told for told in table.told(1, "dealt") if told["hand"] == 2)
        assert [told["hand"] for told in table.told(1, "voided")] == [2]
        assert first["totals"] == again["totals"] == table.told(1, "scored")[0]["totals"]
    yield "two gone at once: hand voided, totals kept, game finished"


@drill
def coming_and_going():
    with Table(3, ["--rules", "standard", "--to", 100], options=["--replace-after", 2]) as table:
        table.into_a_hand(0)
        table[0].kill()
        table[1].expect("seated", dealer=1)
        table.start(0, "join", "Kitchen")
        table[0].expect("caught_up")
        while table[1].expect("seated")["seats"][0]["bot"]:
            pass
        table.lives.append([])
        table.start(3, "join", "Kitchen", "--name", "P3", "--autoplay")
        table[3].expect("seated", you=3)
        assert table[3].expect("received")["cards"]
        table[2].send("leave")
        assert table[2].wait() == (0, "")
        table.finish([0, 1, 3], within=300)
        table.assert_same_hands([1])
    yield "the host is replaced and takes the seat back, a latecomer sits, another leaves: nothing voided"


@drill
def loss():
    lan("loss", 30)
    start = time.monotonic()
    with Table(4) as table:
        seated = time.monotonic() - start
        table.finish(within=900)
        table.assert_same_hands()
        times = [told["at"] for told in table[0].events if told["event"] == "played"]
        gaps = [later - earlier for index, (earlier, later) in enumerate(pairwise(times)) if index % 52 != 51]
        hands = len(table.told(0, "scored"))
        yield (
            f"30% from the start: all seated in {seated:.0f} s, "
            f"{hands} hands in {times[-1] - start - seated:.0f} s, "
            f"between plays median {statistics.median(gaps):.2f} s and longest {max(gaps):.1f} s"
        )


@drill
def partition():
    outages = {
        "one unplugged": lambda: lan("cut", 1),
        "two and two": lambda: [lan("cut", one, other) for one in (1, 2) for other in (3, 4)],
    }
    with Table(4, ["--rules", "standard", "--to", 150]) as table:
        for name, cut in outages.items():
            waits = []
            for seconds in (2, 4, 8, 20, 40):
                for _ in range(5):
                    table[0].expect("played")
                cut()
                time.sleep(seconds)
                lan("heal")
                waits.append(table.seconds_until_all_play_again())
            listed = ", ".join(f"{wait:.1f}" for wait in waits)
            yield f"{name} for 2, 4, 8, 20, 40 s: all see play again after {listed} s"
        table.finish(within=300)
        table.assert_same_hands()
    yield "the game finished"


@drill
def roaming():
    with Table(4, ["--rules", "standard", "--to", 60]) as table:
        table.into_a_hand(0)
        lan("move", 1, 51)
        time.sleep(0.5)
        wait = 0.5 + table.seconds_until_all_play_again()
        yield f"the host gets a new address: play again after {wait:.1f} s"
        table[2].process.send_signal(signal.SIGSTOP)
        time.sleep(15)
        table[2].process.send_signal(signal.SIGCONT)
        yield f"a peer sleeps for 15 s: play again after {table.seconds_until_all_play_again():.1f} s"
        lan("cut", 1, 2)
        lan("cut", 3, 4)
        table.finish(within=300)
        table.assert_same_hands()
    lan("move", 1, 1)
    yield "two pairs cannot reach each other: the game finished through relays"


def run(usage):
    """Those that the command line names, or else all, of the file that is being run."""
    drills = {name: function for name, function in DRILLS.items() if function.__module__ == "__main__"}
    if "LAN_HOSTS" not in os.environ:
        sys.exit(usage)
    for name in sys.argv[1:] or drills:
        for line in drills[name]():
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    run(__doc__)
