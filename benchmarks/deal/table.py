"""Four real peers in processes of their own, with TLS and SQLite, timed through their JSON lines."""

import re
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks import screen
from tests.e2e.program import answer
from tests.e2e.room import Room

from .units import report, unit

HANDS = 7
TIME_TO_PREPARE = 2
TIME_TO_THINK = 0.01


@contextmanager
def four_peers(limit, *options):
    with tempfile.TemporaryDirectory() as home:
        room = Room(home)
        try:
            peers = [room.host("--name", "P0", "--open", "--players", 4, "--to", limit, *options)]
            peers += [room.join("--name", f"P{number}", *options) for number in (1, 2, 3)]
            yield room, peers
        finally:
            room.close()


def all_told(peers, event, **fields):
    """When the last of them was."""
    return max(peer.expect(event, **fields)["at"] for peer in peers)


def play_hand(peers, seats):
    """Plays from the deal to the last card. Returns the time that each play took to reach the others."""
    if peers[0].told("dealt")[-1]["pass"] != "hold":
        for peer in peers:
            answer(peer, peer.expect("ask", what="pass"))
        all_told(peers, "received")
    held = [{*peer.told("dealt")[-1]["cards"]} for peer in peers]
    if peers[0].told("dealt")[-1]["pass"] != "hold":
        passes = [peer.told("received")[-1] for peer in peers]
        held = [cards - {*it["gave"]} | {*it["cards"]} for cards, it in zip(held, passes, strict=True)]
    turn, times = next(seat for seat, cards in zip(seats, held, strict=True) if "2C" in cards), []
    for number in range(1, 53):
        player = peers[seats.index(turn)]
        ask = player.expect("ask", what="play")
        time.sleep(TIME_TO_THINK)
        sent = time.monotonic()
        answer(player, ask)
        others = [peer for peer in peers if peer is not player]
        times.append(all_told(others, "played", card=ask["legal"][0]) - sent)
        turn = (turn + 1) % 4 if number % 4 else others[0].expect("trick")["winner"]
    return times


def main():
    prepared, unprepared, plays = [], [], []
    with four_peers(1000) as (_, peers):
        host = peers[0]
        all_told(peers, "dealt")
        seats = [peer.told("seated")[-1]["you"] for peer in peers]
        for hand in range(2 * HANDS):
            each = unit()
            plays += [(seconds, each) for seconds in play_hand(peers, seats)]
            host.expect("ask", what="deal")
            if hand % 2:
                time.sleep(TIME_TO_PREPARE)
            pressed = time.monotonic()
            host.send("deal")
            dealt = all_told(peers, "dealt")
            scored = min(
                next(told["at"] for told in reversed(peer.events) if told["event"] == "scored")
                for peer in peers
            )
            (prepared if hand % 2 else unprepared).append((dealt - (pressed if hand % 2 else scored), unit()))
        cpu = max(screen.cpu_seconds(peer.process.pid) for peer in peers) / (2 * HANDS)
    report(f"Deal to cards on all four screens, after {TIME_TO_PREPARE} s to prepare", prepared)
    report("The first score to the last cards, with no time to prepare", unprepared)
    report("A play to the last of the other three", plays)
    report("CPU of the busiest peer for a whole hand, with its start-up spread over them", [(cpu, each)])


def memory():
    """A host with the full screen up runs two seats for ten hands: its own, by autoplay, and a bot."""
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        (folder / "settings.toml").write_text('name = "Ann"\nnetwork_explained = true\n')
        hosting = screen.hosting("--autoplay", "medium", "--bots", "medium", "--to", 1000, "--players", 2)
        console = stack.enter_context(screen.launch(folder, *hosting, size=screen.SIZES[1]))
        (guest,) = screen.guests(stack, folder, "--autoplay", names="B")
        while len(guest.told("scored")) < 10:
            screen.drain(console, 0.2)
        status = Path(f"/proc/{console.process.pid}/status").read_text()
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    print(f"A peer with the full screen at 160x50 and medium bots: at most {peak:.0f} MB")
