"""Real processes on a throw-away LAN, with someone to remove and a game to adjourn.

tools/lan run 4 python -m benchmarks.company_drills [DRILL ...]
"""

import shutil
import time
from pathlib import Path

from benchmarks.drills import drill, lan, run
from benchmarks.luck_drills import Lobby


def assert_shown_the_door(program):
    status, error = program.wait()
    assert (status, "removed" in error) == (1, True), error


def assert_kept_out(table, peer):
    """They try their saved key, and then a new key and name from the same address."""
    table.start(peer, "join", "Kitchen", "--name", f"P{peer}")
    assert_shown_the_door(table[peer])
    shutil.rmtree(Path(table.folder.name, str(peer)))
    table.start(peer, "join", "Kitchen", "--name", "Stranger")
    assert f"P{peer}" in table[0].expect("notice")["text"]
    table[0].expect("ask", what="admit", name="Stranger")
    table[0].send("deny Stranger")
    assert table[peer].wait()[0] == 1
    assert not table[peer].told("seated")


@drill
def removals():
    with Lobby() as table:
        asks = table.deal()
        table.lives.append([])
        table.start(3, "join", "Kitchen", "--name", "P3", "--watch")
        table[3].expect("caught_up")
        table[3].send("say let me spoil it")
        table[0].expect("said", name="P3")
        table[0].send("remove P3")
        assert_shown_the_door(table[3])
        for peer in range(3):
            table[peer].expect("removed", name="P3")
        assert_kept_out(table, 3)
        yield "a spectator is removed: their key is refused, and a new one has to knock at the open table"

        table[0].send("remove P2")
        table[1].expect("ask", what="remove", name="P2")
        table[1].send("remove P2")
        assert_shown_the_door(table[2])
        for peer in range(2):
            table[peer].expect("removed", name="P2")
        assert_kept_out(table, 2)
        del table.lives[2:]
        table.play(asks[:2])
        table.assert_same_hands()
    yield "so is a player in mid-hand, by vote: a bot finished the same hand"


@drill
def adjournment():
    with Lobby() as table:
        before = table.deal()
        table[1].send("adjourn")
        for peer in (0, 2):
            table[peer].expect("ask", what="adjourn", name="P1")
            table[peer].send("adjourn")
        agreed = time.monotonic()
        for peer in table.peers:
            table[peer].expect("adjourned")
            assert table[peer].wait() == (0, "")
        yield f"all agree to adjourn, and have exited {time.monotonic() - agreed:.1f} s later"

        for peer in table.peers:
            lan("move", peer + 1, peer + 101)
        for peer in reversed(table.peers):
            table.start(peer, "resume")
        asks = [table[peer].expect("ask", what="pass") for peer in table.peers]
        assert [ask["cards"] for ask in asks] == [ask["cards"] for ask in before]
        table.play(asks)
        assert not any(table[peer].told("adjourned") for peer in table.peers)
    for host in range(1, 4):
        lan("move", host, host)
    yield "all resume on new addresses: the same hand is finished, then the game"


if __name__ == "__main__":
    run(__doc__)
