"""Real processes on a throw-away LAN, under ordinary bad luck. It prints what it measured.

tools/lan run 4 python -m benchmarks.luck_drills [DRILL ...]
"""

import shutil
import time
from pathlib import Path

from benchmarks.drills import Table, drill, lan, run
from tests.e2e.program import answer

ONE_HAND = ["--rules", "standard", "--to", 1, "--rule", "tie=share"]
OUTAGE_SECONDS = 30


class Lobby(Table):
    """Three people who wait for the deal, and who then play only once they are told to."""

    def __init__(self):
        super().__init__(0)
        for peer, command in enumerate(
            [["host", "--table", "Kitchen", "--open", *ONE_HAND], *[["join"]] * 2]
        ):
            self.lives.append([])
            self.start(peer, *command, "--name", f"P{peer}")
            self[peer].expect("seated", you=peer)

    def deal(self):
        self[0].send("deal")
        return [self[peer].expect("ask", what="pass") for peer in self.peers]

    def play(self, asks):
        for peer, ask in zip(self.peers, asks, strict=True):
            program = self[peer]
            program.on_event = lambda told, program=program: told["event"] == "ask" and answer(program, told)
            answer(program, ask)
        self.finish()

    def copy(self, peer):
        """Returns the peer whose home is the copy."""
        home = Path(self.folder.name, str(len(self.lives)))
        shutil.copytree(Path(self.folder.name, str(peer)), home)
        self.lives.append([])
        return len(self.lives) - 1

    def assert_stopped(self, peer):
        status, error = self[peer].wait()
        assert (status, "Another copy" in error) == (1, True), error
        assert not self[peer].told("table")


@drill
def lobby_drops():
    with Lobby() as table:
        seats = table.told(2, "seated")[-1]
        for peer in (0, 1):
            lan("cut", peer + 1)
            cut = time.monotonic()
            offline = table[peer].expect("offline")["at"] - cut
            table[2].expect("away", seat=peer)
            table[2].send(f"say missed by {peer}")
            time.sleep(cut + OUTAGE_SECONDS - time.monotonic())
            lan("heal")
            healed = time.monotonic()
            table[peer].expect("online")
            table[peer].expect("said", text=f"missed by {peer}")
            back = table[2].expect("back", seat=peer)["at"] - healed
            assert table.told(2, "seated")[-1] == seats
            yield f"peer {peer} cut off for {OUTAGE_SECONDS} s: told in {offline:.1f} s, back in {back:.1f} s"
            time.sleep(2)
        table.play(table.deal())
        assert not table.told(2, "offline")
    yield "the game was played with the same seats"


@drill
def host_quits_unseen():
    with Lobby() as table:
        lan("cut", 2)
        table[1].expect("offline")
        table[0].kill()
        killed = time.monotonic()
        assert table[2].wait()[0] == 1
        yield f"the host is killed: a guest exits after {time.monotonic() - killed:.1f} s"
        lan("heal")
        healed = time.monotonic()
        assert table[1].wait()[0] == 1
        yield f"a guest who was cut off exits {time.monotonic() - healed:.1f} s after the network mends"


@drill
def offline_in_a_hand():
    with Lobby() as table:
        asks = table.deal()
        lan("cut", 2)
        table[1].expect("offline")
        table[1].expect("ask", what="replace")
        lan("heal")
        table[1].expect("online")
        table.play(asks)
        assert [len(table.told(peer, "offline")) for peer in table.peers] == [0, 1, 0]
    yield "only the one who was cut off is told so, before any question"


@drill
def two_copies():
    with Lobby() as table:
        asks = table.deal()
        twin = table.copy(1)
        table.start(twin, "resume")
        table.assert_stopped(twin)
        assert not table.told(0, "away")
        yield "a copy is resumed beside the first: it stops, and nobody is seen to be away"

        table[1].kill()
        for peer in (1, twin):
            table.start(peer, "resume")
        while all(table[peer].process.poll() is None for peer in (1, twin)):
            time.sleep(0.1)
        stopped, survivor = (1, twin) if table[twin].process.poll() is None else (twin, 1)
        table.assert_stopped(stopped)
        table[survivor].expect("ask", what="pass")
        yield "both are resumed at once: one stops"

        table[survivor].kill()
        table.lives.pop()
        lan("move", 2, 52)
        table.start(1, "resume")
        asks[1] = table[1].expect("ask", what="pass")
        table.play(asks)
    lan("move", 2, 2)
    yield "killed, and resumed at once on another address: the game finished, and nobody was named a cheat"


if __name__ == "__main__":
    run(__doc__)
