"""How long `hard` takes over a move on one core, and how much memory a table of hard bots needs.

    OPENBLAS_NUM_THREADS=1 uv run python -m benchmarks.bots

Memory is the peak resident size as Linux reports it.
"""

import resource
import tempfile
import time
from random import Random

from p2phearts.bots import choose
from p2phearts.engine import DECK, PRESETS, SEATS, Game, View
from tests.bots.test_choose import play_hand
from tests.e2e.program import run

HANDS = 24


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        run("solo", "--json", "--bots", "hard", "--autoplay", "hard", "--home", home).check_returncode()
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"A solo game with hard in all four seats: at most {peak:.0f} MB")

    times, random = [], Random(0)

    def timed(view: View) -> object:
        began = time.perf_counter()
        choice = choose("hard", view, b"")
        times.append(1000 * (time.perf_counter() - began))
        return choice

    for number in range(1, HANDS + 1):
        deck = random.sample(DECK, len(DECK))
        play_hand(Game(PRESETS["there"], number), [deck[seat::4] for seat in SEATS], timed)
    first, *rest = times
    print(f"The first move, which loads NumPy and the weights: {first:.0f} ms")
    print(f"The other {len(rest)}: {sum(rest) / len(rest):.1f} ms on average, and at most {max(rest):.0f}")


if __name__ == "__main__":
    main()
